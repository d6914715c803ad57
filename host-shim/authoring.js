// `torchpass/authoring`: the world compiler, in Node and in browsers.

import { compileFrom } from "./core/authoring/compile.js";
import { memoryFiles } from "./core/authoring/memory-files.js";
import { authoringModule } from "./core/authoring/module.js";
import { wrongArgument } from "./core/checks.js";

export { worldArt } from "./core/art/simple.js";
export { WorldError } from "./core/authoring/compile.js";

/** @typedef {import("./core/authoring/compile.js").Problem} Problem */
/** @typedef {import("./core/authoring/compile.js").Report} Report */
/** @typedef {import("./core/art/simple.js").WorldArt} WorldArt */
/** @typedef {import("./core/art/simple.js").LevelArt} LevelArt */
/** @typedef {import("./core/art/simple.js").TilesetArt} TilesetArt */

/**
 * Says where `torchpass/authoring.wasm` is, for a bundler that does not follow the package's own
 * reference to it. Call it before `compileWorld` or `loadInspector`.
 *
 * @param {string | URL | BufferSource | Uint8Array | Response} source As for `loadModule`.
 * @returns {Promise<void>}
 */
export async function loadCompiler(source) {
  await authoringModule(source);
}

/**
 * Compiles a world. Throws a `WorldError` that lists every error in the files.
 *
 * @param {Map<string, Uint8Array>} files Contents by path.
 * @param {string} [entry] A folder, a TOML file or a map among them. Default: the `world.toml`, or
 *   else the only map, that is nearest the top.
 * @returns {Promise<{ bytes: Uint8Array, report: Report }>}
 */
export async function compileWorld(files, entry = "") {
  if (typeof entry !== "string") throw wrongArgument("entry", "a path", entry);
  return compileFrom(memoryFiles(files), entry);
}
