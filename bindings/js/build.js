// Compiles the two modules into wasm/. Each is packed into a script, so that no bundler or server
// has to know about a .wasm file.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";
const MODULES = ["finder", "levels"];

/** @type {(...args: string[]) => string} */
const cargo = (...args) =>
  execFileSync("cargo", args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

const simd = `target.${TARGET}.rustflags=["-Ctarget-feature=+simd128"]`;
const packages = MODULES.map((name) => `--package=bungalow-wasm-${name}`);
cargo("build", "--locked", "--release", `--target=${TARGET}`, `--config=${simd}`, ...packages);

/** @type {unknown} */
const metadata = JSON.parse(cargo("metadata", "--no-deps", "--format-version=1"));
const { target_directory } = /** @type {{ target_directory: string }} */ (metadata);
const built = join(target_directory, TARGET, "release");

copyFileSync("../../LICENSE", "LICENSE");
rmSync("wasm", { recursive: true, force: true });
for (const name of MODULES) {
  const module = join(built, `bungalow_wasm_${name}.wasm`);
  cargo("run", "--locked", "--quiet", "--package=bungalow-bindgen", module, "wasm", name);
  const packed = gzipSync(readFileSync(`wasm/${name}_bg.wasm`), { level: 9 }).toString("base64");
  writeFileSync(`wasm/${name}_packed.js`, `export default "${packed}";\n`);
  writeFileSync(`wasm/${name}_packed.d.ts`, "declare const packed: string;\nexport default packed;\n");
}
