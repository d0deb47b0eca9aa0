// The pathfinder over a game's own tiles.

import load, * as wasm from "../wasm/finder.js";
import packed from "../wasm/finder_packed.js";
import { Handle, cell, flatCells, only, real, whole, type Cell } from "./checks.js";
import { ofCosts, ofFlatCosts, ofMatrix, ofPhaserLayer, ofTiles } from "./costs.js";
import type { Costs, PhaserLayer, Rows, TileCosts } from "./costs.js";
import { Field } from "./field.js";
import { Module } from "./module.js";
import type { FieldOptions, Found, Options, Outcome, PathOptions, Source } from "./options.js";
import { unpack } from "./unpack.js";

const { memory } = await load({ module_or_path: unpack(packed) });
const module = new Module(wasm, memory);

/** In the order that the module numbers them. */
const OUTCOMES: Outcome[] = ["found", "partial", "start-blocked", "goal-blocked", "unreachable"];
const PATH_OPTIONS = ["partial", "smooth", "leavingBlocked"];

function flags(options: PathOptions | undefined): number {
  if (options === undefined) return 0;
  only(options, PATH_OPTIONS);
  return (options.partial ? 1 : 0) | (options.smooth ? 2 : 0) | (options.leavingBlocked ? 4 : 0);
}

/** Reads a path, which the module writes as its outcome, its cost, its length and its cells. */
function pathAt(index: number): Cell[] {
  const numbers = module.numbers;
  const path = new Array<Cell>(numbers[index + 2] | 0);
  for (let step = 0, at = index + 3; step < path.length; step++, at += 2) {
    path[step] = [numbers[at] | 0, numbers[at + 1] | 0];
  }
  return path;
}

/** Finds cheapest paths on a copy of a game's tiles. A cost is from 0.01 to 1,000; 0 or `Infinity` blocks. */
export class Pathfinder extends Handle<wasm.Finder> {
  readonly width: number;
  readonly height: number;
  /** What it was made with. */
  readonly options: Readonly<Options>;
  readonly #read: (grid: never) => Costs;

  private constructor(costs: Costs, options: Options, read: (grid: never) => Costs) {
    super(module.finder(costs, options));
    this.width = costs.width;
    this.height = costs.height;
    this.options = { ...options, portals: options.portals && structuredClone(options.portals) };
    this.#read = read;
  }

  /** From `rows[y][x]` of costs. `true` is a cost of 1. */
  static fromCosts(rows: Rows<number | boolean>, options: Options = {}): Pathfinder {
    return new Pathfinder(ofCosts(rows), options, ofCosts);
  }

  /** From one array of costs, such as a typed one, at `y * width + x`. */
  static fromArray(costs: ArrayLike<number>, width: number, options: Options = {}): Pathfinder {
    const read = (costs: ArrayLike<number>) => ofFlatCosts(costs, whole(width, "width"));
    return new Pathfinder(read(costs), options, read);
  }

  /** From PathFinding.js's matrix, in which 0 is floor and 1 is a wall. */
  static fromMatrix(rows: Rows<number | boolean | null>, options: Options = {}): Pathfinder {
    return new Pathfinder(ofMatrix(rows), options, ofMatrix);
  }

  /** From rows of tile ids, or of text. A tile that has no cost blocks. */
  static fromTiles(rows: Rows<number | string>, costs: TileCosts, options: Options = {}): Pathfinder {
    const read = (rows: Rows<number | string>) => ofTiles(rows, costs);
    return new Pathfinder(read(rows), options, read);
  }

  /** From a Phaser layer. A tile that collides blocks, and any other costs what `costs` has for its index, or 1. */
  static fromPhaserLayer(layer: PhaserLayer, costs: TileCosts = {}, options: Options = {}): Pathfinder {
    const [grid, cells] = ofPhaserLayer(layer, costs);
    return new Pathfinder(grid, { cells, ...options }, (layer: PhaserLayer) => ofPhaserLayer(layer, costs)[0]);
  }

  /** Takes the whole grid anew, in the form that it was made from. Edits only what differs, and returns how many cells did. */
  update(grid: Rows<number | boolean | string | null> | ArrayLike<number> | PhaserLayer): number {
    const [native, costs] = [this.native, this.#read(grid as never)];
    if (costs.width !== this.width || costs.height !== this.height) {
      throw new RangeError(`the grid has ${this.width}x${this.height} cells, and not ${costs.width}x${costs.height}`);
    }
    module.write(costs);
    return native.update();
  }

  /** A cell's cost, which is 0 for a wall. */
  getCost(x: number, y: number): number {
    return this.native.cost(whole(x), whole(y));
  }

  /** Changes a cell's cost. The next query is right. */
  setCost(x: number, y: number, cost: number): void {
    this.native.set(whole(x), whole(y), real(cost, "a cost"));
  }

  /** A copy of every cell's cost, at `y * width + x`. */
  costs(): Float64Array {
    return this.native.costs();
  }

  /** Prepares the faster engines now, as a loading screen would, and not bit by bit with each query. */
  prepare(): void {
    this.native.prepare();
  }

  /** A cheapest path, both ends included. It is empty if there is none. */
  findPath(x: number, y: number, goalX: number, goalY: number, options?: PathOptions): Cell[] {
    return pathAt(this.native.find(whole(x), whole(y), whole(goalX), whole(goalY), flags(options)) >>> 3);
  }

  /** A cheapest path to the nearest of some goals, with its cost and how the search ended. */
  find(x: number, y: number, goals: Iterable<Readonly<Cell>>, options?: PathOptions): Found {
    const index = this.native.find_nearest(whole(x), whole(y), flatCells(goals), flags(options)) >>> 3;
    return { path: pathAt(index), cost: module.numbers[index + 1], outcome: OUTCOMES[module.numbers[index]] };
  }

  /** A cheapest path for each pair of a start and a goal. */
  findPaths(trips: readonly (readonly [start: Readonly<Cell>, goal: Readonly<Cell>])[]): Cell[][] {
    const all = Array.from(trips);
    let index = this.native.find_all(flatCells(all.flatMap((trip) => [trip[0], trip[1]]))) >>> 3;
    return all.map(() => {
      const path = pathAt(index);
      index += 3 + 2 * path.length;
      return path;
    });
  }

  /** A movement range: each cell that can be reached for at most `limit`, cheapest first. */
  reach(x: number, y: number, limit: number): [x: number, y: number, cost: number][] {
    const all = this.native.reach(whole(x), whole(y), real(limit, "the limit"));
    return Array.from({ length: all.length / 3 }, (_, at) => [all[3 * at], all[3 * at + 1], all[3 * at + 2]]);
  }

  /** The cost from every cell to the nearest source, and the step that leads there. */
  field(sources: Iterable<Source>, options: FieldOptions = {}): Field {
    only(options, ["limit", "away", "flee"]);
    const flat = Array.from(sources, (it) => [...cell([it[0], it[1]]), real(it[2] ?? 0, "a value")]).flat();
    const both = this.native.field(Float64Array.from(flat), options.limit, Boolean(options.away), options.flee);
    const area = this.width * this.height;
    return new Field(this.width, both.slice(0, area), new Uint32Array(both.subarray(area)));
  }

  /** 1 at `y * width + x` for each cell seen from one, and else 0. Blocked cells stop sight, and are seen. */
  fieldOfView(x: number, y: number, radius = Infinity): Uint8Array {
    return this.native.field_of_view(whole(x), whole(y), real(radius, "the radius"));
  }
}
