// The package in Chromium: from a plain page, through a bundler, and with Phaser. `CHROMIUM` may name the browser.

import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import type * as Bungalow from "bungalow";
import type * as Phaser from "phaser";
import { chromium, type Page } from "playwright-core";
import { build } from "vite";
import { afterAll, expect, test, vi } from "vitest";

vi.setConfig({ testTimeout: 120_000, hookTimeout: 120_000 });
const { resolve } = createRequire(import.meta.url);
const PACKAGE = dirname(dirname(resolve("bungalow")));
const onPath = process.env.PATH?.split(delimiter).map((folder) => join(folder, "chromium"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath?.find(existsSync) });
afterAll(() => browser.close());

/** Opens a page as a plain server of a folder would give it. */
async function visit(folder: string, name: string): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 900, height: 760 } });
  page.setDefaultTimeout(0);
  await page.route("**/*", (route) => {
    const path = join(folder, new URL(route.request().url()).pathname);
    const contentType = extname(path) === ".html" ? "text/html" : "text/javascript";
    return existsSync(path) ? route.fulfill({ path, contentType }) : route.abort();
  });
  await page.goto(`http://localhost/${name}`);
  return page;
}

/** Bundles a page with this script, and gives the text that it shows and its gzipped size. */
async function bundled(script: string): Promise<{ text: string | null; bytes: number }> {
  const root = mkdtempSync(join(process.cwd(), "page-"));
  try {
    writeFileSync(join(root, "index.html"), `<output></output><script type="module">${script}</script>`);
    await build({ root, logLevel: "error", build: { rollupOptions: { output: { entryFileNames: "all.js" } } } });
    const page = await visit(join(root, "dist"), "index.html");
    const text = await page.locator("output:not(:empty)").textContent();
    return { text, bytes: gzipSync(readFileSync(join(root, "dist/all.js"))).length };
  } finally {
    rmSync(root, { recursive: true });
  }
}

test("dragging on the demo's page changes the path and the range", async () => {
  const page = await visit(PACKAGE, "demo.html");
  const says = () => page.locator("output:not(:empty)").textContent();
  await says();
  const box = (await page.locator("canvas").boundingBox())!;
  const moveTo = (x: number, y: number) => page.mouse.move(box.x + ((x + 0.5) * box.width) / 32, box.y + ((y + 0.5) * box.height) / 18);
  const drag = async (from: Bungalow.Cell, to: Bungalow.Cell) => {
    await moveTo(...from);
    await page.mouse.down();
    await moveTo(...to);
    await page.mouse.up();
  };
  await page.selectOption("select", "none");
  await page.fill("[name=range]", "2");
  expect(await says()).toBe("The path costs 44.00. Cells in range: 13.");
  await drag([6, 0], [6, 17]);
  expect(await says()).toBe("There is no way to the goal. Cells in range: 9.");
  await drag([27, 9], [2, 9]);
  expect(await says()).toBe("The path costs 3.00. Cells in range: 9.");
});

test("a bundle of the pathfinder runs, and is under 200 KB gzipped", async () => {
  const { text, bytes } = await bundled(`
    import { Pathfinder } from "bungalow";
    document.querySelector("output").append(Pathfinder.fromCosts([[1, 1]]).findPath(0, 0, 1, 0).join(" "));`);
  expect(text).toBe("0,0 1,0");
  expect(bytes).toBeLessThan(200_000);
});

test("a bundle of the levels runs", async () => {
  const { text } = await bundled(`
    import { Level } from "bungalow/levels";
    const level = Level.open("a.map", { files: { "a.map": "A...B" } });
    document.querySelector("output").append(level.route("A", "B").cost);`);
  expect(text).toBe("4");
});

test("a Phaser layer gives its collisions, its costs and its hexagons", async () => {
  const page = await visit(PACKAGE, "demo.html");
  await page.addScriptTag({ path: join(dirname(resolve("phaser/package.json")), "dist/phaser.min.js") });
  await page.evaluate(`import("./dist/index.js").then((it) => { window.bungalow = it; })`);
  const costs = await page.evaluate(async () => {
    const given = window as unknown as { Phaser: typeof Phaser; bungalow: typeof Bungalow };
    const [{ Game, HEADLESS, Tilemaps }, { Pathfinder }] = [given.Phaser, given.bungalow];
    const scene = await new Promise<Phaser.Scene>((made) => {
      new Game({ type: HEADLESS, audio: { noAudio: true }, scene: { create(this: Phaser.Scene) { made(this); } } });
    });
    const map = scene.make.tilemap({ data: [[0, 1, -1], [2, 0, 0]], tileWidth: 8, tileHeight: 8 });
    const layer = map.createLayer(0, map.addTilesetImage("__DEFAULT")!).setCollision(1);
    const finder = Pathfinder.fromPhaserLayer(layer, { 2: 5 });
    const before = [...finder.costs()];
    layer.putTileAt(1, 2, 1);
    finder.update(layer);
    layer.layer.orientation = Tilemaps.Orientation.HEXAGONAL;
    return [before, [...finder.costs()], Pathfinder.fromPhaserLayer(layer.layer).options.cells];
  });
  expect(costs).toEqual([[1, 0, 1, 5, 1, 1], [1, 0, 1, 5, 1, 0], "hex-odd-rows"]);
});
