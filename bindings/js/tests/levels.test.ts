// Levels, runs, crowds and the manual's examples.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Pathfinder } from "bungalow";
import { Crowd, Level, Sim } from "bungalow/levels";
import { expect, test, vi } from "vitest";

vi.setConfig({ testTimeout: 120_000 });
const MAPS = join(import.meta.dirname, "../../../maps");
const HOUSE = `\
A.+.B
..#..
..+.C
`;

test("the manual's examples run in Node", () => {
  const manual = readFileSync(new URL("../README.md", import.meta.url), "utf8");
  const examples = [...manual.replaceAll('"maps/', `"${MAPS}/`).matchAll(/```js\n(.*?)```/gs)];
  expect(examples).toHaveLength(2);
  for (const [, input] of examples) execFileSync(process.execPath, ["--input-type=module"], { input });
});

test("a route takes the command's options", () => {
  const level = Level.parse(HOUSE, { diagonals: "none" });
  expect(level.route("A", [2, 0]).path).toEqual([[0, 0], [1, 0], [2, 0]]);
  expect(level.route("A", "C", { or: [[4, 0]] }).cost).toBe(4);
  expect(level.route("A", "B", { via: ["C"] }).cost).toBe(8);
  expect(level.route("A", "C", { turnCost: 0.5 }).cost).toBe(6.5);
  expect(level.route("A", [2, 1])).toMatchObject({ outcome: "goal-blocked", cost: Infinity, path: [] });
  expect(level.show().waypoints?.C).toEqual([4, 2]);
  expect(Level.parse("A~B", { legend: { "~": 5 } }).route("A", "B").cost).toBe(6);
});

test("the rules of the board count", () => {
  const field = "A..\n...\n..B";
  expect(Level.parse(field, { diagonalCost: 1.5 }).route("A", "B").cost).toBe(3);
  expect(Level.parse(field, { cells: "hex-odd-rows" }).route("A", "B").cost).toBe(3);
  expect(Level.parse("A~", { legend: { "~": 5 }, pay: "entering" }).route("A", [1, 0]).cost).toBe(5);
});

test("a playtest has its margin", () => {
  const player = "\n\n[[agents]]\nname = 'you'\nmode = 'player'\ngoal = 'G'";
  const free = Level.parse(`@...G${player}`).playtest();
  expect(free).toMatchObject({ verdict: "unseen", margin: 250, safest_ticks: free.direct_ticks });
  expect(Level.parse(`@.#.G${player}`).playtest()).toMatchObject({ verdict: "unreachable", margin: null });
});

test("a game opens from the disk and from memory alike", () => {
  const names = readdirSync(`${MAPS}/village`);
  const files = Object.fromEntries(names.map((name) => [`game/${name}`, readFileSync(`${MAPS}/village/${name}`, "utf8")]));
  for (const game of [Level.open(`${MAPS}/village`), Level.open("./game", { files })]) {
    expect(game.route("green:8,7", "cave:Treasure").maps?.map((map) => map.name)).toEqual(["green", "shop", "cave"]);
    expect(game.check()).toEqual([]);
    const sim = new Sim(game);
    sim.send("you", "house:Bed");
    expect(sim.run(1000).agents[0]).toMatchObject({ name: "you", map: "house", state: "arrived" });
  }
  delete files["game/bungalow.toml"];
  expect(Level.open("game", { files }).show().maps).toHaveLength(5);
});

test("a failed expectation is a finding", () => {
  const findings = Level.parse("A.#.B\n\n[[expect]]\nroute = ['A', 'B']").check();
  expect(findings).toContainEqual(expect.objectContaining({ severity: "error", code: "expectation-failed" }));
});

test("a run takes orders, and goes on from where it was saved", () => {
  const sim = new Sim(Level.parse(HOUSE, { diagonals: "none" }));
  sim.lock([2, 0]);
  sim.send("you", "B");
  sim.run(5);
  const [saved, frame] = [sim.save(), sim.run(500)];
  expect(frame).toMatchObject({ tick: 505, agents: [{ x: 4, y: 0, state: "arrived" }] });
  sim.restore(saved);
  expect(sim.run(500)).toEqual(frame);
  sim.setMode("you", "player");
  sim.step("you", 0, 1);
  expect(sim.run(50).agents[0].y).toBe(1);
});

test("a crowd takes its finder's edits and portals", () => {
  const finder = Pathfinder.fromArray([1, 1, 1, 1], 4, { portals: [{ from: [0, 0], to: [3, 0] }] });
  finder.setCost(1, 0, 0);
  const crowd = new Crowd(finder, [[0, 0]]);
  crowd.send([0], 2, 0);
  expect([crowd.step(), crowd.positions, crowd.arrived]).toEqual([true, [[3, 0]], [false]]);
  expect([crowd.step(), crowd.step(), crowd.arrived]).toEqual([true, false, [true]]);
  expect(() => crowd.send(1, 0, 0)).toThrow("no agent 1");
  expect(() => new Crowd(finder, [[1, 0]])).toThrow("at 1,0, agent 0 is in a wall");
});

test("wrong input throws with its cause", () => {
  const level = Level.parse(HOUSE);
  const sim = new Sim(level);
  expect(() => Level.open("nowhere.map")).toThrow(/nowhere.map: there is no such file/);
  expect(() => Level.parse("A.B\n\n[map]\nversoin = 1")).toThrow("versoin");
  expect(() => Level.parse(HOUSE, { walls: "Hedge" as never })).toThrow(/walls: .*sequence/);
  expect(() => level.route("A", "Attic")).toThrow("Attic");
  expect(() => level.route("A", [0.5, 0])).toThrow("whole numbers");
  expect(() => level.route("A", "B", { turnCost: NaN })).toThrow("NaN");
  expect(() => level.playtest()).toThrow("no player");
  expect(() => sim.send("nobody", "A")).toThrow("nobody");
  expect(() => sim.takePortal("you")).toThrow("player");
  expect(() => sim.run(-1)).toThrow(RangeError);
  expect(() => new Sim("maps/village" as never)).toThrow("takes a Level");
  level.free();
  expect(() => new Sim(level)).toThrow("this Level has been freed");
});
