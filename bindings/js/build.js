// Compiles the two modules into wasm/. Each is packed into a script, so that no bundler or server
// has to know about a .wasm file.

import { execFile } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

const TARGET = "wasm32-unknown-unknown";
const MODULES = ["finder", "levels"];

/** @type {(command: string, ...args: string[]) => Promise<string>} */
async function cargo(command, ...args) {
  const running = promisify(execFile)("cargo", [command, "--locked", ...args]);
  running.child.stderr?.pipe(process.stderr);
  return (await running).stdout;
}

const packages = MODULES.map((name) => `--package=bungalow-wasm-${name}`);
await Promise.all([
  cargo("build", "--profile=wasm", `--target=${TARGET}`, ...packages),
  cargo("build", "--package=bungalow-bindgen"),
]);

/** @type {unknown} */
const metadata = JSON.parse(await cargo("metadata", "--no-deps", "--format-version=1"));
const { target_directory } = /** @type {{ target_directory: string }} */ (metadata);

// Once it is loaded, any failure prints all of its source.
const { gzipAsync } = await import("@gfx/zopfli");
copyFileSync("../../LICENSE", "LICENSE");
rmSync("wasm", { recursive: true, force: true });
for (const name of MODULES) {
  const module = join(target_directory, TARGET, "wasm", `bungalow_wasm_${name}.wasm`);
  await cargo("run", "--quiet", "--package=bungalow-bindgen", module, "wasm", name);
  // Its types name `Symbol.dispose`, which a game's own `lib` may lack.
  const types = readFileSync(`wasm/${name}.d.ts`, "utf8");
  writeFileSync(`wasm/${name}.d.ts`, `/// <reference lib="esnext.disposable" />\n${types}`);
  const packed = Buffer.from(await gzipAsync(readFileSync(`wasm/${name}_bg.wasm`), { numiterations: 1 }));
  writeFileSync(`wasm/${name}_packed.js`, `export default "${packed.toString("base64")}";\n`);
  writeFileSync(`wasm/${name}_packed.d.ts`, "declare const packed: string;\nexport default packed;\n");
}
