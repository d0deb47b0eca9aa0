// Refuses what WebAssembly would round or ignore without a word.

/** A column and a row, from 0 at the top left. */
export type Cell = [x: number, y: number];

export function whole(number: number, name = "a coordinate"): number {
  if ((number | 0) === number) return number;
  if (Number.isInteger(number)) throw new RangeError(`${name} of ${number} is out of range`);
  throw new TypeError(`${name} must be a whole number, and not ${String(number)}`);
}

/** A seed or a number of ticks, as Rust takes it. */
export function count(number: number, name: string): bigint {
  if (Number.isSafeInteger(number) && number >= 0) return BigInt(number);
  throw new RangeError(`${name} must be a whole number from 0, and not ${String(number)}`);
}

export function real(number: number, name: string): number {
  if (typeof number === "number") return number;
  throw new TypeError(`${name} must be a number, and not ${String(number)}`);
}

export function cell(given: Readonly<Cell>): Cell {
  if (given?.length !== 2) throw new TypeError(`a cell is [x, y], and not ${JSON.stringify(given)}`);
  return [whole(given[0]), whole(given[1])];
}

export function flatCells(cells: Iterable<Readonly<Cell>>): Int32Array {
  return Int32Array.from(Array.from(cells, cell).flat());
}

/** Refuses options that are not known, which are mostly misspelt. */
export function only(options: object, known: readonly string[]): void {
  for (const name in options) {
    if (!known.includes(name)) throw new TypeError(`there is no option \`${name}\`; there are ${known.join(", ")}`);
  }
}

/** Holds memory in a module. That is freed some time after the object is garbage, or at once by `free`. */
export abstract class Handle<Native extends { free(): void }> {
  #native: Native | undefined;

  protected constructor(native: Native) {
    this.#native = native;
  }

  protected get native(): Native {
    if (this.#native) return this.#native;
    throw new TypeError(`this ${this.constructor.name} has been freed`);
  }

  /** Gives its memory back now. Any later use throws. */
  free(): void {
    this.#native?.free();
    this.#native = undefined;
  }
}
