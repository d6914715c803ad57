// The seats of one room, from the request for one until its socket has gone. They are limited for
// each user and each address, so that one visitor cannot take them all.

import { isOwnAddress } from "./addresses.js";
import * as limits from "./limits.js";

/** @typedef {{ name: string, userId: string, address: string, replaces?: string, reclaim?: boolean }} Visitor */

/**
 * @typedef {object} Seat
 * @property {Visitor} visitor
 * @property {Promise<object>} reservation The answer to the request for it.
 * @property {number} untilPulse When it lapses. A seat with a socket does not.
 * @property {import("@colyseus/core").Client} [client]
 * @property {import("./relay.js").Member} [member]
 */

export class Seats {
  /** By session id, oldest first. @type {Map<string, Seat>} */
  #seats = new Map();
  /** By userId: those who dropped, and for whom the room holds a place. @type {Map<string, { address: string, untilPulse: number }>} */
  #held = new Map();
  #pulses = 0;

  /** @param {string} sessionId */
  get(sessionId) {
    return this.#seats.get(sessionId);
  }

  /**
   * Whether this visitor would be one user too many from its address.
   * @param {Visitor} visitor
   */
  isCrowded({ userId, address }) {
    const users = new Set([userId]);
    for (const { visitor } of this.#seats.values()) {
      if (visitor.address === address) users.add(visitor.userId);
    }
    for (const [id, held] of this.#held) if (held.address === address) users.add(id);
    return !isOwnAddress(address) && users.size > limits.MAX_USERS_PER_ADDRESS;
  }

  /**
   * If this user has all the seats that it may, the one to use again or give up: the latest that
   * has no socket, or else the oldest.
   * @param {string} userId
   */
  spare(userId) {
    const own = [...this.#seats.values()].filter((seat) => seat.visitor.userId === userId);
    if (own.length < limits.MAX_SEATS_PER_USER) return undefined;
    return own.findLast((seat) => !seat.client) ?? own[0];
  }

  /**
   * @param {string} sessionId
   * @param {Visitor} visitor
   * @param {Promise<object>} reservation
   */
  add(sessionId, visitor, reservation) {
    const untilPulse = this.#pulses + limits.RESERVATION_PULSES;
    this.#seats.set(sessionId, { visitor, reservation, untilPulse });
  }

  /**
   * @param {string} sessionId
   * @param {{ holdPlace: boolean }} options
   */
  remove(sessionId, { holdPlace }) {
    const seat = this.#seats.get(sessionId);
    this.#seats.delete(sessionId);
    if (!seat?.member) return;
    const { userId, address } = seat.visitor;
    const untilPulse = this.#pulses + limits.HELD_PLACE_PULSES;
    if (holdPlace) this.#held.set(userId, { address, untilPulse });
    else this.#held.delete(userId);
  }

  pulse() {
    this.#pulses += 1;
    for (const [sessionId, { client, untilPulse }] of this.#seats) {
      if (!client && untilPulse < this.#pulses) this.#seats.delete(sessionId);
    }
    for (const [userId, { untilPulse }] of this.#held) {
      if (untilPulse < this.#pulses) this.#held.delete(userId);
    }
  }
}
