// A world as the command line names it: sources to compile, or a compiled file. Node only.

import { readFile } from "node:fs/promises";
import { messageOf } from "../core/checks.js";

/**
 * @param {string} path A world folder, a `world.toml`, a Tiled map or a `.tpworld`.
 * @returns {Promise<{ bytes: Uint8Array, warnings: string[], files: string[] }>}
 */
export function worldAt(path) {
  return /\.tpworld$/i.test(path) ? readCompiled(path) : compile(path);
}

/** @param {string} path */
async function compile(path) {
  const { compilePath } = await import("./disk.js");
  const { bytes, report, files } = await compilePath(path);
  return { bytes, warnings: report.warnings, files };
}

/** A trial start lets the module judge the file before any player gets it. @param {string} path */
async function readCompiled(path) {
  const { loadModule, Peer } = await import("../index.js");
  const peer = new Peer(await loadModule());
  try {
    const world = await readFile(path);
    const players = [{ netId: 1, name: "Trial" }];
    peer.start({ behaviour: "dungeon", me: 1, owner: 1, players, world }, 0);
    return { bytes: world, warnings: [], files: [] };
  } catch (cause) {
    throw new Error(`${path}: ${messageOf(cause)}`, { cause });
  }
}
