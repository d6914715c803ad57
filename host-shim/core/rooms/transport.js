// A player's place in a room, which outlasts any one connection.

import { Connection } from "./connection.js";
import {
  ACCESS,
  CAMPAIGN,
  Close,
  MAX_PACKET_BYTES,
  notOpener,
  RECLAIM,
  RoomError,
} from "./protocol.js";
import { downloadWorld, requestJson, roomPath } from "./requests.js";
import { RoomState } from "./room-state.js";

/** @typedef {import("./protocol.js").RoomInfo} RoomInfo */
/** @typedef {"connected" | "reconnecting" | "gone"} RoomStatus */

/** @typedef {{ name: string, secret: string, password?: string }} Identity */

/** With these delays a player tries for about a minute, which covers a server's restart. */
const MAX_REJOIN_ATTEMPTS = 32;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 2000;

/** A `Transport` to a room on a `torchpass serve`. Get one from `openRoom` or `joinRoom`. */
export class RoomTransport extends RoomState {
  /** @type {RoomStatus} */
  status = "reconnecting";

  #home;
  #info;
  #identity;
  /** @type {Connection | undefined} */
  #connection;
  /** Names this player's last connection, for the server to drop if it has not noticed. */
  #sessionId = "";
  /** The room last named this player, who has stopped hearing from it. */
  #steppedDown = false;
  /** @type {Set<(status: RoomStatus) => void>} */
  #statusListeners = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retryTimer;

  /**
   * @param {URL} home
   * @param {RoomInfo} info
   * @param {Uint8Array | undefined} world
   * @param {Identity} identity
   * @param {{ reclaim?: boolean }} [options]
   */
  static async enter(home, info, world, identity, { reclaim } = {}) {
    const transport = new RoomTransport(home, info, world, identity);
    await transport.#connect(reclaim);
    return transport;
  }

  /**
   * @private
   * @param {URL} home
   * @param {RoomInfo} info
   * @param {Uint8Array | undefined} world
   * @param {Identity} identity
   */
  constructor(home, info, world, identity) {
    super();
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

  /** @param {string} campaign */
  setCampaign(campaign) {
    // A server of the first release welcomes with no campaign, and does not know the message.
    if (this.campaign === undefined) return;
    this.campaign = campaign;
    this.#connection?.tell(CAMPAIGN, campaign);
  }

  /** @param {import("../types.js").AccessReport} report */
  setAccess(report) {
    if (this.bans === undefined) return;
    this.bans = report.bans;
    this.#connection?.tell(ACCESS, report);
  }

  /** Makes this player the owner again. The room does that only for the one who opened it. */
  reclaim() {
    if (!this.isOpener) throw notOpener();
    this.#connection?.tell(RECLAIM);
  }

  ticked() {
    this.#connection?.showPlaying();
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

  /**
   * Resolves once the room has welcomed this player.
   * @param {boolean} [reclaim]
   * @returns {Promise<void>}
   */
  async #connect(reclaim) {
    const request = { ...this.#identity, replaces: this.#sessionId, reclaim };
    const seat = await requestJson(this.#home, `${roomPath(this.id)}/seats`, request);
    return new Promise((resolve, reject) => {
      let welcomed = false;
      const opening = Connection.open(this.#home, seat, {
        item: (item) => {
          if (this.status === "gone") return;
          if (item[0] === "owner" || item[0] === "welcome") this.#steppedDown = false;
          this.receive(item);
          if (item[0] !== "welcome") return;
          welcomed = true;
          this.#sessionId = seat.sessionId;
          this.#setStatus("connected");
          resolve();
        },
        checked: (isHeard) => welcomed && this.#leadOnlyWhile(isHeard),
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
   * An owner who is cut off would go on alone, and confirm rewards that its successor never sees.
   * @param {boolean} isHeard
   */
  #leadOnlyWhile(isHeard) {
    if (isHeard && this.#steppedDown) {
      this.#steppedDown = false;
      this.receive(["owner", this.me]);
    } else if (!isHeard && this.owner === this.me && this.players.length > 1) {
      this.#steppedDown = true;
      this.receive(["owner", null]);
    }
  }

  /**
   * @param {number} code
   * @param {string} reason
   */
  #dropped(code, reason) {
    this.#connection = undefined;
    if (code === Close.removed) return this.#giveUp(reason, "removed");
    if (code === Close.locked) return this.#giveUp(reason, "locked");
    if (code === Close.replaced || code === Close.refused) return this.#giveUp(reason);
    if (code === Close.shutdown && !this.#info.dedicated) {
      return this.#giveUp("The server has shut down.");
    }
    if (this.owner !== null) this.receive(["owner", null]);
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
        else this.#giveUp(error.message, error.code);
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

  /**
   * @param {string} reason
   * @param {string} [code]
   */
  #giveUp(reason, code) {
    if (this.status === "gone") return;
    this.#setStatus("gone");
    this.end(reason, code);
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
  if (code === Close.removed) return new RoomError("removed", reason);
  if (code === Close.locked) return new RoomError("locked", reason);
  if (code === Close.refused) return new RoomError("refused", reason);
  return new RoomError("serverGone", "The connection closed before the room answered.");
}
