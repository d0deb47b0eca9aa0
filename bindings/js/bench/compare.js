// Times bungalow beside PathFinding.js, easystarjs and rot-js, and checks that every path is a cheapest one.
// `node compare.js [MAP ...]` takes Moving AI maps of 512x512 in place of the generated one.

import assert from "node:assert";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { Pathfinder } from "bungalow";
import EasyStar from "easystarjs";
import PF from "pathfinding";
import * as ROT from "rot-js";
import { chance, distances, pathCost } from "../tests/oracle.js";

/** @import { Cell, Rules } from "../tests/oracle.js" */
/** @typedef {[number, number, number, number]} Trip */
/** @typedef {{ ask(...trip: Trip): unknown, free?(): void, prepare?(): void }} Finder */
/** @typedef {{ name: string, rules: Rules, make(): Finder, cells?(path: never): number[][] }} Entrant */

const ROUNDS = 5;

/**
 * Square rooms, with a gap somewhere in each wall.
 * @type {(width: number, height: number, side: number) => number[][]}
 */
function rooms(width, height, side) {
  const below = chance(1);
  const rows = Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => Number(x % side > 0 && y % side > 0)));
  for (let y = 0; y < height; y += side) {
    for (let x = 0; x < width; x += side) rows[y + 1 + below(side - 1)][x] = rows[y][x + 1 + below(side - 1)] = 1;
  }
  return rows;
}

/**
 * A disc of cost 1, 2, 3 or 5 for every 300 cells.
 * @type {(floor: number[][]) => number[][]}
 */
function withTerrain(floor) {
  const [below, rows] = [chance(2), floor.map((row) => [...row])];
  for (let disc = 0; disc < (512 * 512) / 300; disc++) {
    const [midX, midY, radius, cost] = [below(512), below(512), 3 + below(9), [1, 2, 3, 5][below(4)]];
    for (let y = midY - radius; y <= midY + radius; y++) {
      for (let x = midX - radius; x <= midX + radius; x++) {
        if (rows[y]?.[x] && Math.hypot(x - midX, y - midY) <= radius) rows[y][x] = cost;
      }
    }
  }
  return rows;
}

/**
 * Trips that take so many straight steps.
 * @type {(rows: number[][], count: number, least: number, most: number) => Trip[]}
 */
function trips(rows, count, least, most) {
  const [below, finder] = [chance(3), Pathfinder.fromCosts(rows, { diagonals: "none" })];
  /** @type {Trip[]} */
  const found = [];
  while (found.length < count) {
    const [x, y] = [below(finder.width), below(finder.height)];
    const far = finder.reach(x, y, most).filter((cell) => cell[2] >= least);
    const goal = far[below(far.length)];
    if (goal) found.push([x, y, goal[0], goal[1]]);
  }
  return found;
}

/**
 * Each peer counts a diagonal in its own way, and is held to that. Ours goes by the default, √2.
 * @type {(rows: number[][], is8Way: boolean) => Entrant[]}
 */
function entrants(rows, is8Way) {
  /** @type {Rules} */
  const rules = { diagonals: is8Way ? "any" : "none", pay: "entering" };
  const matrix = rows.map((row) => row.map((cost) => Number(!cost)));
  const isEven = rows.flat().every((cost) => cost <= 1);
  /** @type {Entrant[]} */
  const all = [
    {
      name: "bungalow",
      rules,
      make() {
        const finder = Pathfinder.fromCosts(rows, rules);
        return { ask: (a, b, c, d) => finder.findPath(a, b, c, d), free: () => finder.free(), prepare: () => finder.prepare() };
      },
    },
    {
      name: "easystarjs",
      rules: { ...rules, diagonalCost: 1.4 },
      make() {
        const finder = new EasyStar.js();
        finder.setGrid(rows);
        finder.setAcceptableTiles(isEven ? [1] : [1, 2, 3, 5]);
        if (!isEven) [2, 3, 5].forEach((cost) => finder.setTileCost(cost, cost));
        if (is8Way) finder.enableDiagonals();
        finder.enableSync();
        return {
          ask(a, b, c, d) {
            let found;
            finder.findPath(a, b, c, d, (path) => (found = path));
            finder.calculate();
            return found;
          },
        };
      },
      cells: (/** @type {{ x: number, y: number }[]} */ path) => path.map(({ x, y }) => [x, y]),
    },
    {
      name: "PathFinding.js",
      rules,
      make() {
        // A search spoils its grid, and making one is no slower than cloning it.
        const finder = new PF.AStarFinder({ diagonalMovement: is8Way ? PF.DiagonalMovement.Always : PF.DiagonalMovement.Never });
        return { ask: (a, b, c, d) => finder.findPath(a, b, c, d, new PF.Grid(matrix)) };
      },
    },
    {
      name: "rot-js",
      rules: { ...rules, diagonalCost: 1 },
      make: () => ({
        ask(a, b, c, d) {
          /** @type {Cell[]} */
          const path = [];
          const finder = new ROT.Path.AStar(c, d, (x, y) => rows[y]?.[x] > 0, { topology: is8Way ? 8 : 4 });
          finder.compute(a, b, (x, y) => path.push([x, y]));
          return path;
        },
      }),
    },
  ];
  return isEven ? all : all.slice(0, 2);
}

/** @type {() => number} */
function cpuTime() {
  const { user, system } = process.cpuUsage();
  return user + system;
}

/** @type {(numbers: number[]) => number} */
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** @type {(work: string, rows: number[][], todo: Trip[], is8Way: boolean, keep: boolean) => void} */
function compare(work, rows, todo, is8Way, keep) {
  const runs = entrants(rows, is8Way).map((entrant) => {
    const kept = entrant.make();
    kept.prepare?.();
    /** @type {(trip: Trip) => unknown} */
    const ask = (trip) => {
      const finder = keep ? kept : entrant.make();
      const path = finder.ask(trip[0], trip[1], trip[2], trip[3]);
      if (!keep) finder.free?.();
      return path;
    };
    const dearer = todo.filter((trip) => {
      const found = /** @type {never} */ (ask(trip));
      const [path, [x, y, goalX, goalY]] = [entrant.cells?.(found) ?? found, trip];
      assert.deepEqual([path[0], path.at(-1)].flat(), trip);
      return pathCost(rows, entrant.rules, path) > distances(rows, entrant.rules, [x, y])[goalY][goalX] + 1e-6;
    }).length;
    return { name: entrant.name, ask, dearer, times: /** @type {number[]} */ ([]) };
  });
  for (let round = 0; round < ROUNDS; round++) {
    for (const { ask, times } of runs) {
      const began = cpuTime();
      let laps = 0;
      for (; cpuTime() - began < 150_000; laps++) todo.forEach(ask);
      times.push((cpuTime() - began) / laps / todo.length);
    }
  }
  const [ours, ...peers] = runs;
  assert.equal(ours.dearer, 0);
  const ratios = peers.map(({ name, times, dearer }) => {
    const ratio = median(times.map((time, round) => time / ours.times[round]));
    return `${name} ${ratio.toFixed(1)}${dearer ? ` (${dearer} of ${todo.length} dearer)` : ""}`;
  });
  console.log(`${work}, ${is8Way ? 8 : 4}-way: ${median(ours.times).toFixed(1)} µs; ${ratios.join(", ")}`);
}

/** @type {(work: string, rows: number[][], todo: Trip[], keep: boolean) => void} */
const bothWays = (work, rows, todo, keep) => [false, true].forEach((is8Way) => compare(work, rows, todo, is8Way, keep));

console.log("Our CPU time for a trip, and each peer's in times that.");
const small = rooms(80, 50, 10);
bothWays("80x50, one-off", small, trips(small, 100, 5, 25), false);
bothWays("80x50, short trips", small, trips(small, 100, 5, 25), true);
for (const file of process.argv.length > 2 ? process.argv.slice(2) : [""]) {
  const lines = file && readFileSync(file, "utf8").trim().split(/\r?\n/).slice(4);
  const floor = lines ? lines.map((line) => [...line].map((it) => Number(".G".includes(it)))) : rooms(512, 512, 16);
  const [name, long] = [`512x512 ${basename(file, ".map") || "rooms"}`, trips(floor, 5, 300, 900)];
  bothWays(`${name}, one-off`, floor, long, false);
  bothWays(`${name}, one-off short trip`, floor, trips(floor, 3, 5, 25), false);
  bothWays(`${name} with terrain, long trips`, withTerrain(floor), long, true);
}
