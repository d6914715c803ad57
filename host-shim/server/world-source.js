// The world that a server gives out: the shipped one, or a creator's, rebuilt on each save.

import { EventEmitter } from "node:events";
import { readFile } from "node:fs/promises";

const SHIPPED_WORLD = new URL("../../dist/worlds/emberdeep.tpworld", import.meta.url);

export class WorldSource extends EventEmitter {
  /** @type {Uint8Array | undefined} */
  bytes;
  /** @type {string | undefined} */
  problem;
  watching = false;

  /** @param {string | undefined} path */
  static async open(path) {
    const source = new WorldSource();
    source.bytes = await (path ? readFile(path) : readFile(SHIPPED_WORLD).catch(() => undefined));
    return source;
  }

  async close() {}
}
