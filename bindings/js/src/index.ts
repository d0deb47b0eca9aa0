// The entry point `bungalow`: paths, ranges, fields and sight on a game's own tiles.

export { Field } from "./field.js";
export { Pathfinder } from "./pathfinder.js";
export type { Cell } from "./checks.js";
export type { PhaserLayer, Rows, TileCosts } from "./costs.js";
export type * from "./options.js";
