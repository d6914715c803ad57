/**
 * @import { Session } from "torchpass"
 * @import { Bench } from "./bench/index.js"
 * @import { Seat } from "./bench/seat.js"
 *
 * @typedef {object} Sample The second that has just passed.
 * @property {number} uploadBytes What the owner sent, counting each recipient.
 * @property {number} guestBytes What reached a guest, on average.
 * @property {number} corrections To the watched players' predictions.
 * @property {number} largestPacketBytes
 * @property {number} realMs How long that second took.
 */

const SLICES_A_SECOND = 4;
export const HISTORY_S = 30;
export const HISTORY_SAMPLES = HISTORY_S * SLICES_A_SECOND;

/** @returns {Sample} */
const nothing = () => ({
  uploadBytes: 0,
  guestBytes: 0,
  corrections: 0,
  largestPacketBytes: 0,
  realMs: 0,
});

/** Measures the room over a sliding second of game time. */
export class Traffic {
  #bench;
  #watched;
  #slice = nothing();
  #sliceBeganAtMs = performance.now();
  /** @type {Sample[]} */
  #slices = [];
  /** @type {WeakMap<Session, number>} */
  #correctionsSeen = new WeakMap();
  /**
   * Oldest first.
   * @type {Sample[]}
   */
  history = [];

  /**
   * @param {Bench} bench
   * @param {() => Seat[]} watched
   */
  constructor(bench, watched) {
    this.#bench = bench;
    this.#watched = watched;
    const { room, clock } = bench;
    room.tap(({ from, to, bytes, dropped }) => {
      const slice = this.#slice;
      if (from === room.owner) slice.uploadBytes += bytes.length;
      if (to !== room.owner && !dropped) slice.guestBytes += bytes.length;
      slice.largestPacketBytes = Math.max(slice.largestPacketBytes, bytes.length);
    });
    clock.every(1000 / SLICES_A_SECOND, () => this.#endSlice());
  }

  #endSlice() {
    const slice = this.#slice;
    slice.guestBytes /= Math.max(1, this.#bench.present.length - 1);
    slice.corrections = this.#newCorrections();
    slice.realMs = performance.now() - this.#sliceBeganAtMs;
    this.#sliceBeganAtMs += slice.realMs;
    this.#slice = nothing();
    this.#slices = [...this.#slices, slice].slice(-SLICES_A_SECOND);
    this.history = [...this.history, this.#slices.reduce(merge)].slice(-HISTORY_SAMPLES);
  }

  /** A player that has only now been given a pane is counted from here on. */
  #newCorrections() {
    const earlier = this.#correctionsSeen;
    this.#correctionsSeen = new WeakMap();
    let count = 0;
    for (const { session } of this.#watched()) {
      const total = session?.view().stats?.corrections;
      if (!session || total === undefined) continue;
      count += Math.max(0, total - (earlier.get(session) ?? total));
      this.#correctionsSeen.set(session, total);
    }
    return count;
  }
}

/**
 * @param {Sample} one
 * @param {Sample} other
 * @returns {Sample}
 */
function merge(one, other) {
  return {
    uploadBytes: one.uploadBytes + other.uploadBytes,
    guestBytes: one.guestBytes + other.guestBytes,
    corrections: one.corrections + other.corrections,
    largestPacketBytes: Math.max(one.largestPacketBytes, other.largestPacketBytes),
    realMs: one.realMs + other.realMs,
  };
}
