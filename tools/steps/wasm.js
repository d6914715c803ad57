import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { inRoot, targetDir } from "../paths.js";
import { run } from "../run.js";
import { ensureRust, WASM_TARGET } from "../setup/rust.js";

const MAX_MEMORY_BYTES = 64 * 1024 * 1024;
/** A quarter of the linker's default: every player in a page pays for it. */
const STACK_BYTES = 256 * 1024;

/**
 * These keep the module within its size budget: inline only the smallest functions, copy memory
 * with one instruction, and merge the code that branches share. Instructions are priced twenty times
 * higher than usual, which outweighs LLVM's fixed bonus for inlining into an only caller.
 */
const FOR_SIZE = [
  "inline-instr-cost=100",
  "inline-call-penalty=500",
  "inline-threshold=200",
  "inlinehint-threshold=500",
  "inline-max-stacksize=100",
  "max-store-memcpy=1",
  "max-store-memmove=1",
  "max-store-memset=1",
  "enable-gvn-hoist",
  "enable-gvn-sink",
];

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
    flags.push(...FOR_SIZE.map((flag) => `-Cllvm-args=-${flag}`));
    const compiled = await compile("abi", flags);
    const scratch = join(targetDir, "bindgen");
    // Sealing needs the functions' names, and then drops them.
    await bindgen(compiled, scratch, "torchpass", []);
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
    await bindgen(compiled, inRoot("dist/authoring"), "authoring", ["--remove-name-section"]);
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
 * @param {string[]} flags
 */
function bindgen(compiled, folder, name, flags) {
  const output = ["--out-dir", folder, "--out-name", name];
  const strip = [...flags, "--remove-producers-section"];
  return run("wasm-bindgen", [compiled, "--target", "web", ...output, ...strip]);
}
