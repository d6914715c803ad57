// The Colyseus room: it joins sockets and a timer to a `Relay`, and holds the room's world.

import { createHash, randomBytes } from "node:crypto";
import { ClientState, CloseCode, Room, ServerError, matchMaker } from "@colyseus/core";
import { BATCH, CAMPAIGN, Close, PULSE_MS } from "../rooms/protocol.js";
import { Ledger } from "./ledger.js";
import * as limits from "./limits.js";
import { Relay } from "./relay.js";
import { SocketLine } from "./socket-line.js";

/** @typedef {import("@colyseus/core").Client} Client */
/** @typedef {{ name: string, userId: string, replaces?: string }} Visitor */

/**
 * Only the server's own code supplies these: no route passes a client's options through.
 * @typedef {object} RoomOptions
 * @property {import("../rooms/protocol.js").RoomInfo["options"]} options
 * @property {string} address Who opened it.
 * @property {number} worldBytes The size of the world that will be uploaded, or 0.
 * @property {string} [dedicatedId]
 */

export const ROOM_TYPE = "torchpass";
/** The code of the error that `onCreate` throws when a limit is reached. */
export const OVER_LIMIT = 429;
export const ROOM_FULL_TEXT = `The room is full: it holds ${limits.MAX_PLAYERS} players.`;

/** Colyseus times its message limit by a clock that moves this often. */
const CLOCK_STEP_MS = 100;
const GREETING_TIMEOUT_MS = 30_000;

const ledger = new Ledger();

/** 128 bits, since the id is all that keeps strangers out. */
export const newRoomId = () => randomBytes(16).toString("hex");

/** @param {unknown} id */
export const isRoomId = (id) => typeof id === "string" && /^[0-9a-f]{32}$/.test(id);

export class GameRoom extends Room {
  relay = new Relay({ dedicated: false });
  /** @type {{ bytes: Uint8Array, hash: string } | undefined} */
  world;
  /** The size of the upload that the room is waiting for. */
  expectedWorldBytes = 0;

  /** @type {Pick<import("../rooms/protocol.js").RoomInfo, "options" | "dedicated">} */
  #about = { options: {}, dedicated: false };
  /** @type {Map<Client, { visitor: Visitor, member?: import("./relay.js").Member }>} */
  #visits = new Map();
  #emptyPulses = 0;
  #release = () => {};
  /** @type {NodeJS.Timeout | undefined} */
  #pulseTimer;

  /** @param {RoomOptions} settings */
  onCreate({ options, address, worldBytes, dedicatedId }) {
    try {
      this.#release = ledger.claim({ address, worldBytes });
    } catch (error) {
      throw new ServerError(OVER_LIMIT, /** @type {Error} */ (error).message);
    }
    const dedicated = dedicatedId !== undefined;
    this.#about = { options, dedicated };
    this.relay = new Relay({ dedicated });
    this.expectedWorldBytes = worldBytes;
    this.roomId = dedicatedId ?? newRoomId();
    this.autoDispose = false;
    this.patchRate = CLOCK_STEP_MS;
    this.maxMessagesPerSecond = limits.MAX_MESSAGES_PER_SECOND;
    this.maxClients = limits.MAX_SOCKETS;
    this.onMessage(BATCH, (client, batch) => this.#receive(client, batch));
    this.onMessage(CAMPAIGN, (client, campaign) => {
      const member = this.#visits.get(client)?.member;
      if (member) this.relay.setCampaign(member, campaign);
    });
    this.#pulseTimer = setInterval(() => this.#pulse(), PULSE_MS);
  }

  /** @returns {import("../rooms/protocol.js").RoomInfo} */
  describe() {
    const address = matchMaker.publicAddress;
    return { id: this.roomId, ...this.#about, world: this.world?.hash, address };
  }

  /** @param {Uint8Array | undefined} bytes */
  setWorld(bytes) {
    this.world = bytes && { bytes, hash: createHash("sha256").update(bytes).digest("hex") };
    this.expectedWorldBytes = 0;
  }

  /**
   * @param {Client} client
   * @param {Visitor} visitor
   */
  onJoin(client, visitor) {
    this.#visits.set(client, { visitor });
    this.clock.setTimeout(() => {
      const visit = this.#visits.get(client);
      if (visit && !visit.member) client.leave(Close.rejoin, "This player never asked to join.");
    }, GREETING_TIMEOUT_MS);
  }

  /**
   * @param {Client} client
   * @param {number} [code]
   */
  onLeave(client, code) {
    const member = this.#visits.get(client)?.member;
    this.#visits.delete(client);
    const meantTo = code === CloseCode.CONSENTED || code === CloseCode.GOING_AWAY;
    if (member) this.relay.remove(member, { holdPlace: !meantTo });
  }

  onDispose() {
    clearInterval(this.#pulseTimer);
    this.#release();
  }

  /**
   * @param {Client} client
   * @param {unknown} batch
   */
  #receive(client, batch) {
    const visit = this.#visits.get(client);
    // Until a client has acknowledged its join, Colyseus would queue for it without a bound.
    if (!visit || client.state !== ClientState.JOINED) return;
    if (visit.member) return this.relay.receive(visit.member, batch);
    const { name, userId, replaces } = visit.visitor;
    visit.member = this.relay.admit({ name, userId }, new SocketLine(client), replaces);
    if (visit.member) return;
    this.#visits.delete(client);
    client.leave(Close.roomFull, ROOM_FULL_TEXT);
  }

  #pulse() {
    this.relay.pulse();
    this.#emptyPulses = this.relay.isEmpty && !this.#about.dedicated ? this.#emptyPulses + 1 : 0;
    if (this.#emptyPulses === limits.EMPTY_ROOM_PULSES) void this.disconnect(Close.rejoin);
  }
}
