// Compiles a world from the disk. Node only.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { getSystemErrorMap } from "node:util";

import { messageOf } from "../core/checks.js";
import { compileFrom, WorldError } from "../core/authoring/compile.js";

/** The errors that mean there is no such file. */
const ABSENT = new Set(["ENOENT", "ENOTDIR", "ENAMETOOLONG", "ERR_INVALID_ARG_VALUE"]);

/**
 * Compiles a world folder, a `world.toml` or a Tiled map. References are followed wherever they
 * lead, since maps often share tilesets from a folder beside their own.
 *
 * `files` holds the absolute path of each file that was read, or looked for and missing: a change
 * to any of them calls for a new build. A `WorldError` from here has the same `files`.
 *
 * @param {string} path
 * @returns {Promise<{ bytes: Uint8Array, report: import("../core/authoring/compile.js").Report, files: string[] }>}
 */
export async function compilePath(path) {
  /** @type {Set<string>} */
  const files = new Set();
  try {
    return { ...(await compileFrom(diskFiles(files), path)), files: [...files] };
  } catch (error) {
    throw error instanceof WorldError ? Object.assign(error, { files: [...files] }) : error;
  }
}

/**
 * The disk, as the compiler reads it.
 *
 * @param {Set<string>} [files] Gains the absolute path of each file that is asked for.
 * @returns {import("../core/authoring/compile.js").Files}
 */
export function diskFiles(files = new Set()) {
  /** @type {import("../core/authoring/compile.js").Files["read"]} */
  const read = (file, maxBytes) => {
    try {
      return readFile(resolve(file), maxBytes, files);
    } catch (error) {
      if (ABSENT.has(Object(error).code)) return undefined;
      throw reasonFor(error);
    }
  };
  return { read, list };
}

/**
 * The system's words for a failure, without its code and the name of the call.
 *
 * @param {unknown} error
 */
export function reasonFor(error) {
  return getSystemErrorMap().get(Object(error).errno)?.[1] ?? messageOf(error);
}

/**
 * @param {string} path
 * @param {number} maxBytes
 * @param {Set<string>} files
 */
function readFile(path, maxBytes, files) {
  files.add(path);
  const stats = statSync(path);
  if (stats.isDirectory()) {
    files.delete(path);
    return undefined;
  }
  // A pipe or a device could block the build, or feed it for ever.
  if (!stats.isFile()) throw new Error("it is not a regular file");
  if (stats.size >= maxBytes) {
    throw new Error(`it is too large; the limit is ${Math.floor(maxBytes / 2 ** 20)} MiB`);
  }
  return readFileSync(path);
}

/** @param {string} folder */
function list(folder) {
  return readdirSync(resolve(folder), { withFileTypes: true }).map((entry) => {
    const linked = entry.isSymbolicLink() && isFolder(join(folder, entry.name));
    return entry.isDirectory() || linked ? `${entry.name}/` : entry.name;
  });
}

/** @param {string} path */
function isFolder(path) {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
