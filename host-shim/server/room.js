// The Colyseus room: it joins sockets and a timer to a `Relay`, and holds the room's world.

import { createHash, randomBytes } from "node:crypto";
import { ClientState, CloseCode, Room, ServerError, matchMaker } from "@colyseus/core";
import { ACCESS, BATCH, CAMPAIGN, Close, PULSE_MS, RECLAIM } from "../core/rooms/protocol.js";
import { Ledger } from "./ledger.js";
import * as limits from "./limits.js";
import { Relay } from "./relay.js";
import { newRoomId, wasOpenedBy } from "./room-id.js";
import { logRoom } from "./room-log.js";
import { Seats } from "./seats.js";
import { SocketLine } from "./socket-line.js";

/** @typedef {import("@colyseus/core").Client} Client */
/** @typedef {import("./seats.js").Visitor} Visitor */

/**
 * Only the server's own code supplies these: no route passes a client's options through.
 * @typedef {object} RoomOptions
 * @property {import("../core/rooms/protocol.js").RoomInfo["options"]} options
 * @property {string} address Who opened it.
 * @property {number} worldBytes The size of the world that will be uploaded, or 0.
 * @property {string} [id] Default: a new one.
 * @property {string} [opener] The `userId` that a new id is made for.
 * @property {boolean} [dedicated]
 */

export const ROOM_TYPE = "torchpass";
/** The code of the error that `onCreate` throws when a limit is reached. */
export const OVER_LIMIT = 429;

const ROOM_FULL_TEXT = `The room is full: it holds ${limits.MAX_PLAYERS} players.`;
const CROWDED_TEXT = `The room holds only ${limits.MAX_USERS_PER_ADDRESS} players from one network address.`;

/** Colyseus times its message limit by a clock that moves this often. */
const CLOCK_STEP_MS = 100;
const GREETING_TIMEOUT_MS = 30_000;

const ledger = new Ledger();

export class GameRoom extends Room {
  relay = new Relay({ dedicated: false });
  /** @type {{ bytes: Uint8Array, hash: string } | undefined} */
  world;
  /** The size of the upload that the room is waiting for. */
  expectedWorldBytes = 0;

  /** @type {Pick<import("../core/rooms/protocol.js").RoomInfo, "options" | "dedicated">} */
  #about = { options: {}, dedicated: false };
  #seats = new Seats();
  #awaitsWorld = false;
  #closedBecause = "the server stopped";
  #emptyPulses = 0;
  #release = () => {};
  /** @type {NodeJS.Timeout | undefined} */
  #pulseTimer;

  /** @param {RoomOptions} settings */
  onCreate({ options, address, worldBytes, id, opener, dedicated = false }) {
    try {
      this.#release = ledger.claim({ address, worldBytes });
    } catch (error) {
      throw new ServerError(OVER_LIMIT, /** @type {Error} */ (error).message);
    }
    this.#about = { options, dedicated };
    this.relay = new Relay({
      dedicated,
      log: (text) => logRoom(this.roomId, text),
      isOpener: (userId) => !dedicated && wasOpenedBy(this.roomId, userId),
    });
    this.expectedWorldBytes = worldBytes;
    this.#awaitsWorld = worldBytes > 0;
    this.roomId = id ?? newRoomId(opener);
    this.seatReservationTimeout = (limits.RESERVATION_PULSES * PULSE_MS) / 1000;
    this.autoDispose = false;
    this.patchRate = CLOCK_STEP_MS;
    this.maxMessagesPerSecond = limits.MAX_MESSAGES_PER_SECOND;
    this.maxClients = limits.MAX_SOCKETS;
    this.onMessage(BATCH, (client, batch) => this.#receive(client, batch));
    this.#onTold(CAMPAIGN, (member, campaign) => this.relay.setCampaign(member, campaign));
    this.#onTold(ACCESS, (member, report) => this.relay.setAccess(member, report));
    this.#onTold(RECLAIM, (member) => this.relay.reclaim(member));
    this.#pulseTimer = setInterval(() => this.#pulse(), PULSE_MS);
    const how = id && !dedicated ? "opened again" : "opened";
    logRoom(
      this.roomId,
      `${how} for the ${options.behaviour}, by ${dedicated ? "the server" : address}`,
    );
  }

  /**
   * @param {number} type
   * @param {(member: import("./relay.js").Member, message: unknown) => void} handle
   */
  #onTold(type, handle) {
    this.onMessage(type, (client, message) => {
      const member = this.#seats.get(client.sessionId)?.member;
      if (member) handle(member, message);
    });
  }

  /** @returns {import("../core/rooms/protocol.js").RoomInfo} */
  describe() {
    const address = matchMaker.publicAddress;
    const awaitsWorld = this.#awaitsWorld || undefined;
    return { id: this.roomId, ...this.#about, world: this.world?.hash, address, awaitsWorld };
  }

  /** @param {Uint8Array | undefined} bytes */
  setWorld(bytes) {
    this.world = bytes && { bytes, hash: createHash("sha256").update(bytes).digest("hex") };
    this.expectedWorldBytes = 0;
    this.#awaitsWorld = false;
  }

  /**
   * Gives a seat to connect with. A refusal is a value, since an error loses its code on the way
   * to another process.
   * @param {import("@colyseus/core").IRoomCache} listing
   * @param {Visitor} visitor
   * @returns {Promise<{ seat?: object, whyNot?: string, code?: string }>}
   */
  async reserve(listing, visitor) {
    const refusal = this.relay.refusalOf(visitor);
    if (refusal) return { whyNot: refusal.message, code: refusal.code };
    if (this.#seats.isCrowded(visitor)) return { whyNot: CROWDED_TEXT };
    const spare = this.#seats.spare(visitor.userId);
    if (spare?.client) this.#evict(spare.client);
    else if (spare) {
      // Colyseus cannot take a reservation back, so the user is given the same one again.
      spare.visitor = { ...visitor, address: spare.visitor.address };
      return spare.reservation;
    }
    const sessionId = randomBytes(12).toString("hex");
    const reservation = matchMaker.reserveSeatFor(listing, {}, { sessionId }).then(
      (seat) => ({ seat }),
      () => {
        this.#seats.remove(sessionId, { holdPlace: false });
        return { whyNot: ROOM_FULL_TEXT };
      },
    );
    this.#seats.add(sessionId, visitor, reservation);
    return reservation;
  }

  /** @param {string} reason For the log. */
  close(reason) {
    this.#closedBecause = reason;
    void this.disconnect(Close.rejoin);
  }

  /** @param {Client} client */
  onJoin(client) {
    const seat = this.#seats.get(client.sessionId);
    if (!seat) return client.leave(Close.rejoin, "This player's seat has lapsed.");
    seat.client = client;
    this.clock.setTimeout(() => {
      if (!seat.member) client.leave(Close.rejoin, "This player never asked to join.");
    }, GREETING_TIMEOUT_MS);
  }

  /**
   * @param {Client} client
   * @param {number} [code]
   */
  onLeave(client, code) {
    const meantTo = code === CloseCode.CONSENTED || code === CloseCode.GOING_AWAY;
    this.#unseat(client, { holdPlace: !meantTo });
  }

  onDispose() {
    clearInterval(this.#pulseTimer);
    this.#release();
    if (this.#pulseTimer) logRoom(this.roomId, `closed: ${this.#closedBecause}`);
  }

  /**
   * @param {Client} client
   * @param {{ holdPlace: boolean }} options
   */
  #unseat({ sessionId }, options) {
    const member = this.#seats.get(sessionId)?.member;
    const wasIn = member !== undefined && this.relay.remove(member, options);
    this.#seats.remove(sessionId, { holdPlace: wasIn && options.holdPlace });
  }

  /** The socket is not left to close by itself, which its owner could put off. @param {Client} client */
  #evict(client) {
    this.#unseat(client, { holdPlace: false });
    client.leave(Close.replaced, "You joined this room from somewhere else.");
    /** @type {import("ws").WebSocket} */ (client.ref).terminate();
  }

  /**
   * @param {Client} client
   * @param {unknown} batch
   */
  #receive(client, batch) {
    const seat = this.#seats.get(client.sessionId);
    // Until a client has acknowledged its join, Colyseus would queue for it without a bound.
    if (!seat || client.state !== ClientState.JOINED) return;
    if (seat.member) return this.relay.receive(seat.member, batch);
    const { name, userId, replaces, reclaim } = seat.visitor;
    const line = new SocketLine(client);
    // The seat may have been given before its visitor was banned.
    const refusal = this.relay.refusalOf(seat.visitor);
    if (refusal) return line.close(Close[refusal.code], refusal.message);
    seat.member = this.relay.admit({ name, userId }, line, replaces, { reclaim });
    if (!seat.member) line.close(Close.roomFull, ROOM_FULL_TEXT);
  }

  #pulse() {
    this.relay.pulse();
    this.#seats.pulse();
    this.#emptyPulses = this.relay.isEmpty && !this.#about.dedicated ? this.#emptyPulses + 1 : 0;
    if (this.#emptyPulses === limits.EMPTY_ROOM_PULSES) this.close("it was empty");
    if (this.#emptyPulses === limits.UPLOAD_START_PULSES && this.expectedWorldBytes > 0) {
      this.close("its world never came");
    }
  }
}
