// A `Transport` on Networked-Aframe's wseasyrtc adapter, whose server stamps each sender. The
// platform names no owner, so every page takes the player who has been in the room longest.

import { RoomState } from "../../core/rooms/room-state.js";
import { fromBase64, toBase64 } from "./base64.js";
import { canCheckProofs, prove } from "./identity.js";
import { platform } from "./platform.js";
import { freeNetId, readSeats } from "./roster.js";

/** @typedef {import("./platform.js").Foreign} Foreign */
/** @typedef {import("./roster.js").Seat} Seat */

/** A joiner's first packets may come before its card has been read. */
const MAX_EARLY_BATCHES = 256;
const CONNECTION_CHECK_MS = 1000;

export class NafTransport extends RoomState {
  #easyrtc;
  #channel;
  #card;
  #room = platform.NAF.room;
  #clientId = platform.NAF.clientId;
  /** @type {Seat[]} */
  #seats = [];
  /** @type {[string, unknown][]} */
  #early = [];
  /** @type {Map<string, string[]>} */
  #outgoing = new Map();
  #reading = Promise.resolve();
  #closed = false;
  #watchdog;
  #onOccupants = () => void (this.#reading = this.#reading.then(() => this.#readRoster()));
  /** @type {(error?: Error) => void} */
  #settle = () => {};

  /**
   * Resolves once this player is on the server's list. Until then the list may be empty, and a
   * joiner would take itself for the owner.
   * @param {{ behaviour: string, name: string, profile: string }} options
   * @returns {Promise<NafTransport>}
   */
  static async enter({ behaviour, name, profile }) {
    const { NAF } = platform;
    if (!NAF.connection.isConnected()) {
      await new Promise((go) => document.body.addEventListener("connected", go, { once: true }));
    }
    const { easyrtc } = NAF.connection.adapter;
    if (!easyrtc) throw new Error('Torchpass needs networked-scene="adapter: wseasyrtc".');
    const card = { name, checksProofs: canCheckProofs(), ...(await prove(profile, NAF.clientId)) };
    const transport = new NafTransport(easyrtc, `torchpass.${behaviour}`, card);
    return new Promise((resolve, reject) => {
      transport.#settle = (error) => (error ? reject(error) : resolve(transport));
    });
  }

  /**
   * @private
   * @param {Foreign} easyrtc
   * @param {string} channel
   * @param {{ name: string, checksProofs: boolean } & import("./identity.js").Proof} card
   */
  constructor(easyrtc, channel, card) {
    super();
    this.#easyrtc = easyrtc;
    this.#channel = channel;
    this.#card = { ...card, netId: 0 };
    platform.NAF.connection.subscribeToDataChannel(
      channel,
      (/** @type {string} */ from, /** @type {string} */ _type, /** @type {unknown} */ batch) =>
        this.#receiveBatch(from, batch),
    );
    easyrtc.addEventListener("roomOccupants", this.#onOccupants);
    // EasyRTC has one disconnect listener, which is left to the page.
    this.#watchdog = setInterval(() => this.#checkConnection(), CONNECTION_CHECK_MS);
    this.#onOccupants();
  }

  /**
   * Everything travels reliably, and to each recipient by name, which keeps it in order.
   * @param {number[] | "all"} to
   * @param {Uint8Array} bytes
   */
  send(to, bytes) {
    const text = toBase64(bytes);
    for (const { clientId, player } of this.#seats) {
      if (player.netId === this.me || (to !== "all" && !to.includes(player.netId))) continue;
      if (this.#outgoing.size === 0) queueMicrotask(() => this.#flush());
      this.#outgoing.set(clientId, [...(this.#outgoing.get(clientId) ?? []), text]);
    }
  }

  close() {
    if (this.#closed) return;
    this.#flush();
    this.#closed = true;
    clearInterval(this.#watchdog);
    this.#easyrtc.removeEventListener("roomOccupants", this.#onOccupants);
    platform.NAF.connection.unsubscribeToDataChannel(this.#channel);
    if (this.#isConnected()) this.#easyrtc.setRoomApiField(this.#room, this.#channel, null);
  }

  #isConnected() {
    return this.#easyrtc.webSocketConnected && this.#easyrtc.myEasyrtcid === this.#clientId;
  }

  #checkConnection() {
    if (this.#isConnected()) return;
    const reason = "The connection to the server was lost. Reload to join again.";
    this.close();
    this.#settle(new Error(reason));
    this.end(reason);
  }

  #flush() {
    // Without a handler, EasyRTC shows a dialog for each message to a player who has just left.
    const ignoreAnswer = () => {};
    for (const [clientId, batch] of this.#outgoing) {
      if (this.#closed || !this.#isConnected()) break;
      this.#easyrtc.sendDataWS(clientId, this.#channel, batch, ignoreAnswer);
    }
    this.#outgoing.clear();
  }

  /**
   * @param {string} from
   * @param {unknown} batch
   */
  #receiveBatch(from, batch) {
    const seat = this.me === 0 ? undefined : this.#seats.find(({ clientId }) => clientId === from);
    if (!seat) {
      if (this.#early.push([from, batch]) > MAX_EARLY_BATCHES) this.#early.shift();
    } else if (Array.isArray(batch)) {
      for (const bytes of batch.map(fromBase64)) {
        if (bytes) this.receive([seat.player.netId, bytes]);
      }
    }
  }

  async #readRoster() {
    const listed = this.#easyrtc.getRoomOccupantsAsMap(this.#room) ?? {};
    if (!listed[this.#clientId]) return;
    // The server does not send a player's own card back.
    const apiField = { [this.#channel]: { fieldValue: { ...this.#card } } };
    const occupants = { ...listed, [this.#clientId]: { ...listed[this.#clientId], apiField } };
    const before = this.#seats;
    const seats = await readSeats(occupants, this.#channel, before);
    if (this.#closed || !this.#isConnected()) return;
    this.#seats = seats;
    // An owner that cannot check this player's proof would never welcome it under its userId. So
    // it joins again without one, and the game tells it that its character will not last.
    const isUnprovable = this.#card.key !== undefined && seats[0]?.checksProofs === false;
    if (isUnprovable) {
      this.#card.key = this.#card.signature = undefined;
      this.me = 0;
    }
    if (isUnprovable || !seats.some(({ clientId }) => clientId === this.#clientId)) {
      this.#card.netId = freeNetId(occupants, seats, this.#clientId);
      this.#easyrtc.setRoomApiField(this.#room, this.#channel, { ...this.#card });
      return this.#onOccupants();
    }
    this.#announceChanges(before, this.#card.netId);
    for (const [from, batch] of this.#early.splice(0)) this.#receiveBatch(from, batch);
  }

  /**
   * @param {Seat[]} before
   * @param {number} me
   */
  #announceChanges(before, me) {
    const players = this.#seats.map((seat) => seat.player);
    const owner = players[0].netId;
    if (me !== this.me) {
      this.receive(["welcome", { me, owner, players }]);
      return this.#settle();
    }
    for (const seat of before) {
      if (!this.#seats.includes(seat)) this.receive(["left", seat.player.netId]);
    }
    for (const seat of this.#seats) {
      if (!before.includes(seat)) this.receive(["joined", seat.player]);
    }
    if (owner !== this.owner) this.receive(["owner", owner]);
  }
}
