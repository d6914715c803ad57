import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { COMMAND, temporaryFolder } from "../helpers.js";

/** @param {string} path From the project's root. */
export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const SOURCE = inProject("tests/fixtures/worlds/source");

/** A folder that is removed after the test, and the command line run inside it. */
export function workspace(t) {
  const folder = temporaryFolder(t);
  const options = { cwd: folder, encoding: "utf8", timeout: 120_000 };
  return {
    path: (...parts) => join(folder, ...parts),
    torchpass: (...args) => spawnSync(process.execPath, [COMMAND, ...args], options),
  };
}

/** A folder's files as a page would have them after a drop. */
export function filesOf(folder, prefix = "") {
  return new Map(
    readdirSync(folder).map((name) => [prefix + name, readFileSync(join(folder, name))]),
  );
}

export function edit(files, path, change) {
  return new Map(files).set(path, Buffer.from(change(files.get(path).toString())));
}
