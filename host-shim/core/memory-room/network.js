// A seeded bad network: decides when, and how many times, a message arrives.

import { wrongArgument } from "../checks.js";

/**
 * @typedef {object} Conditions
 * @property {number} delayMs One way.
 * @property {number} jitterMs Up to this much is added to each message's delay.
 * @property {number} loss From 0 to 1. A lost reliable message is sent again, so it only comes late.
 * @property {number} duplication From 0 to 1; unreliable messages only.
 * @property {number} reordering From 0 to 1: the share of unreliable messages that are held back.
 */

/** The room delivers this often, so delays are rounded up to it. */
export const SLOT_MS = 5;

const MAX_DELAY_MS = 60_000;
const MAX_RESENDS = 8;
const MIN_RESEND_MS = 20;
/** From one to three of the game's ticks, so that the next packet does overtake. */
const HELD_BACK_MS = { least: 55, spread: 100 };

const LIMITS = {
  delayMs: MAX_DELAY_MS,
  jitterMs: MAX_DELAY_MS,
  loss: 1,
  duplication: 1,
  reordering: 1,
};

export class Network {
  #state;
  #values = { delayMs: 0, jitterMs: 0, loss: 0, duplication: 0, reordering: 0 };
  /** The same values, checked as they are set. */
  conditions = new Proxy(this.#values, {
    set(values, name, value) {
      const limit = Object.hasOwn(LIMITS, name) && Reflect.get(LIMITS, name);
      if (!limit)
        throw wrongArgument("a condition", `one of ${Object.keys(LIMITS).join(", ")}`, name);
      if (typeof value !== "number" || !(value >= 0 && value <= limit)) {
        throw wrongArgument(String(name), `a number from 0 to ${limit}`, value);
      }
      return Reflect.set(values, name, value);
    },
  });

  /** @param {number} seed */
  constructor(seed) {
    if (!Number.isInteger(seed)) throw wrongArgument("seed", "an integer", seed);
    this.#state = seed | 0;
  }

  /** The delay of a message that is not lost. */
  delayMs() {
    const { delayMs, jitterMs } = this.#values;
    return jitterMs > 0 ? delayMs + jitterMs * this.#random() : delayMs;
  }

  /** Each loss costs a round trip. */
  reliableDelayMs() {
    const resendMs = Math.max(2 * this.#values.delayMs, MIN_RESEND_MS);
    let resends = 0;
    while (resends < MAX_RESENDS && this.#chance(this.#values.loss)) resends++;
    return this.delayMs() + resends * resendMs;
  }

  unreliableDelayMs() {
    if (!this.#chance(this.#values.reordering)) return this.delayMs();
    return this.delayMs() + HELD_BACK_MS.least + HELD_BACK_MS.spread * this.#random();
  }

  /** How many times an unreliable message arrives. */
  copies() {
    if (this.#chance(this.#values.loss)) return 0;
    return this.#chance(this.#values.duplication) ? 2 : 1;
  }

  /** @param {number} probability */
  #chance(probability) {
    return probability > 0 && this.#random() < probability;
  }

  /** A counter through a 32-bit hash: enough for dice that guard no secret. */
  #random() {
    let bits = (this.#state = (this.#state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }
}

/** @typedef {() => void} Delivery */

/** What is in flight, by the slot in which it arrives. Within a slot, order is kept. */
export class Timetable {
  /** @type {Map<number, Delivery[]>} */
  #slots = new Map();

  /**
   * @param {number} dueMs
   * @param {Delivery} delivery
   */
  add(dueMs, delivery) {
    const slot = Math.ceil(dueMs / SLOT_MS);
    const deliveries = this.#slots.get(slot);
    if (deliveries) deliveries.push(delivery);
    else this.#slots.set(slot, [delivery]);
  }

  /**
   * Answers sent meanwhile wait for the next call, so two peers cannot keep this one going.
   *
   * @param {number} nowMs
   */
  deliverDue(nowMs) {
    if (this.#slots.size === 0) return;
    const due = [...this.#slots].filter(([slot]) => slot * SLOT_MS <= nowMs);
    due.sort(([a], [b]) => a - b);
    for (const [slot] of due) this.#slots.delete(slot);
    for (const [, deliveries] of due) for (const deliver of deliveries) deliver();
  }

  clear() {
    this.#slots.clear();
  }
}
