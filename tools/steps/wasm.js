import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { inRoot, targetDir } from "../paths.js";
import { run } from "../run.js";
import { ensureRust, WASM_TARGET } from "../setup/rust.js";

const MAX_MEMORY_BYTES = 64 * 1024 * 1024;
/** A quarter of the linker's default: every player in a page pays for it. */
const STACK_BYTES = 256 * 1024;

/** Inlining only the smallest functions trades some of the module's speed for its size. */
const INLINING = ["inline-threshold=25", "inlinehint-threshold=25"];

const crate = ["Cargo.toml", "Cargo.lock", "src", "tools/steps/wasm.js"];

/** @type {import("../incremental.js").BuildStep} */
export const behaviourModule = {
  name: "behaviour",
  title: "Building dist/torchpass.wasm",
  inputs: [...crate, "tools/steps/seal.js"],
  outputs: ["dist/torchpass.wasm"],
  async make() {
    const memory = [`--max-memory=${MAX_MEMORY_BYTES}`, `-zstack-size=${STACK_BYTES}`];
    const flags = memory.map((flag) => `-Clink-arg=${flag}`);
    flags.push(...INLINING.map((flag) => `-Cllvm-args=-${flag}`));
    const compiled = await compile("abi", flags);
    const scratch = join(targetDir, "bindgen");
    await bindgen(compiled, scratch, "torchpass");
    mkdirSync(inRoot("dist"), { recursive: true });
    const files = [join(scratch, "torchpass_bg.wasm"), inRoot("dist/torchpass.wasm")];
    await run(process.execPath, [inRoot("tools/steps/seal.js"), ...files]);
  },
};

/** @type {import("../incremental.js").BuildStep} */
export const authoringModule = {
  name: "authoring",
  title: "Building dist/authoring",
  inputs: crate,
  outputs: ["dist/authoring"],
  async make() {
    const compiled = await compile("authoring", []);
    rmSync(inRoot("dist/authoring"), { recursive: true, force: true });
    await bindgen(compiled, inRoot("dist/authoring"), "authoring");
  },
};

/**
 * @param {string} feature
 * @param {string[]} flags For rustc, on this crate alone.
 */
async function compile(feature, flags) {
  await ensureRust();
  const env = { CARGO_ENCODED_RUSTFLAGS: (await anonymousPaths()).join("\x1f") };
  const what = ["--lib", "--crate-type", "cdylib", "--features", feature];
  const how = ["--locked", "--release", "--target", WASM_TARGET];
  await run("cargo", ["rustc", ...what, ...how, "--", ...flags], { env });
  return join(targetDir, WASM_TARGET, "release", "torchpass.wasm");
}

/** Panic messages name source files, and should not name the builder's home folder or registry. */
async function anonymousPaths() {
  await run("cargo", ["fetch", "--locked", "--target", WASM_TARGET]);
  const sources = join(process.env.CARGO_HOME || join(homedir(), ".cargo"), "registry", "src");
  const registries = existsSync(sources) ? readdirSync(sources) : [];
  return registries.map((name) => `--remap-path-prefix=${join(sources, name)}=crates`);
}

/**
 * @param {string} compiled
 * @param {string} folder
 * @param {string} name
 */
function bindgen(compiled, folder, name) {
  const output = ["--out-dir", folder, "--out-name", name];
  const strip = ["--remove-name-section", "--remove-producers-section"];
  return run("wasm-bindgen", [compiled, "--target", "web", ...output, ...strip]);
}
