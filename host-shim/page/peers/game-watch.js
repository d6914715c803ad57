// Notices an owner whose page answers but runs no game: this peer's game ticks, and the owner's
// sends it nothing.

import { IDLE_OWNER_MS, SILENCE_MS } from "./limits.js";

export class GameWatch {
  #tickedAtMs = -Infinity;
  /** @type {string | undefined} */
  #owner;
  #unansweredSinceMs = 0;

  /**
   * This peer's game has ticked. While it did not, the owner's had nothing to answer.
   * @param {number} nowMs
   */
  ticked(nowMs) {
    if (nowMs - this.#tickedAtMs > SILENCE_MS) this.restart();
    this.#tickedAtMs = nowMs;
  }

  /**
   * A game packet has come from `id`.
   * @param {string} id
   * @param {number} nowMs
   */
  heard(id, nowMs) {
    if (id === this.#owner) this.#unansweredSinceMs = nowMs;
  }

  /** The wait begins again at the next call of `isIdle`. */
  restart() {
    this.#owner = undefined;
  }

  /**
   * Watches `owner` from now on, and tells whether its game has been silent for too long.
   * @param {string} owner
   * @param {number} nowMs
   */
  isIdle(owner, nowMs) {
    if (owner !== this.#owner) {
      this.#owner = owner;
      this.#unansweredSinceMs = nowMs;
    }
    return this.#tickedAtMs - this.#unansweredSinceMs >= IDLE_OWNER_MS;
  }
}
