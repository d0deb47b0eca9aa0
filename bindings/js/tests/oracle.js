// A plain search to hold paths to, and seeded chance. The benchmark uses them too.

/** @typedef {[x: number, y: number]} Cell */
/** @typedef {{ diagonals?: "none" | "strict" | "loose" | "any", diagonalCost?: number, pay?: "crossing" | "entering" }} Rules */

/**
 * Gives whole numbers below a limit.
 * @param {number} seed
 * @returns {(limit: number) => number}
 */
export function chance(seed) {
  return (limit) => Math.floor(((seed = (seed * 48271 + 11) % 2147483647) / 2147483647) * limit);
}

/**
 * What one step costs: `Infinity` unless it is legal.
 * @type {(rows: number[][], rules: Rules, x: number, y: number, toX: number, toY: number) => number}
 */
function stepCost(rows, { diagonals = "strict", diagonalCost = Math.SQRT2, pay }, x, y, toX, toY) {
  const entered = rows[toY]?.[toX];
  if (!entered || Math.max(Math.abs(toX - x), Math.abs(toY - y)) !== 1) return Infinity;
  const rate = pay === "entering" ? entered : (rows[y][x] + entered) / 2;
  if (x === toX || y === toY) return rate;
  const open = Math.sign(rows[y][toX]) + Math.sign(rows[toY][x]);
  return open >= { none: 3, strict: 2, loose: 1, any: 0 }[diagonals] ? rate * diagonalCost : Infinity;
}

/** @type {(rows: number[][], rules: Rules, path: number[][]) => number} */
export function pathCost(rows, rules, path) {
  const steps = path.slice(1).map(([x, y], at) => stepCost(rows, rules, path[at][0], path[at][1], x, y));
  return steps.reduce((sum, cost) => sum + cost, path.length ? 0 : Infinity);
}

/**
 * The cost of getting to each cell, by improving on costs until none can be.
 * @type {(rows: number[][], rules: Rules, start: Cell) => number[][]}
 */
export function distances(rows, rules, start) {
  const best = rows.map((row) => row.map(() => Infinity));
  best[start[1]][start[0]] = 0;
  const width = rows[0].length;
  const queue = new Set([start[1] * width + start[0]]);
  for (const index of queue) {
    queue.delete(index);
    const [x, y] = [index % width, Math.floor(index / width)];
    for (let toY = y - 1; toY <= y + 1; toY++) {
      for (let toX = x - 1; toX <= x + 1; toX++) {
        const cost = best[y][x] + stepCost(rows, rules, x, y, toX, toY);
        if (cost < best[toY]?.[toX] - 1e-9) {
          best[toY][toX] = cost;
          queue.add(toY * width + toX);
        }
      }
    }
  }
  return best;
}
