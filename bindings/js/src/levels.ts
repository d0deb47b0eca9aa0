// The entry point `bungalow/levels`: levels and whole games, runs of their agents, and crowds.

import load, * as wasm from "../wasm/levels.js";
import packed from "../wasm/levels_packed.js";
import type { Finding, Frame, Overview, Playtest, Route } from "./answers.js";
import { Handle, count, flatCells, only, whole, type Cell } from "./checks.js";
import { ofFlatCosts } from "./costs.js";
import { inMemory, onDisk, type FileContents } from "./files.js";
import { Module } from "./module.js";
import type { Options } from "./options.js";
import type { Pathfinder } from "./pathfinder.js";
import { unpack } from "./unpack.js";

export type * from "./answers.js";

const { memory } = await load({ module_or_path: unpack(packed) });
const module = new Module(wasm, memory);

/** A name or a cell, as in the commands. In a game it is `"MAP:x,y"` or `"MAP:NAME"`. */
export type Place = string | Readonly<Cell>;

/** The commands' flags for reading a map. */
export interface ReadOptions extends Pick<Options, "cells" | "diagonals" | "diagonalCost" | "pay"> {
  /** A glyph's kind of tile, or its cost. */
  legend?: Record<string, "floor" | "door" | "window" | "furniture" | "wall" | "void" | number>;
  /** In a level editor's file: the layers, classes or properties that mark walls. */
  walls?: readonly string[];
  /** Opens just one of a game's maps. */
  level?: string;
  /** For Godot and GameMaker: how many pixels wide a cell is. */
  cellSize?: number;
}

/** The flags of `bungalow route`. */
export interface RouteOptions {
  /** Other goals. The route leads to the nearest. */
  or?: readonly Place[];
  via?: readonly Place[];
  mode?: "astar" | "table" | "walk" | "linear" | "potential";
  /** The level's agent whose size, costs, keys and turn cost count. */
  agent?: string;
  size?: number;
  keys?: readonly string[];
  turnCost?: number;
  partial?: boolean;
  smooth?: boolean;
  seed?: number;
}

/** JSON would turn NaN into null, which is taken for an option that is left out. */
function json(value: unknown): string {
  return JSON.stringify(value, (name, it: unknown) => {
    if (typeof it === "number" && !Number.isFinite(it)) throw new RangeError(`\`${name}\` can't be ${it}`);
    return it;
  });
}

function reading(options: ReadOptions): string {
  only(options, ["legend", "cells", "diagonals", "diagonalCost", "pay", "walls", "level", "cellSize"]);
  const { cellSize, diagonalCost, ...same } = options;
  return json({ ...same, cell_size: cellSize, diagonal_cost: diagonalCost });
}

function text(given: string, name: string): string {
  if (typeof given === "string") return given;
  throw new TypeError(`${name} must be a string, and not ${String(given)}`);
}

let nativeOf: (level: Level) => wasm.Level;

/** A level or a whole game. */
export class Level extends Handle<wasm.Level> {
  static {
    nativeOf = (level) => level.native;
  }

  /** Opens a map file of any kind that bungalow reads, or a game's folder: from `files`, or else from Node's disk. */
  static open(path: string, { files, ...options }: ReadOptions & { files?: FileContents } = {}): Level {
    const from = files ? inMemory(files) : onDisk();
    return new Level(wasm.Level.open(from.resolve(text(path, "a path")), from, reading(options)));
  }

  /** Reads a level from the text of a map. */
  static parse(map: string, options: ReadOptions = {}): Level {
    return new Level(wasm.Level.parse(text(map, "a map"), reading(options)));
  }

  /** What the reader decided where the file left it open. */
  get notes(): string[] {
    return this.native.notes();
  }

  /** What there is in it. */
  show(): Overview {
    return this.#ask("show");
  }

  /** A route between two places. */
  route(from: Place, to: Place, options: RouteOptions = {}): Route {
    only(options, ["or", "via", "mode", "agent", "size", "keys", "turnCost", "partial", "smooth", "seed"]);
    const { or = [], via = [], agent, turnCost, ...same } = options;
    const how = { ...same, as: agent, turn_cost: turnCost };
    const route = this.#ask<Route>({ route: { from, to: [to].concat(or), via, options: how } });
    return { ...route, cost: route.cost ?? Infinity };
  }

  /** All that is wrong with it, errors first, its failed expectations among them. */
  check(): Finding[] {
    return this.#ask("check");
  }

  /** Whether the player can get to its goal unseen, within `ticks` if that is given, and with what margin. */
  playtest(options: { seed?: number; ticks?: number } = {}): Playtest {
    only(options, ["seed", "ticks"]);
    return this.#ask({ playtest: { ...options, seed: options.seed ?? 0 } });
  }

  #ask<Answer>(question: unknown): Answer {
    return JSON.parse(this.native.ask(json(question))) as Answer;
  }
}

/** A run of a level's agents, at 50 ticks to the second. The same seed gives the same run. */
export class Sim extends Handle<wasm.Sim> {
  constructor(level: Level, seed = 0) {
    if (!(level instanceof Level)) throw new TypeError(`a run takes a Level, and not ${String(level)}`);
    super(nativeOf(level).sim(count(seed, "seed")));
  }

  /** Runs some ticks, or none, and gives where everyone is and all that happened meanwhile. */
  run(ticks = 1): Frame {
    return JSON.parse(this.native.run(count(ticks, "ticks"))) as Frame;
  }

  /** Sends an agent somewhere. */
  send(agent: string, goal: Place): void {
    this.native.order(json({ send: { agent, goal } }));
  }

  /** Changes how an agent gets about. */
  setMode(agent: string, mode: string): void {
    this.native.order(json({ set_mode: { agent, mode } }));
  }

  /** Has a player take one step, or for 0, 0 wait as long as a step takes. */
  step(agent: string, dx: number, dy: number): void {
    this.native.order(json({ step: { agent, dx, dy } }));
  }

  /** Has a player take the portal that it stands on. */
  takePortal(agent: string): void {
    this.native.order(json({ take_portal: { agent } }));
  }

  /** Locks or unlocks a door, in this run only. */
  lock(door: Place, locked = true): void {
    this.native.order(json({ lock: { door, locked } }));
  }

  /** The run as it is now. Later releases open it too. */
  save(): string {
    return this.native.save();
  }

  /** Goes on from what `save` gave. The level and its locks must be as they were then. */
  restore(saved: string): void {
    this.native.restore(text(saved, "a saved run"));
  }
}

/**
 * Agents, numbered from 0, that move together on a finder's grid as it is now, and never share a cell.
 * They step to the cells that share a side, take portals, and ignore costs. After an edit, make a new crowd.
 */
export class Crowd extends Handle<wasm.Crowd> {
  constructor(finder: Pathfinder, starts: Iterable<Readonly<Cell>>, seed = 0) {
    const [cells, chance] = [flatCells(starts), count(seed, "seed")];
    // The finder lives in the other module's memory.
    const copy = module.finder(ofFlatCosts(finder.costs(), finder.width), finder.options);
    super(new wasm.Crowd(copy, cells, chance));
  }

  /** Sends an agent to a cell, or several, which then spread out round it. */
  send(agents: number | Iterable<number>, x: number, y: number): void {
    const numbers = Uint32Array.from(typeof agents === "number" ? [agents] : agents, (it) => whole(it, "an agent"));
    this.native.send(numbers, whole(x), whole(y));
  }

  /** Moves every agent by a cell or none. False once all have arrived, or can get no further. */
  step(): boolean {
    return this.native.step();
  }

  /** Where each agent is. */
  get positions(): Cell[] {
    const flat = this.native.positions();
    return Array.from({ length: flat.length / 2 }, (_, agent) => [flat[2 * agent], flat[2 * agent + 1]]);
  }

  /** Whether each agent is at its goal, or has its place round it. */
  get arrived(): boolean[] {
    return Array.from(this.native.arrived(), Boolean);
  }
}
