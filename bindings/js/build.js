// Compiles the two modules into wasm/. Each is packed into a script, so that no bundler or server
// has to know about a .wasm file.

import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";
const MODULES = ["finder", "levels"];
// `dev` is far quicker to build, and far slower to run.
const profile = process.env.BUNGALOW_PROFILE ?? "release";

/** @type {(...args: string[]) => string} */
const cargo = (...args) =>
  execFileSync("cargo", args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

const simd = `target.${TARGET}.rustflags=["-Ctarget-feature=+simd128"]`;
const packages = MODULES.map((name) => `--package=bungalow-wasm-${name}`);
cargo("build", "--lib", `--profile=${profile}`, `--target=${TARGET}`, `--config=${simd}`, ...packages);

/** @type {unknown} */
const metadata = JSON.parse(cargo("metadata", "--no-deps", "--format-version=1"));
const { target_directory } = /** @type {{ target_directory: string }} */ (metadata);
const built = join(target_directory, TARGET, profile === "dev" ? "debug" : profile);

rmSync("wasm", { recursive: true, force: true });
for (const name of MODULES) {
  const module = join(built, `bungalow_wasm_${name}.wasm`);
  cargo("run", "--quiet", "--package=bungalow-bindgen", module, "wasm", name);
  const packed = gzipSync(readFileSync(`wasm/${name}_bg.wasm`), { level: 9 }).toString("base64");
  writeFileSync(`wasm/${name}_packed.js`, `export default "${packed}";\n`);
  writeFileSync(`wasm/${name}_packed.d.ts`, "declare const packed: string;\nexport default packed;\n");
}
