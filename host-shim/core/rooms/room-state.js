// The receiving half of a transport: who is in the room now, and the listener to tell of changes.

/** @typedef {import("../types.js").TransportListener} Handlers */

/** A session listens within moments. This only bounds a transport that is never given to one. */
const MAX_WAITING_PACKETS = 16_384;

export class RoomState {
  me = 0;
  /** @type {number | null} */
  owner = null;
  /** @type {import("../types.js").Player[]} */
  players = [];
  /** @type {string | null | undefined} */
  campaign;
  /** A server of the first release knows of none. @type {string[] | undefined} */
  bans;
  isOpener = false;

  /** @type {Handlers | undefined} */
  #handlers;
  /**
   * Packets that came before `listen`. Notices need no queue: the fields above already show them.
   * @type {[number, Uint8Array][]}
   */
  #waiting = [];
  /** @type {{ code: string, text: string } | undefined} */
  #unheardWarning;
  /** @type {Parameters<NonNullable<Handlers["closed"]>> | undefined} */
  #closedBecause;

  /** @protected */
  get isListenedTo() {
    return this.#handlers !== undefined;
  }

  /** @param {Handlers} handlers */
  listen(handlers) {
    this.#handlers = handlers;
    for (const [from, bytes] of this.#waiting.splice(0)) handlers.message(from, bytes);
    if (this.#unheardWarning) handlers.warning?.(this.#unheardWarning);
    if (this.#closedBecause !== undefined) handlers.closed?.(...this.#closedBecause);
  }

  /**
   * @protected
   * @param {import("./protocol.js").Incoming} item
   */
  receive(item) {
    if (item[0] === "welcome") {
      Object.assign(this, item[1]);
      this.#waiting = [];
      this.#handlers?.reset?.();
    } else if (item[0] === "joined") {
      this.players = [...this.players, item[1]];
      this.#handlers?.joined(item[1]);
    } else if (item[0] === "left") {
      this.players = this.players.filter((player) => player.netId !== item[1]);
      this.#handlers?.left(item[1]);
    } else if (item[0] === "owner") {
      this.owner = item[1];
      this.#handlers?.ownerChanged(item[1]);
    } else if (item[0] === "bans") {
      this.bans = item[1];
    } else if (item[0] === "warning") {
      if (this.#handlers) this.#handlers.warning?.(item[1]);
      else this.#unheardWarning = item[1];
    } else if (typeof item[0] === "number") {
      const packet = /** @type {[number, Uint8Array]} */ (item);
      if (this.#handlers) this.#handlers.message(...packet);
      else if (this.#waiting.length < MAX_WAITING_PACKETS) this.#waiting.push(packet);
    }
  }

  /**
   * @protected
   * @param {string} reason
   * @param {string} [code] A `RoomError`'s.
   */
  end(reason, code) {
    this.#closedBecause = code === "removed" || code === "locked" ? [reason, code] : [reason];
    this.#handlers?.closed?.(...this.#closedBecause);
  }
}
