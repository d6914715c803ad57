// A player's place in a room, which outlasts any one connection.

import { Inbox } from "./inbox.js";
import { Connection } from "./connection.js";
import { Close, MAX_PACKET_BYTES, RoomError } from "./protocol.js";
import { downloadWorld, requestJson, roomPath } from "./requests.js";

/** @typedef {import("./protocol.js").Incoming} Incoming */
/** @typedef {import("./protocol.js").RoomInfo} RoomInfo */
/** @typedef {"connected" | "reconnecting" | "gone"} RoomStatus */

/** With these delays a player tries for about a minute, which covers a server's restart. */
const MAX_REJOIN_ATTEMPTS = 32;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 2000;

/** A `Transport` to a room on a `torchpass serve`. Get one from `openRoom` or `joinRoom`. */
export class RoomTransport {
  me = 0;
  /** @type {number | null} */
  owner = null;
  /** @type {import("../types.js").Player[]} */
  players = [];
  /** @type {RoomStatus} */
  status = "reconnecting";

  #home;
  #info;
  #identity;
  #inbox = new Inbox();
  /** @type {Connection | undefined} */
  #connection;
  /** Names this player's last connection, for the server to drop if it has not noticed. */
  #sessionId = "";
  /** @type {Set<(status: RoomStatus) => void>} */
  #statusListeners = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retryTimer;

  /**
   * @param {URL} home
   * @param {RoomInfo} info
   * @param {Uint8Array | undefined} world
   * @param {{ name: string, secret: string }} identity
   */
  static async enter(home, info, world, identity) {
    const transport = new RoomTransport(home, info, world, identity);
    await transport.#connect();
    return transport;
  }

  /**
   * @private
   * @param {URL} home
   * @param {RoomInfo} info
   * @param {Uint8Array | undefined} world
   * @param {{ name: string, secret: string }} identity
   */
  constructor(home, info, world, identity) {
    this.#home = home;
    this.#info = info;
    this.#identity = identity;
    this.id = info.id;
    this.options = info.options;
    this.world = world;
  }

  /**
   * @param {number[] | "all"} to
   * @param {Uint8Array} bytes
   * @param {boolean} reliable
   */
  send(to, bytes, reliable) {
    if (bytes.length > MAX_PACKET_BYTES) {
      throw new RangeError(`A room carries packets of up to ${MAX_PACKET_BYTES} bytes.`);
    }
    this.#connection?.send([to, reliable, bytes]);
  }

  /** @param {import("../types.js").TransportHandlers} handlers */
  listen(handlers) {
    this.#inbox.listen(handlers);
  }

  /**
   * Calls `listener` on each change of `status`, and returns a function that stops it.
   * @param {(status: RoomStatus) => void} listener
   */
  onStatus(listener) {
    this.#statusListeners.add(listener);
    return () => void this.#statusListeners.delete(listener);
  }

  close() {
    this.status = "gone";
    clearTimeout(this.#retryTimer);
    this.#connection?.close();
    this.#connection = undefined;
  }

  /** Resolves once the room has welcomed this player. @returns {Promise<void>} */
  async #connect() {
    const request = { ...this.#identity, replaces: this.#sessionId };
    const seat = await requestJson(this.#home, `${roomPath(this.id)}/seats`, request);
    return new Promise((resolve, reject) => {
      let welcomed = false;
      const opening = Connection.open(this.#home, seat, {
        item: (item) => {
          if (item[0] !== "welcome") return this.#receive(item);
          welcomed = true;
          this.#welcome(item[1], seat.sessionId);
          resolve();
        },
        ended: (code, reason) => {
          if (welcomed) this.#dropped(code, reason);
          else reject(refusal(code, reason));
        },
      });
      opening.then((connection) => {
        if (this.status === "gone") connection.close();
        else this.#connection = connection;
      }, reject);
    });
  }

  /**
   * @param {Pick<RoomTransport, "me" | "owner" | "players">} room
   * @param {string} sessionId
   */
  #welcome({ me, owner, players }, sessionId) {
    const returning = this.#sessionId !== "";
    Object.assign(this, { me, owner, players });
    this.#sessionId = sessionId;
    if (returning) this.#inbox.reset();
    this.#setStatus("connected");
  }

  /** @param {Incoming} item */
  #receive(item) {
    if (item[0] === "joined") {
      this.players = [...this.players, item[1]];
      this.#inbox.notice((handlers) => handlers.joined(item[1]));
    } else if (item[0] === "left") {
      this.players = this.players.filter((player) => player.netId !== item[1]);
      this.#inbox.notice((handlers) => handlers.left(item[1]));
    } else if (item[0] === "owner") {
      this.#setOwner(item[1]);
    } else if (typeof item[0] === "number") {
      this.#inbox.message(item[0], /** @type {Uint8Array} */ (item[1]));
    }
  }

  /** @param {number | null} owner */
  #setOwner(owner) {
    this.owner = owner;
    this.#inbox.notice((handlers) => handlers.ownerChanged(owner));
  }

  /**
   * @param {number} code
   * @param {string} reason
   */
  #dropped(code, reason) {
    this.#connection = undefined;
    if (code === Close.replaced || code === Close.refused) return this.#giveUp(reason);
    if (code === Close.shutdown && !this.#info.dedicated) {
      return this.#giveUp("The server has shut down.");
    }
    // An owner who is cut off must stop deciding: the room has already named another.
    this.#setOwner(null);
    this.#setStatus("reconnecting");
    this.#rejoinLater(0);
  }

  /** @param {number} attempt */
  #rejoinLater(attempt) {
    if (this.status === "gone") return;
    // The spread keeps a whole room from knocking at the same instant.
    const spread = 0.75 + Math.random() / 2;
    const delayMs = Math.min(FIRST_RETRY_MS * 2 ** attempt, LONGEST_RETRY_MS) * spread;
    this.#retryTimer = setTimeout(() => {
      this.#rejoin().catch((error) => {
        const mayPass = error.code === "serverGone" || error.code === "roomFull";
        if (mayPass && attempt < MAX_REJOIN_ATTEMPTS) this.#rejoinLater(attempt + 1);
        else this.#giveUp(error.message);
      });
    }, delayMs);
  }

  async #rejoin() {
    /** @type {RoomInfo} */
    const info = await requestJson(this.#home, roomPath(this.id));
    // A dedicated server may come back with an edited world.
    if (info.world !== this.#info.world) {
      this.world = info.world ? await downloadWorld(this.#home, this.id) : undefined;
    }
    this.#info = info;
    if (this.status !== "gone") await this.#connect();
  }

  /** @param {string} reason */
  #giveUp(reason) {
    if (this.status === "gone") return;
    this.#setStatus("gone");
    this.#inbox.notice((handlers) => handlers.closed?.(reason));
  }

  /** @param {RoomStatus} status */
  #setStatus(status) {
    if (this.status === "gone") return;
    this.status = status;
    for (const listener of this.#statusListeners) listener(status);
  }
}

/**
 * @param {number} code
 * @param {string} reason
 */
function refusal(code, reason) {
  if (code === Close.roomFull) return new RoomError("roomFull", reason);
  if (code === Close.refused) return new RoomError("refused", reason);
  return new RoomError("serverGone", "The connection closed before the room answered.");
}
