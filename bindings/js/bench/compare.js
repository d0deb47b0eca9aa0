// Times bungalow beside PathFinding.js, easystarjs, rot-js and l1-path-finder, and checks that every path is a cheapest one.
// `node compare.js [MAP ...]` takes Moving AI maps of 512x512 in place of the generated one.

import assert from "node:assert";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { Pathfinder } from "bungalow";
import EasyStar from "easystarjs";
import createPlanner from "l1-path-finder";
import ndarray from "ndarray";
import PF from "pathfinding";
import * as ROT from "rot-js";
import { chance, distances, pathCost } from "../tests/oracle.js";

/** @import { Cell, Rules } from "../tests/oracle.js" */
/** @typedef {[number, number, number, number]} Trip */
/** @typedef {{ ask(...trip: Trip): unknown, free?(): void, prepare?(): void }} Finder */
/** @typedef {{ name: string, rules: Rules, make(): Finder, cells?: (path: never) => number[][] }} Entrant */

/** The first round only warms up. */
const ROUNDS = 6;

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
 * For each round, so many trips that take so many straight steps. They share some starts, to spare the oracle.
 * @type {(floor: number[][], count: number, starts: number, least: number, most: number) => Trip[][]}
 */
function rounds(floor, count, starts, least, most) {
  const [below, finder] = [chance(3), Pathfinder.fromCosts(floor, { diagonals: "none" })];
  /** @type {Trip[][]} */
  const byStart = [];
  const each = Math.ceil(count / starts);
  while (byStart.length < starts) {
    const [x, y] = [below(finder.width), below(finder.height)];
    const far = finder.reach(x, y, most).filter((cell) => cell[2] >= least);
    if (far.length < ROUNDS * each) continue;
    const goals = Array.from({ length: ROUNDS * each }, () => far.splice(below(far.length), 1)[0]);
    byStart.push(goals.map((goal) => [x, y, goal[0], goal[1]]));
  }
  const trip = (/** @type {number} */ round, /** @type {number} */ at) => byStart[at % starts][round * each + Math.floor(at / starts)];
  return Array.from({ length: ROUNDS }, (_, round) => Array.from({ length: count }, (_, at) => trip(round, at)));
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
  return [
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
    {
      name: "l1-path-finder",
      rules,
      make() {
        const planner = createPlanner(ndarray(matrix.flat(), [rows.length, rows[0].length]).transpose(1, 0));
        return {
          ask(a, b, c, d) {
            /** @type {number[]} */
            const corners = [];
            planner.search(a, b, c, d, corners);
            return corners;
          },
        };
      },
      cells: between,
    },
  ];
}

/**
 * l1-path-finder gives only the corners of a path, and writing out its cells is not timed.
 * @type {(corners: number[]) => number[][]}
 */
function between(corners) {
  let [x, y] = corners;
  const cells = [[x, y]];
  for (let at = 2; at < corners.length; at += 2) {
    while (x !== corners[at]) cells.push([(x += Math.sign(corners[at] - x)), y]);
    while (y !== corners[at + 1]) cells.push([x, (y += Math.sign(corners[at + 1] - y))]);
  }
  return cells;
}

/** @type {() => number} */
function cpuTime() {
  const { user, system } = process.cpuUsage();
  return user + system;
}

/** @type {(numbers: number[]) => number} */
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/**
 * How many of the trips an entrant does not answer with a cheapest path.
 * @type {(entrant: Entrant, finder: Finder, rows: number[][], trips: Trip[]) => number}
 */
function faults({ rules, cells }, finder, rows, trips) {
  let [count, start, best] = [0, "", /** @type {number[][]} */ ([])];
  for (const trip of trips.toSorted((a, b) => a[0] - b[0] || a[1] - b[1])) {
    const [x, y, goalX, goalY] = trip;
    if (start !== `${x},${y}`) [start, best] = [`${x},${y}`, distances(rows, rules, [x, y])];
    const found = /** @type {never} */ (finder.ask(...trip));
    const path = cells?.(found) ?? found;
    const isWhole = [path[0], path.at(-1)].join() === trip.join();
    count += Number(!isWhole || pathCost(rows, rules, path) > best[goalY][goalX] + 1e-6);
  }
  return count;
}

/**
 * A finder that is made anew for each query.
 * @type {(entrant: Entrant) => Finder}
 */
const oneOff = (entrant) => ({
  ask(a, b, c, d) {
    const finder = entrant.make();
    const path = finder.ask(a, b, c, d);
    finder.free?.();
    return path;
  },
});

/** @typedef {{ rows: number[][], todo: Trip[][], peers: string[], keep: boolean }} Work */

/** @type {(name: string, work: Work, is8Way: boolean) => void} */
function compare(name, { rows, todo: [warming, ...todo], peers, keep }, is8Way) {
  const chosen = entrants(rows, is8Way).filter((it) => ["bungalow", ...peers].includes(it.name));
  const runs = chosen.map((entrant) => {
    const finder = keep ? entrant.make() : oneOff(entrant);
    finder.prepare?.();
    const began = cpuTime();
    for (let at = 0; cpuTime() - began < 200_000; at++) finder.ask(...warming[at % warming.length]);
    return { entrant, finder, times: /** @type {number[]} */ ([]) };
  });
  for (const trips of todo) {
    for (const { finder, times } of runs) {
      const began = cpuTime();
      for (const trip of trips) finder.ask(trip[0], trip[1], trip[2], trip[3]);
      times.push((cpuTime() - began) / trips.length);
    }
  }
  // The paths are asked for again, since keeping them would have timed the garbage collector.
  const [ours, ...theirs] = runs.map((run) => ({ ...run, wrong: faults(run.entrant, run.finder, rows, todo.flat()) }));
  runs.forEach((run) => run.finder.free?.());
  assert.equal(ours.wrong, 0);
  const ratios = theirs.map(({ entrant, times, wrong }) => {
    const ratio = median(times.map((time, round) => time / ours.times[round]));
    return `${entrant.name} ${ratio.toFixed(2)}${wrong ? ` (${wrong} of ${todo.flat().length} not cheapest)` : ""}`;
  });
  console.log(`${name}, ${is8Way ? 8 : 4}-way: ${median(ours.times).toFixed(1)} µs; ${ratios.join(", ")}`);
}

/** @type {(name: string, work: Work) => void} */
const bothWays = (name, work) => [false, true].forEach((is8Way) => compare(name, work, is8Way));

console.log("Our CPU time for a trip, and each peer's in times that.");
const peers = ["easystarjs", "PathFinding.js", "rot-js"];
const small = rooms(80, 50, 10);
const short = rounds(small, 600, 100, 5, 25);
bothWays("80x50, one-off", { rows: small, todo: short, peers, keep: false });
bothWays("80x50, kept, short trips", { rows: small, todo: short, peers, keep: true });
for (const file of process.argv.length > 2 ? process.argv.slice(2) : [""]) {
  const lines = file && readFileSync(file, "utf8").trim().split(/\r?\n/).slice(4);
  const rows = lines ? lines.map((line) => [...line].map((it) => Number(".G".includes(it)))) : rooms(512, 512, 16);
  const name = basename(file, ".map") || "rooms";
  // rot-js takes seconds over a long trip.
  bothWays(`${name}, one-off, long trips`, { rows, todo: rounds(rows, 2, 2, 300, 900), peers: peers.slice(0, 2), keep: false });
  bothWays(`${name}, one-off, short trips`, { rows, todo: rounds(rows, 2, 2, 5, 25), peers, keep: false });
  const dear = { rows: withTerrain(rows), todo: rounds(rows, 12, 4, 300, 900), peers: ["easystarjs"], keep: true };
  bothWays(`${name} with terrain, kept`, dear);
  compare(`${name}, kept`, { rows, todo: rounds(rows, 500, 10, 300, 900), peers: ["l1-path-finder"], keep: true }, false);
}
