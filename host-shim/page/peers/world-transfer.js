// How a joiner gets the room's world from the owner. The joiner asks for one stretch at a time, so
// that little waits in the owner's queue.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

/** @import { Game, WantWorld, WorldPart } from "./messages.js" */

/** The largest message that every browser sends in one piece. */
const PART_BYTES = 16 * 1024 - 1;
const STRETCH_BYTES = 8 * PART_BYTES;

/** @param {Uint8Array} [world] */
export const hashOf = (world = new Uint8Array(0)) => bytesToHex(sha256(world));

/**
 * @param {Uint8Array} world
 * @param {number} offset
 * @returns {WorldPart[]}
 */
export function partsFrom(world, offset) {
  const parts = [];
  for (let at = offset; at < Math.min(offset + STRETCH_BYTES, world.length); at += PART_BYTES) {
    parts.push({
      type: /** @type {const} */ ("worldPart"),
      bytes: world.subarray(at, at + PART_BYTES),
    });
  }
  return parts;
}

export class WorldDownload {
  receivedBytes = 0;
  #ask;

  /**
   * @param {Game} game
   * @param {(message: WantWorld) => void} ask
   */
  constructor(game, ask) {
    this.game = game;
    this.bytes = new Uint8Array(game.worldBytes);
    this.#ask = ask;
    ask({ type: "wantWorld", offset: 0 });
  }

  /**
   * @param {Uint8Array} part
   * @returns {"partial" | "whole" | "damaged"}
   */
  add(part) {
    const missingBytes = this.bytes.length - this.receivedBytes;
    if (part.length !== Math.min(missingBytes, PART_BYTES)) return "damaged";
    this.bytes.set(part, this.receivedBytes);
    this.receivedBytes += part.length;
    if (part.length === missingBytes) {
      return hashOf(this.bytes) === this.game.worldHash ? "whole" : "damaged";
    }
    if (this.receivedBytes % STRETCH_BYTES === 0) {
      this.#ask({ type: "wantWorld", offset: this.receivedBytes });
    }
    return "partial";
  }
}
