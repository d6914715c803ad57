// The server's end of one player's WebSocket. It sends all that is due in one message.

import { BATCH } from "../core/rooms/protocol.js";
import { MAX_BACKLOG_BYTES } from "./limits.js";

/** @typedef {import("../core/rooms/protocol.js").Incoming} Incoming */

const CLOSE_TIMEOUT_MS = 5000;

export class SocketLine {
  #client;
  /** @type {Incoming[]} */
  #batch = [];

  /** @param {import("@colyseus/core").Client} client */
  constructor(client) {
    this.#client = client;
    this.id = client.sessionId;
  }

  /** @param {Incoming} item */
  deliver(item) {
    if (this.#batch.push(item) === 1) setImmediate(() => this.#flush());
  }

  /**
   * @param {number} code
   * @param {string} reason
   */
  close(code, reason) {
    this.#flush();
    this.#client.leave(code, reason);
    // The other end can put off a polite close, and would keep its seat meanwhile.
    const socket = /** @type {import("ws").WebSocket} */ (this.#client.ref);
    setTimeout(() => socket.terminate(), CLOSE_TIMEOUT_MS).unref();
  }

  #flush() {
    const batch = this.#batch.splice(0);
    const socket = /** @type {import("ws").WebSocket} */ (this.#client.ref);
    if (batch.length === 0 || socket.readyState !== socket.OPEN) return;
    if (socket.bufferedAmount > MAX_BACKLOG_BYTES) socket.terminate();
    else this.#client.send(BATCH, batch);
  }
}
