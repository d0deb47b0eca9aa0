// The script of demo.html.

import { Pathfinder } from "./dist/index.js";

/** @import { Cell, Diagonals } from "./dist/index.js" */

const [WIDTH, HEIGHT, CELL] = [32, 18, 50];
const [canvas] = document.getElementsByTagName("canvas");
const [output] = document.getElementsByTagName("output");
const [rule] = document.getElementsByTagName("select");
const [range, smooth] = document.getElementsByTagName("input");
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @type {Cell[]} */
const ends = [[5, 9], [27, 9]];
const rows = Array.from({ length: HEIGHT }, (_, y) =>
  Array.from({ length: WIDTH }, (_, x) => !((x === 10 && y > 3) || (x === 21 && y < 14))),
);

/** @type {(x: number, y: number, colour: string) => void} */
function fill(x, y, colour) {
  pen.fillStyle = colour;
  pen.fillRect(x * CELL + 1, y * CELL + 1, CELL - 2, CELL - 2);
}

/** @type {(cell: Cell) => [number, number]} */
const centre = ([x, y]) => [(x + 0.5) * CELL, (y + 0.5) * CELL];

function draw() {
  const finder = Pathfinder.fromCosts(rows, { diagonals: /** @type {Diagonals} */ (rule.value) });
  const inRange = finder.reach(...ends[0], range.valueAsNumber);
  const { path, cost, outcome } = finder.find(...ends[0], [ends[1]], { partial: true, smooth: smooth.checked });
  finder.free();

  pen.reset();
  rows.forEach((row, y) => row.forEach((isFloor, x) => fill(x, y, isFloor ? "#232730" : "#9aa3b5")));
  for (const [x, y, cost] of inRange) fill(x, y, `hsl(212 55% ${42 - (16 * cost) / (range.valueAsNumber || 1)}%)`);
  Object.assign(pen, { lineWidth: 9, lineJoin: "round", lineCap: "round", strokeStyle: "#f2c14e" });
  path.forEach((cell) => pen.lineTo(...centre(cell)));
  pen.stroke();
  ends.forEach((cell, index) => {
    pen.fillStyle = ["#6fd08c", "#f0716b"][index];
    pen.beginPath();
    pen.arc(...centre(cell), 18, 0, 2 * Math.PI);
    pen.fill();
  });
  const way = outcome === "found" ? `The path costs ${cost.toFixed(2)}` : "There is no way to the goal";
  output.textContent = `${way}. Cells in range: ${inRange.length}.`;
}

/** @type {(event: PointerEvent) => Cell} */
function cellAt({ offsetX, offsetY }) {
  /** @type {(share: number, count: number) => number} */
  const along = (share, count) => Math.max(0, Math.min(count - 1, Math.floor(share * count)));
  return [along(offsetX / canvas.clientWidth, WIDTH), along(offsetY / canvas.clientHeight, HEIGHT)];
}

/** @type {(x: number, y: number) => number} */
const endAt = (x, y) => ends.findIndex((end) => end[0] === x && end[1] === y);

canvas.addEventListener("pointerdown", (event) => {
  let last = cellAt(event);
  const [held, paint] = [endAt(...last), !rows[last[1]][last[0]]];
  canvas.setPointerCapture(event.pointerId);
  canvas.onpointermove = (event) => {
    // A quick drag skips cells, so each one on the way is visited.
    const now = cellAt(event);
    const steps = Math.max(1, ...now.map((at, axis) => Math.abs(at - last[axis])));
    for (let step = 1; step <= steps; step++) {
      const [x, y] = last.map((at, axis) => Math.round(at + ((now[axis] - at) * step) / steps));
      if (held >= 0 && rows[y][x]) ends[held] = [x, y];
      if (held < 0 && endAt(x, y) < 0) rows[y][x] = paint;
    }
    last = now;
    draw();
  };
  canvas.onpointermove(event);
});
canvas.onlostpointercapture = () => (canvas.onpointermove = null);
document.oninput = draw;
draw();
