// A distance field, as plain arrays.

import { whole, type Cell } from "./checks.js";

/** A Dijkstra map of the grid as it was when `Pathfinder.field` made this. */
export class Field {
  constructor(
    readonly width: number,
    /** Each cell's value, at `y * width + x`; `Infinity` where no source is reached. */
    readonly distances: Float64Array,
    /** For each cell, the index of the next one downhill, or its own if none is. */
    readonly steps: Uint32Array,
  ) {}

  /** A cell's value. */
  distance(x: number, y: number): number {
    return this.distances[this.#index(x, y)];
  }

  /** The next cell downhill, or the same cell if none is. */
  step(x: number, y: number): Cell {
    return this.#cell(this.steps[this.#index(x, y)]);
  }

  /** The way downhill from a cell, with both ends. It is empty where the field has no value. */
  path(x: number, y: number): Cell[] {
    const path: Cell[] = this.distance(x, y) < Infinity ? [[x, y]] : [];
    for (let at = this.#index(x, y); this.steps[at] !== at; at = this.steps[at]) path.push(this.#cell(this.steps[at]));
    return path;
  }

  #index(x: number, y: number): number {
    const [width, height] = [this.width, this.distances.length / this.width];
    if (whole(x) >= 0 && x < width && whole(y) >= 0 && y < height) return y * width + x;
    throw new RangeError(`${x},${y} is outside the grid of ${width}x${height} cells`);
  }

  #cell(index: number): Cell {
    return [index % this.width, Math.floor(index / this.width)];
  }
}
