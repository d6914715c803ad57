// What one peer has heard from the others at first hand, and the sides that they form.

import { SILENCE_MS } from "./limits.js";

/** @import { Roster, Status } from "./messages.js" */

/**
 * @typedef {object} Neighbour
 * @property {string} id
 * @property {string} name
 * @property {number} heardAtMs
 * @property {number} admittedAtMs When this peer last gave it a place.
 * @property {boolean} [isIdle] It owned this peer's room and ran no game, and still says that it owns one.
 * @property {Status} [status] Its latest.
 * @property {Roster} [roster] The last that it sent as an owner.
 */

/**
 * An owner in earshot, with those who say that they follow it. Its own word for their number is
 * not taken.
 * @typedef {object} Side
 * @property {Roster} roster
 * @property {string[]} followers The owner included.
 * @property {boolean} wasAway
 */

/**
 * @param {Status} status
 * @param {Roster} roster
 */
export const follows = (status, roster) =>
  status.owner === roster.owner && status.epoch === roster.epoch && !status.lost;

export class Neighbours {
  /** @type {Map<string, Neighbour>} */
  #all = new Map();

  /**
   * @param {string} id
   * @param {string} name
   */
  add(id, name) {
    this.#all.set(id, { id, name, heardAtMs: -Infinity, admittedAtMs: -Infinity });
  }

  /** @param {string} id */
  remove(id) {
    this.#all.delete(id);
  }

  /** @param {string} id */
  get(id) {
    return this.#all.get(id);
  }

  ids() {
    return [...this.#all.keys()];
  }

  /**
   * The latest status of each neighbour that has not fallen silent.
   * @param {number} nowMs
   */
  heard(nowMs) {
    /** @type {Map<string, Status>} */
    const statuses = new Map();
    for (const { id, status, heardAtMs } of this.#all.values()) {
      if (status && nowMs - heardAtMs < SILENCE_MS) statuses.set(id, status);
    }
    return statuses;
  }

  /**
   * @param {Map<string, Status>} heard
   * @returns {Side[]} The largest first.
   */
  sides(heard) {
    const sides = [];
    for (const [id, status] of heard) {
      const roster = this.#all.get(id)?.roster;
      if (!roster || !follows(status, roster) || this.#all.get(id)?.isIdle) continue;
      const followers = [...heard].filter(([, other]) => follows(other, roster)).map(([id]) => id);
      sides.push({ roster, followers, wasAway: status.wasAway });
    }
    return sides.sort((a, b) => b.followers.length - a.followers.length);
  }
}
