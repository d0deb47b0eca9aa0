// Levels, runs, crowds and the manual's examples. They are run in a folder that has `maps` and the manual.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { Pathfinder } from "bungalow";
import { Crowd, Level, Sim } from "bungalow/levels";
import { expect, test } from "vitest";

const HOUSE = `\
A.+.B
..#..
..+.C
`;

test("the manual's examples run in Node", { timeout: 120_000 }, () => {
  const examples = [...readFileSync("README.md", "utf8").matchAll(/```js\n(.*?)```/gs)];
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

test("a game opens from the disk and from memory alike", () => {
  const names = readdirSync("maps/village");
  const files = Object.fromEntries(names.map((name) => [`game/${name}`, readFileSync(`maps/village/${name}`, "utf8")]));
  for (const game of [Level.open("maps/village"), Level.open("./game", { files })]) {
    expect(game.route("green:8,7", "cave:Treasure").maps?.map((map) => map.name)).toEqual(["green", "shop", "cave"]);
    expect(game.check()).toEqual([]);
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
  expect(() => level.route("A", "Attic")).toThrow("Attic");
  expect(() => level.route("A", [0.5, 0])).toThrow("whole numbers");
  expect(() => level.route("A", "B", { turnCost: NaN })).toThrow("NaN");
  expect(() => level.playtest()).toThrow("no player");
  expect(() => sim.send("nobody", "A")).toThrow("nobody");
  expect(() => sim.takePortal("you")).toThrow("player");
  expect(() => sim.run(-1)).toThrow(RangeError);
  level.free();
  expect(() => new Sim(level)).toThrow("this Level has been freed");
});
