// The password of a dedicated server, which each request for a seat must bring.

import { createHash, timingSafeEqual } from "node:crypto";
import { RoomError } from "../core/rooms/protocol.js";
import * as limits from "./limits.js";

/** Keyboards spell some letters in two ways, and a pasted password brings spaces along. */
const digestOf = (/** @type {string} */ text) =>
  createHash("sha256").update(text.normalize("NFC").trim()).digest();

export class Password {
  #digest;
  /** In this period, by address. @type {Map<string, number>} */
  #wrongGuesses = new Map();
  #periodEndsMs = 0;

  /** @param {unknown} text */
  constructor(text) {
    if (typeof text !== "string" || !text.trim() || text.length > limits.MAX_PASSWORD_LENGTH) {
      throw new TypeError(`A password must be 1 to ${limits.MAX_PASSWORD_LENGTH} characters.`);
    }
    this.#digest = digestOf(text);
  }

  /**
   * Throws unless `guess` is the password.
   * @param {unknown} guess
   * @param {string} address
   * @param {number} [nowMs]
   */
  check(guess, address, nowMs = performance.now()) {
    if (typeof guess !== "string" || guess === "") {
      throw new RoomError("wrongPassword", "This room needs a password.");
    }
    if (nowMs >= this.#periodEndsMs) {
      this.#wrongGuesses.clear();
      this.#periodEndsMs = nowMs + limits.GUESS_PERIOD_MS;
    }
    // Past the bound, new addresses share one count.
    const hasRoom = this.#wrongGuesses.size < limits.MAX_GUESSING_ADDRESSES;
    const key = hasRoom || this.#wrongGuesses.has(address) ? address : "";
    const wrong = this.#wrongGuesses.get(key) ?? 0;
    if (wrong >= limits.MAX_WRONG_GUESSES) {
      throw new RoomError("wrongPassword", "Too many wrong passwords. Wait a minute.");
    }
    if (timingSafeEqual(digestOf(guess), this.#digest)) return;
    this.#wrongGuesses.set(key, wrong + 1);
    throw new RoomError("wrongPassword", "That is not the room's password.");
  }
}
