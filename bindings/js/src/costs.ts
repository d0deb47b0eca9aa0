// The forms that games keep their tiles in, and how each is written out as costs.

import type { Options } from "./options.js";

/** `rows[y][x]`. A row may be a typed array. */
export type Rows<T = number> = readonly ArrayLike<T>[];

/** The cost of each tile id. */
export type TileCosts = Readonly<Record<number | string, number>> | ReadonlyMap<number | string, number>;

interface PhaserTile {
  index: number;
  collides: boolean;
}

interface PhaserLayerData {
  data: Rows<PhaserTile | null>;
  orientation?: unknown;
  staggerAxis?: string;
  staggerIndex?: string;
}

/** A `TilemapLayer`, or its `LayerData`. */
export type PhaserLayer = PhaserLayerData | { layer: PhaserLayerData };

/** A grid's costs, which are written straight into the module's memory. */
export interface Costs {
  width: number;
  height: number;
  write(memory: Float64Array, start: number): void;
}

type WriteRow<T> = (row: ArrayLike<T>, memory: Float64Array, start: number) => void;

function ofRows<T>(rows: Rows<T>, writeRow: WriteRow<T>): Costs {
  const width = rows?.[0]?.length;
  if (typeof width !== "number") throw new TypeError("a grid is an array of rows, each an array");
  const write = (memory: Float64Array, start: number) => {
    for (let y = 0; y < rows.length; y++) {
      const length = rows[y]?.length;
      if (length !== width) throw new RangeError(`row ${y} has ${length} cells, and the first has ${width}`);
      writeRow(rows[y], memory, start + y * width);
    }
  };
  return { width, height: rows.length, write };
}

export function ofCosts(rows: Rows<number | boolean>): Costs {
  return ofRows(rows, (row, memory, start) => memory.set(row as ArrayLike<number>, start));
}

export function ofFlatCosts(costs: ArrayLike<number>, width: number): Costs {
  const height = costs.length / width;
  if (!Number.isInteger(height)) throw new RangeError(`${costs.length} costs are no whole rows of ${width}`);
  return { width, height, write: (memory, start) => memory.set(costs, start) };
}

export function ofMatrix(rows: Rows<number | boolean | null>): Costs {
  return ofRows(rows, (row, memory, start) => {
    // NaN, or a hole in a row, is passed on, to be refused as a cost.
    for (let x = 0; x < row.length; x++) memory[start + x] = row[x] ? 0 : 1 + Number(row[x]);
  });
}

/** Looks an id up as a number or as text alike, since an object's keys are always text. */
function lookUp(costs: TileCosts): (id: number | string) => number | undefined {
  const entries = costs instanceof Map ? [...costs] : Object.entries(costs);
  const table = Object.assign(Object.create(null), Object.fromEntries(entries)) as Record<string, number>;
  return (id) => table[id];
}

export function ofTiles(rows: Rows<number | string>, costs: TileCosts): Costs {
  const costOf = lookUp(costs);
  return ofRows(rows, (row, memory, start) => {
    for (let x = 0; x < row.length; x++) memory[start + x] = costOf(row[x]) ?? 0;
  });
}

/** A layer's costs, and the shape of its cells. */
export function ofPhaserLayer(given: PhaserLayer, costs: TileCosts): [Costs, Options["cells"]] {
  const [STAGGERED, HEXAGONAL] = [2, 3];
  const { data, orientation, staggerAxis, staggerIndex } = "layer" in given ? given.layer : given;
  if (orientation === STAGGERED) throw new RangeError("a staggered layer is neither squares nor hexagons");
  const costOf = lookUp(costs);
  const grid = ofRows(data, (row, memory, start) => {
    for (let x = 0; x < row.length; x++) {
      memory[start + x] = row[x]?.collides ? 0 : (costOf(row[x]?.index ?? -1) ?? 1);
    }
  });
  const [which, lines] = [staggerIndex === "even" ? "even" : "odd", staggerAxis === "x" ? "columns" : "rows"] as const;
  return [grid, orientation === HEXAGONAL ? `hex-${which}-${lines}` : undefined];
}
