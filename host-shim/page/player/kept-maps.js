// Keeps what a player has explored in the player's own store, beside the saves and in none of them.

import { CHUNK } from "./draw/explored.js";

/** @import { Save, Store } from "../../core/types.js" */
/** @import { Chunk, Entity, Explored } from "./draw/explored.js" */

/** The store has this many places for maps, and the one that was written longest ago gives way. */
const PLACES = 64;
/** A level of 1,024×1,024 that has been seen whole is cut to the chunks that were found last. */
const MAX_CHUNKS = 512;
const MAX_LANDMARKS = 256;
const WRITE_INTERVAL_MS = 2000;
const FORMAT_VERSION = 1;
/** A tile is one hex digit: its floor times this, plus its wall. */
const WALL_CODES = 4;

/**
 * @typedef {object} StoredMap
 * @property {number} version
 * @property {string} key
 * @property {{ x: number, y: number, tiles: string }[]} chunks
 * @property {Entity[]} landmarks
 */

export class KeptMaps {
  #store;
  #explored;
  /** @type {{ key: string, place: string, revision: number } | undefined} */
  #current;
  #wantedKey = "";
  #writtenVersion = -1;
  #nextWriteMs = 0;

  /**
   * @param {Store} store
   * @param {Explored} explored
   */
  constructor(store, explored) {
    this.#store = store;
    this.#explored = explored;
    explored.onLeave = () => {
      this.write();
      this.#current = undefined;
      this.#wantedKey = "";
    };
  }

  /** @param {number} nowMs */
  update(nowMs) {
    const { key } = this.#explored;
    if (key && key !== this.#wantedKey) {
      this.#wantedKey = key;
      // The session reports a store that fails, and without it the map is only drawn afresh.
      this.#recall(key).catch(() => {});
    }
    if (nowMs < this.#nextWriteMs) return;
    this.#nextWriteMs = nowMs + WRITE_INTERVAL_MS;
    if (this.#explored.version !== this.#writtenVersion) this.write();
  }

  /** It reads nothing first, so a closing page can call it. */
  write() {
    const explored = this.#explored;
    const current = this.#current;
    if (current?.key !== explored.key || !current) return;
    this.#writtenVersion = explored.version;
    /** @type {StoredMap} */
    const map = {
      version: FORMAT_VERSION,
      key: current.key,
      chunks: [...explored.chunks.values()].slice(-MAX_CHUNKS).map(packed),
      landmarks: [...explored.landmarks.values()].slice(-MAX_LANDMARKS),
    };
    const bytes = new TextEncoder().encode(JSON.stringify(map));
    this.#store
      .put({ campaign: current.place, revision: ++current.revision, bytes })
      .catch(() => {});
  }

  /** @param {string} key */
  async #recall(key) {
    this.#current = undefined;
    const entries = (await this.#store.list()).filter(({ campaign }) => campaign.endsWith("--map"));
    if (key !== this.#explored.key) return;
    const own = entries.find((entry) => read(entry)?.key === key);
    const map = own && read(own);
    if (map) this.#explored.recall(map.chunks.map(unpacked), map.landmarks);
    const places = Array.from({ length: PLACES }, (_, index) => `${index}--map`);
    const free = places.find((place) => entries.every(({ campaign }) => campaign !== place));
    const entry = own ?? (free ? { campaign: free, revision: 0 } : entries[entries.length - 1]);
    this.#current = { key, place: entry.campaign, revision: entry.revision };
  }
}

/**
 * @param {Save} entry
 * @returns {StoredMap | undefined}
 */
function read({ bytes }) {
  try {
    const map = JSON.parse(new TextDecoder().decode(bytes));
    return map.version === FORMAT_VERSION ? map : undefined;
  } catch {
    return undefined;
  }
}

/** @param {Chunk} chunk */
function packed({ x, y, floor, wall }) {
  const digits = floor.map((code, index) => (code * WALL_CODES + wall[index]).toString(16));
  return { x, y, tiles: digits.join("") };
}

/**
 * @param {StoredMap["chunks"][number]} chunk
 * @returns {Chunk}
 */
function unpacked({ x, y, tiles }) {
  const codes = Array.from(
    { length: CHUNK * CHUNK },
    (_, index) => parseInt(tiles[index], 16) || 0,
  );
  const floor = codes.map((code) => Math.floor(code / WALL_CODES));
  return { x, y, floor, wall: codes.map((code) => code % WALL_CODES) };
}
