// The calls that change no state. Live peers and replayed ones answer them alike.

import { Call } from "./instance.js";

/** @import { Instance } from "./instance.js" */
/** @import { TileChanges, View } from "./view-types.js" */

/** The module hands tiles over in batches; the largest level has fewer chunks than this. */
const MAX_TILE_BATCHES = 8192;

/**
 * @param {Instance} instance
 * @param {number} call
 * @param {number} nowMs
 * @param {number} id
 */
function ask(instance, call, nowMs, id) {
  const result = instance.call(call, nowMs, id, 0);
  if (result < 0) throw new Error(instance.text(result));
  return result;
}

/**
 * @param {Instance} instance
 * @param {number} nowMs
 * @returns {View}
 */
export function readView(instance, nowMs) {
  return JSON.parse(instance.text(ask(instance, Call.view, nowMs, 0)));
}

/**
 * The state's bytes, in place: good until the next call.
 *
 * @param {Instance} instance
 */
export function readState(instance) {
  return instance.output(ask(instance, Call.inspect, 0, 0));
}

/**
 * @param {Instance} instance
 * @param {number} sinceRevision
 * @returns {TileChanges}
 */
export function readTiles(instance, sinceRevision) {
  /** @type {TileChanges | undefined} */
  let changes;
  for (let batches = 0; batches < MAX_TILE_BATCHES; batches++) {
    const result = ask(instance, Call.tiles, 0, changes?.revision ?? sinceRevision);
    const { more, ...batch } = JSON.parse(instance.text(result));
    if (changes && !batch.reset) {
      changes.revision = batch.revision;
      changes.chunks.push(...batch.chunks);
    } else {
      changes = /** @type {TileChanges} */ (batch);
    }
    if (!more) return changes;
  }
  throw new Error("the module's tiles have no end");
}

/**
 * Keeps tile revisions growing when the peer behind them starts again or is wound back, so that a
 * renderer which holds an earlier revision is told to reset.
 */
export class TileRevisions {
  #base = 0;
  #highest = 0;

  restart() {
    this.#base = this.#highest + 1;
  }

  /**
   * @param {number} since
   * @param {(since: number) => TileChanges} read
   * @returns {TileChanges}
   */
  changes(since, read) {
    const stale = this.#base > 0 && since < this.#base;
    const changes = read(stale ? 0 : since - this.#base);
    changes.revision += this.#base;
    if (stale) changes.reset = true;
    this.#highest = Math.max(this.#highest, changes.revision);
    return changes;
  }
}

/**
 * @param {number} revision
 * @returns {TileChanges}
 */
export function noTiles(revision) {
  const size = { width: 0, height: 0, chunkSize: 16 };
  return { revision, reset: false, more: false, level: 0, ...size, chunks: [] };
}
