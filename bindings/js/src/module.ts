// A loaded module's finders, and its memory, by which costs go in and paths come out.

import type * as wasm from "../wasm/finder.js";
import { cell, only, real, whole } from "./checks.js";
import type { Costs } from "./costs.js";
import type { Options, Portal } from "./options.js";

const OPTIONS = ["cells", "diagonals", "diagonalCost", "pay", "size", "turnCost", "portals"];

interface Exports<Finder> {
  buffer: typeof wasm.buffer;
  Finder: new (...all: ConstructorParameters<typeof wasm.Finder>) => Finder;
}

export class Module<Finder> {
  #numbers = new Float64Array(0);

  constructor(
    private readonly exports: Exports<Finder>,
    private readonly memory: WebAssembly.Memory,
  ) {}

  /** All of the memory. A view is emptied whenever that grows. */
  get numbers(): Float64Array {
    if (this.#numbers.length === 0) this.#numbers = new Float64Array(this.memory.buffer);
    return this.#numbers;
  }

  /** Puts costs where the module will look for them. */
  write(costs: Costs): void {
    const address = this.exports.buffer(costs.width, costs.height);
    costs.write(this.numbers, address >>> 3);
  }

  finder(costs: Costs, options: Options): Finder {
    only(options, OPTIONS);
    const { cells, diagonals, diagonalCost, pay, size = 1, turnCost = 0, portals } = options;
    const flatPortals = portals && Float64Array.from(portals.flatMap(flatPortal));
    this.write(costs);
    return new this.exports.Finder(
      costs.width,
      costs.height,
      name(cells),
      name(diagonals),
      diagonalCost,
      name(pay),
      whole(size, "size"),
      turnCost,
      flatPortals,
    );
  }
}

/** Anything else, such as `diagonals: true`, is then refused as an unknown name. */
function name(given: string | undefined): string | undefined {
  return given === undefined ? given : String(given);
}

function flatPortal(portal: Portal): number[] {
  only(portal, ["from", "to", "cost", "oneWay"]);
  return [...cell(portal.from), ...cell(portal.to), real(portal.cost ?? 1, "a cost"), portal.oneWay ? 1 : 0];
}
