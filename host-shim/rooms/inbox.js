// Holds what a transport receives until somebody listens.

/** @typedef {import("../types.js").TransportHandlers} Handlers */

/** A session listens within moments. This only bounds a transport that is never given to one. */
const MAX_WAITING = 16_384;

export class Inbox {
  /** @type {Handlers | undefined} */
  #handlers;
  /** @type {((handlers: Handlers) => void)[]} */
  #waiting = [];

  /** @param {Handlers} handlers */
  listen(handlers) {
    this.#handlers = handlers;
    for (const deliver of this.#waiting.splice(0)) deliver(handlers);
  }

  /** @param {(handlers: Handlers) => void} deliver */
  notice(deliver) {
    if (this.#handlers) deliver(this.#handlers);
    else if (this.#waiting.length < MAX_WAITING) this.#waiting.push(deliver);
    else this.reset();
  }

  /**
   * @param {number} from
   * @param {Uint8Array} bytes
   */
  message(from, bytes) {
    this.notice((handlers) => handlers.message(from, bytes));
  }

  /** Tells the listener to start afresh from the transport's current values. */
  reset() {
    this.#waiting = [];
    this.notice((handlers) => handlers.reset?.());
  }
}
