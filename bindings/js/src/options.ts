// What a `Pathfinder` takes and gives.

import type { Cell } from "./checks.js";

/** When a diagonal step is allowed: never, where no corner is cut, past one corner, or always. */
export type Diagonals = "none" | "strict" | "loose" | "any";

export type Outcome = "found" | "partial" | "unreachable" | "start-blocked" | "goal-blocked";

/** One more step between any two cells, such as stairs. */
export interface Portal {
  from: Readonly<Cell>;
  to: Readonly<Cell>;
  /** 1 unless given. */
  cost?: number;
  oneWay?: boolean;
}

/** The rules of the board, and how the agent moves. */
export interface Options {
  /** Squares unless given. The rows that are named lie half a cell to the right, or the columns half a cell down. */
  cells?: "square" | "hex-odd-rows" | "hex-even-rows" | "hex-odd-columns" | "hex-even-columns";
  /** `"strict"` unless given. */
  diagonals?: Diagonals;
  /** What a diagonal step counts for, from 1 to 2; √2 unless given. */
  diagonalCost?: number;
  /** A step pays the mean of its two cells, or with `"entering"` the second. */
  pay?: "crossing" | "entering";
  /** The agent's width and height in cells. Its position is its top left cell. */
  size?: number;
  /** What each change of direction costs, up to 1,000. */
  turnCost?: number;
  portals?: readonly Portal[];
}

export interface PathOptions {
  /** Go as near as can be to a goal that can't be reached. */
  partial?: boolean;
  /** Give only the corners of a path that cuts across wherever that is clear and no dearer. */
  smooth?: boolean;
  /** Let the path start on a blocked cell, such as the one that the asker stands on. */
  leavingBlocked?: boolean;
}

export interface FieldOptions {
  /** Values above this are left out. */
  limit?: number;
  /** Count the costs from the sources, and not to them. */
  away?: boolean;
  /** Lead to safety instead. 1.2 is usual; the higher, the more a far refuge is worth. */
  flee?: number;
}

/** A cell, with the value that a field starts from there; 0 unless given. */
export type Source = readonly [x: number, y: number, value?: number];

export interface Found {
  /** Both ends included; empty if there is none. */
  path: Cell[];
  /** What its steps and turns cost, before any smoothing; `Infinity` if there is no path. */
  cost: number;
  outcome: Outcome;
}
