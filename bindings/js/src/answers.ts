// A level's answers, which are the commands' JSON. Only the main fields have types of their own.

import type { Cell } from "./checks.js";
import type { Outcome } from "./options.js";

type More = Record<string, unknown>;

/** As `bungalow route --json`, but the cost of no route is `Infinity`. */
export interface Route extends More {
  outcome: Outcome;
  cost: number;
  path: Cell[];
  reason: string | null;
  portals: { index: number; from: Cell; to: Cell; name: string | null }[];
  keys: { index: number; at: Cell; name: string }[];
  waypoints?: string[];
  maps?: { index: number; name: string }[];
}

/** One thing wrong with a level, as in `bungalow check --json`. */
export interface Finding extends More {
  severity: "error" | "warning";
  code: string;
  message: string;
  at: Cell;
  remedy: string;
  map?: string;
  object?: string;
}

/** As `bungalow playtest --json`. */
export interface Playtest extends More {
  /** Null if the search could not tell. */
  unseen: boolean | null;
  verdict: "unseen" | "watched" | "unreachable" | "unknown";
  summary: string;
  details: string;
  /** The most ticks, up to 250, by which some run can be early or late all the way and go unseen. */
  margin: number | null;
  /** How long the fastest run with that margin takes. */
  safest_ticks: number | null;
  /** How long the fastest unseen run takes. */
  ticks: number | null;
  direct_ticks: number | null;
  blind_share: number;
  chokepoints: Cell[];
  exposure: number[][];
}

/** As `bungalow show --json`. That of a game has only `maps`. */
export interface Overview extends More {
  width?: number;
  height?: number;
  waypoints?: Record<string, Cell>;
  rooms?: { name: string; waypoint: string }[];
  agents?: { name: string; mode: string }[];
  maps?: ({ name: string; width: number; height: number; places: Record<string, Cell> } & More)[];
}

/** As a line of `bungalow sim --json`. */
export interface Frame {
  tick: number;
  agents: { name: string; x: number; y: number; state: string; facing: number; map?: string; keys?: string[] }[];
  events: ({ tick: number; agent: string; event: string } & More)[];
  ending: "won" | "caught" | "shot" | null;
}
