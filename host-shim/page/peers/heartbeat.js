// When a peer tells the others where it stands: at once when it has news, and otherwise at intervals.

import { HEARTBEAT_MS } from "./limits.js";

/** @import { Status } from "./messages.js" */

export class Heartbeat {
  #sequence = 0;
  #sentAtMs = -Infinity;
  #sentText = "";

  /** Makes the next status due at once. */
  hasten() {
    this.#sentAtMs = -Infinity;
  }

  /**
   * The status to send now, if one is due.
   * @param {Omit<Status, "type" | "sequence">} news
   * @param {number} nowMs
   * @returns {Status | undefined}
   */
  next(news, nowMs) {
    const text = JSON.stringify(news);
    if (text === this.#sentText && nowMs - this.#sentAtMs < HEARTBEAT_MS) return undefined;
    this.#sentText = text;
    this.#sentAtMs = nowMs;
    return { type: "status", sequence: ++this.#sequence, ...news };
  }
}
