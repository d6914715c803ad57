import { copyFileSync, existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { availableParallelism, homedir } from "node:os";
import { join } from "node:path";
import { inRoot, targetDir } from "../paths.js";
import { once, run } from "../run.js";
import { ensureBindgen } from "../setup/bindgen.js";
import { ensurePackages } from "../setup/packages.js";
import { ensureRust, WASM_TARGET } from "../setup/rust.js";

const MAX_MEMORY_BYTES = 64 * 1024 * 1024;
/** A quarter of the linker's default: every player in a page pays for it. */
const STACK_BYTES = 256 * 1024;

/**
 * These keep the module within its size budget: inline only the smallest functions, and copy memory
 * with one instruction. Instructions are priced twenty times higher than usual, which outweighs
 * LLVM's fixed bonus for inlining into an only caller.
 */
const FOR_SIZE = [
  "inline-instr-cost=100",
  "inline-call-penalty=500",
  "inline-threshold=400",
  "inlinehint-threshold=500",
  "inline-max-stacksize=200",
  "max-store-memcpy=1",
  "max-store-memmove=1",
  "max-store-memset=1",
];

const crate = ["Cargo.toml", "Cargo.lock", "src", "tools/steps/wasm.js"];
const sealing = ["seal", "small-copies", "function-order"].map((name) => `tools/steps/${name}.js`);

/** @type {import("../incremental.js").BuildStep} */
export const behaviourModule = {
  name: "behaviour",
  title: "Building dist/torchpass.wasm",
  inputs: [...crate, ...sealing],
  outputs: ["dist/torchpass.wasm"],
  async make() {
    const memory = [`--max-memory=${MAX_MEMORY_BYTES}`, `-zstack-size=${STACK_BYTES}`];
    const flags = memory.map((flag) => `-Clink-arg=${flag}`);
    flags.push(...FOR_SIZE.map((flag) => `-Cllvm-args=-${flag}`));
    const [compiled] = await Promise.all([
      compile("abi", flags),
      ensureBindgen(),
      ensurePackages(),
    ]);
    const scratch = join(targetDir, "bindgen");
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
    const [compiled] = await Promise.all([compile("authoring", []), ensureBindgen()]);
    rmSync(inRoot("dist/authoring"), { recursive: true, force: true });
    await bindgen(compiled, inRoot("dist/authoring"), "authoring", ["--remove-name-section"]);
  },
};

/**
 * Cargo runs one build at a time in a folder. With cores to spare, each module has its own and they
 * compile side by side. With two, that would only compile the dependencies twice.
 */
const IS_SIDE_BY_SIDE = availableParallelism() > 2;

/** @type {Promise<unknown>} */
let lastCompile = Promise.resolve();

/**
 * Compiles the crate with one feature, and returns the path of the module.
 * @param {string} feature
 * @param {string[]} flags For rustc, on this crate alone.
 */
function compile(feature, flags) {
  if (IS_SIDE_BY_SIDE) return compileIn(join(targetDir, feature), feature, flags);
  const next = () => compileIn(targetDir, feature, flags);
  const compiled = lastCompile.then(next, next);
  lastCompile = compiled;
  return compiled;
}

/**
 * @param {string} folder
 * @param {string} feature
 * @param {string[]} flags
 */
async function compileIn(folder, feature, flags) {
  await ensureRust();
  const env = { CARGO_ENCODED_RUSTFLAGS: (await anonymousPaths()).join("\x1f") };
  const what = ["--lib", "--crate-type", "cdylib", "--features", feature];
  const how = ["--quiet", "--locked", "--release", "--target", WASM_TARGET, "--target-dir", folder];
  await run("cargo", ["rustc", ...what, ...how, "--", ...flags], { env });
  // Cargo gives both modules one name, and the next may be compiled while this one is in use.
  const copy = join(targetDir, `${feature}.wasm`);
  copyFileSync(join(folder, WASM_TARGET, "release", "torchpass.wasm"), copy);
  return copy;
}

/** Panic messages name source files, and should not name the builder's home folder or registry. */
const anonymousPaths = once(async () => {
  await run("cargo", ["fetch", "--quiet", "--locked", "--target", WASM_TARGET]);
  const sources = join(process.env.CARGO_HOME || join(homedir(), ".cargo"), "registry", "src");
  const registries = existsSync(sources) ? readdirSync(sources) : [];
  return registries.map((name) => `--remap-path-prefix=${join(sources, name)}=crates`);
});

/**
 * @param {string} compiled
 * @param {string} folder
 * @param {string} name
 * @param {string[]} flags
 */
async function bindgen(compiled, folder, name, flags) {
  const output = ["--out-dir", folder, "--out-name", name];
  const strip = [...flags, "--remove-producers-section"];
  await run(await ensureBindgen(), [compiled, "--target", "web", ...output, ...strip]);
}
