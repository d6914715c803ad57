// Writes a folder again and again without touching what someone else put there. A record in the
// folder lists each file that was written with its hash, so that an edited one is not ours either.

import { createHash } from "node:crypto";
import { lstat, readFile, rm } from "node:fs/promises";
import { join } from "node:path";

import { reasonFor } from "../node/disk.js";
import { replaceFile } from "./replace-file.js";

const RECORD = ".torchpass-export.json";
const RECORD_VERSION = 1;

/** A name with no way out of the folder. */
const PLAIN_NAME = /^\w[\w.-]*$/;

/** @typedef {[name: string, sha256: string]} Entry */

/**
 * Writes `files` in order, and removes those of an earlier call that are no longer wanted. If any
 * would replace a file that is not ours, nothing is written.
 * @param {string} folder
 * @param {Map<string, Uint8Array>} files By name.
 */
export async function writeOwnFiles(folder, files) {
  const recorded = await readRecord(folder);
  /** @type {Entry[]} */
  const ours = [];
  for (const [name, hash] of recorded) {
    if ((await hashAt(join(folder, name))) === hash) ours.push([name, hash]);
  }
  for (const name of files.keys()) {
    const path = join(folder, name);
    if (ours.some(([own]) => own === name) || !(await statsOf(path))) continue;
    const wasOurs = recorded.some(([own]) => own === name);
    const why = wasOurs ? "has been changed since it was exported" : "was not written by an export";
    throw new Error(`${path} ${why}, so nothing was written; move it, or choose another folder`);
  }

  /** @type {Entry[]} */
  const next = [...files].map(([name, bytes]) => [name, hashOf(bytes)]);
  try {
    // While both are listed, an export that is cut short can be run again.
    await writeRecord(folder, [...ours, ...next]);
    for (const [name, bytes] of files) await replaceFile(join(folder, name), bytes);
    for (const [name] of ours) if (!files.has(name)) await rm(join(folder, name), { force: true });
    await writeRecord(folder, next);
  } catch (cause) {
    throw new Error(`cannot write to ${folder}: ${reasonFor(cause)}`, { cause });
  }
}

/** @param {Uint8Array} bytes */
const hashOf = (bytes) => createHash("sha256").update(bytes).digest("hex");

/** @param {string} path */
const statsOf = (path) => lstat(path).catch(() => undefined);

/** @param {string} path A link has no hash, since an export writes none. */
async function hashAt(path) {
  return (await statsOf(path))?.isFile() ? hashOf(await readFile(path)) : undefined;
}

/**
 * @param {string} folder
 * @returns {Promise<Entry[]>}
 */
async function readRecord(folder) {
  const path = join(folder, RECORD);
  const stats = await statsOf(path);
  if (!stats) return [];
  try {
    if (!stats.isFile()) throw new Error("it is not a regular file");
    /** @type {{ version: number, files: Entry[] }} */
    const { version, files } = JSON.parse(await readFile(path, "utf8"));
    if (version !== RECORD_VERSION) throw new Error("it is from another version");
    if (!files.every(([name]) => PLAIN_NAME.test(name))) throw new Error("it names other places");
    return files;
  } catch (cause) {
    const problem = `${path} is not the record of an export (${reasonFor(cause)})`;
    throw new Error(`${problem}, so nothing was written; choose another folder`, { cause });
  }
}

/**
 * @param {string} folder
 * @param {Entry[]} files
 */
function writeRecord(folder, files) {
  const text = JSON.stringify({ version: RECORD_VERSION, files });
  return replaceFile(join(folder, RECORD), Buffer.from(`${text}\n`));
}
