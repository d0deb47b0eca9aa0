// The pathfinder, against a plain search and cases worked on paper.

import { Pathfinder, type Cell, type Options } from "bungalow";
import { expect, test, vi } from "vitest";
import { chance, distances, pathCost } from "./oracle.js";

vi.setConfig({ testTimeout: 120_000 });
const YARD = [
  [1, 1, 0, 1, 1],
  [1, 3, 0, 1, 1],
  [1, 1, 1, 1, 1],
];
const yard = (options: Options = {}) => Pathfinder.fromCosts(YARD, { diagonals: "none", ...options });
const near = (cost: number) => (cost < Infinity ? (expect.closeTo(cost, 5) as number) : cost);

test.for<Options>([
  {},
  { diagonals: "none", pay: "entering" },
  { diagonals: "loose", diagonalCost: 1.5 },
  { diagonals: "any", diagonalCost: 1, pay: "entering" },
])("paths, ranges and fields are the cheapest with %o", (rules) => {
  const below = chance(1);
  const rows = Array.from({ length: 9 }, () => Array.from({ length: 14 }, () => [0, 1, 1, 2.5, 7][below(5)]));
  rows[4][6] = 1;
  const [finder, best] = [Pathfinder.fromCosts(rows, rules), distances(rows, rules, [6, 4])];
  const cells = rows.flatMap((row, y) => row.map((_, x): Cell => [x, y]));
  expect(best.flat().filter(Number.isFinite).length).toBeGreaterThan(50);

  expect([...finder.field([[6, 4]], { away: true }).distances]).toEqual(best.flat().map(near));
  const inRange = cells.filter(([x, y]) => best[y][x] <= 9.01).map(([x, y]) => [x, y, near(best[y][x])]);
  expect(finder.reach(6, 4, 9.01).sort((a, b) => a[1] - b[1] || a[0] - b[0])).toEqual(inRange);
  finder.findPaths(cells.map((goal) => [[6, 4], goal])).forEach((inBatch, index) => {
    const [x, y] = cells[index];
    expect(finder.find(6, 4, [[x, y]]).cost).toEqual(near(best[y][x]));
    for (const path of [inBatch, finder.findPath(6, 4, x, y)]) {
      expect(pathCost(rows, rules, path)).toEqual(near(best[y][x]));
      if (path.length) expect([path[0], path.at(-1)]).toEqual([[6, 4], [x, y]]);
    }
  });
});

test("every form of grid gives the same costs, and is updated in that form", () => {
  const [text, matrix] = [["..#..", ".~#..", "....."], YARD.map((row) => row.map((cost) => Number(!cost)))];
  const ids = YARD.map((row) => row.map((cost) => cost + 10));
  for (const [finder, grid] of [
    [Pathfinder.fromCosts(YARD.map((row) => Uint8Array.from(row))), YARD],
    [Pathfinder.fromArray(Float32Array.from(YARD.flat()), 5), YARD.flat().map((cost) => cost || Infinity)],
    [Pathfinder.fromTiles(text, { ".": 1, "~": 3 }), text],
    [Pathfinder.fromTiles(ids, new Map([[11, 1], [13, 3]])), ids],
  ] as const) {
    expect([...finder.costs()]).toEqual(YARD.flat());
    finder.setCost(4, 1, 0.25);
    expect([finder.getCost(4, 1), finder.update(grid), finder.getCost(4, 1)]).toEqual([0.25, 1, 1]);
  }
  expect([...Pathfinder.fromMatrix(matrix).costs()]).toEqual(YARD.flat().map(Math.sign));
});

test("a path may be partial, smooth or to the nearest", () => {
  const finder = yard();
  expect(finder.find(0, 0, [[2, 0]])).toEqual({ path: [], cost: Infinity, outcome: "goal-blocked" });
  expect(finder.find(0, 0, [[2, 0]], { partial: true })).toEqual({ path: [[0, 0], [1, 0]], cost: 1, outcome: "partial" });
  expect(finder.findPath(0, 2, 4, 2, { smooth: true })).toEqual([[0, 2], [4, 2]]);
  expect(finder.find(0, 0, [[3, 0], [3, 2]])).toMatchObject({ cost: 5, outcome: "found" });
  expect([finder.find(0, 0, []).outcome, finder.find(2, 0, [[4, 0]]).outcome]).toEqual(["unreachable", "start-blocked"]);
  expect(finder.findPath(2, 0, 4, 0, { leavingBlocked: true })).toHaveLength(3);
});

test("portals, turns, sizes and hexagons count", () => {
  const chute = yard({ portals: [{ from: [0, 0], to: [4, 0], cost: 2.5, oneWay: true }] });
  expect([chute.find(0, 0, [[4, 0]]).cost, chute.find(4, 0, [[0, 0]]).cost]).toEqual([2.5, 8]);
  expect(yard({ turnCost: 10 }).find(0, 0, [[4, 0]]).cost).toBe(28);
  expect(Pathfinder.fromCosts(YARD, { cells: "hex-odd-rows" }).find(0, 0, [[4, 0]]).cost).toBe(6);
  const big = yard({ size: 2 });
  expect(big.findPath(0, 1, 3, 1)).toEqual([]);
  big.setCost(2, 1, 1);
  expect(big.findPath(0, 1, 3, 1)).toHaveLength(4);
});

test("fields lead to the best source or to safety, and sight stops at walls", () => {
  const finder = Pathfinder.fromArray([1, 1, 1, 1, 1, 1, 1], 7);
  const field = finder.field([[0, 0], [6, 0, -2]], { limit: 1 });
  expect([...field.distances]).toEqual([0, 1, Infinity, 1, 0, -1, -2]);
  expect([field.path(4, 0), field.path(2, 0), field.step(2, 0)]).toEqual([[[4, 0], [5, 0], [6, 0]], [], [2, 0]]);
  expect(finder.field([[1, 0]], { flee: 1.2 }).path(2, 0).at(-1)).toEqual([6, 0]);
  expect([...yard().fieldOfView(0, 0).subarray(0, 5)]).toEqual([1, 1, 1, 0, 0]);
  expect(yard().fieldOfView(4, 2, 1).filter(Boolean)).toHaveLength(3);
});

test("a finder still answers once the memory has grown", () => {
  const finder = yard();
  finder.findPath(0, 0, 4, 0);
  Pathfinder.fromArray(new Uint8Array(1 << 20), 1024).free();
  expect(finder.findPath(0, 0, 4, 0)).toHaveLength(9);
});

test("wrong input throws with its cause, and changes nothing", () => {
  const finder = yard();
  const wrong: [() => unknown, typeof Error, RegExp][] = [
    [() => Pathfinder.fromCosts([1, 1] as never), TypeError, /array of rows/],
    [() => Pathfinder.fromCosts([[1, 1], [1]]), RangeError, /row 1 has 1 cells/],
    [() => Pathfinder.fromCosts([[]]), RangeError, /0x1/],
    [() => Pathfinder.fromCosts([[1, NaN]]), RangeError, /at 1,0, a cost of NaN/],
    [() => Pathfinder.fromCosts([[1], [-1]]), RangeError, /at 0,1, a cost of -1/],
    [() => Pathfinder.fromMatrix([[0, NaN]]), RangeError, /at 1,0/],
    [() => Pathfinder.fromArray([1, 1, 1], 2), RangeError, /whole rows/],
    [() => Pathfinder.fromArray(new Uint8Array(5000), 5000), RangeError, /4096/],
    [() => yard({ allowDiagonal: true } as Options), TypeError, /no option `allowDiagonal`/],
    [() => yard({ diagonals: true as never }), RangeError, /diagonals.*strict/],
    [() => yard({ diagonalCost: NaN }), RangeError, /1 to 2/],
    [() => yard({ size: -1 }), RangeError, /size/],
    [() => yard({ portals: [{ from: [0, 0], to: [0, 3] }] }), RangeError, /0,3 is outside/],
    [() => finder.update([[1]]), RangeError, /5x3/],
    [() => finder.update(YARD.map((row) => row.map((cost) => 2 - cost))), RangeError, /at 1,1/],
    [() => finder.setCost(5, 0, 1), RangeError, /5,0 is outside the grid of 5x3/],
    [() => finder.setCost(0, 0, null as never), TypeError, /cost/],
    [() => finder.findPath(0, 0, 1.5, 0), TypeError, /whole number, and not 1.5/],
    [() => finder.findPath(0, 0, 2 ** 32, 0), RangeError, /4294967296/],
    [() => finder.find(0, 0, [4, 0] as never), TypeError, /a cell is/],
    [() => finder.findPaths([[[0, 0], [-1, 0]]]), RangeError, /-1,0/],
    [() => finder.reach(0, 0, NaN), RangeError, /limit/],
    [() => finder.field([[0, 0, NaN]]), RangeError, /NaN/],
    [() => finder.field([[0, 0]]).step(0, 3), RangeError, /outside/],
  ];
  for (const [call, kind, words] of wrong) {
    expect(call).toThrow(kind);
    expect(call).toThrow(words);
  }
  expect([...finder.costs()]).toEqual(YARD.flat());
  finder.free();
  finder.free();
  expect(() => finder.findPath(0, 0, 1, 0)).toThrow(new TypeError("this Pathfinder has been freed"));
});
