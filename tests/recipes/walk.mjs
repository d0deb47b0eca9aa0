// Prints the recipe's route from every cell to every room. See run.py.
import { readFileSync } from "node:fs";
import { portal, route } from "../../recipes/route.mjs";

const level = JSON.parse(readFileSync(process.argv[2], "utf8")), lines = [];
for (const room of level.rooms)
  for (let y = 0; y < level.height; y++)
    for (let x = 0; x < level.width; x++) {
      const path = route(level, x, y, room.name) ?? [];
      const words = path.map((at, i) => (i && portal(level, path[i - 1], at) ? ">" : "") + at);
      lines.push(["route", ...words].join(" "));
    }
console.log(lines.join("\n"));
