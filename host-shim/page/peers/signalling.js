// This page's use of Trystero, which keeps one set of relays for all the rooms of a page.

import * as trystero from "@trystero-p2p/nostr";
import { RoomError } from "../../core/rooms/protocol.js";

/** @import { JoinRoomCallbacks, Room } from "@trystero-p2p/nostr" */

/**
 * @typedef {object} Place
 * @property {string} roomId
 * @property {string[]} [signal] Default: Trystero's public relays.
 * @property {RTCIceServer[]} [ice] Default: Trystero's public STUN servers.
 */

/** Trystero leaves on `beforeunload`, which also fires for a download or a cancelled navigation. */
const REJOIN_AFTER_MS = 1000;

/** @type {Set<Signalling>} */
const inUse = new Set();
/** Trystero takes a moment to leave, and until then would keep the last room's relays. */
let lastLeaving = Promise.resolve();

/** @returns {WebSocket[]} */
const sockets = () => Object.values(trystero.getRelaySockets());

export class Signalling {
  /** Whether anyone has answered: Trystero makes a connection only for a peer that it has heard. */
  hasMetSomeone = false;

  #place;
  #callbacks;
  #joined;
  /** @type {Room | undefined} */
  #room;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #rejoinTimer;
  #rejoinLater = () => {
    clearTimeout(this.#rejoinTimer);
    this.#rejoinTimer = setTimeout(() => this.#join(), REJOIN_AFTER_MS);
  };

  /**
   * @param {Place} place
   * @param {JoinRoomCallbacks} callbacks
   * @param {(room: Room) => void} joined Called for each Trystero room that stands for this one.
   */
  constructor(place, callbacks, joined) {
    const others = [...inUse].map((other) => other.#place);
    if (others.some(({ roomId }) => roomId === place.roomId)) {
      throw new RoomError("refused", "This page is in that room already. Use another tab.");
    }
    if (others.some(({ signal }) => String(signal) !== String(place.signal))) {
      throw new TypeError("All the rooms that a page is in must have the same `signal`.");
    }
    this.#place = place;
    this.#callbacks = callbacks;
    this.#joined = joined;
    inUse.add(this);
    addEventListener("beforeunload", this.#rejoinLater);
    void this.#join();
  }

  get isConnected() {
    return !!this.#room && sockets().some((socket) => socket.readyState === WebSocket.OPEN);
  }

  close() {
    inUse.delete(this);
    removeEventListener("beforeunload", this.#rejoinLater);
    clearTimeout(this.#rejoinTimer);
    lastLeaving = Promise.all([lastLeaving, this.#room?.leave()]).then(() => {
      if (inUse.size > 0) return;
      // Trystero would keep its sockets, and reopen them, for as long as the page lives.
      trystero.pauseRelayReconnection();
      for (const socket of sockets()) socket.close();
    });
  }

  async #join() {
    await Promise.all([lastLeaving, this.#room?.leave()]);
    if (!inUse.has(this)) return;
    const { roomId, signal, ice } = this.#place;
    const met = () => (this.hasMetSomeone = true);
    const config = {
      appId: "torchpass",
      password: roomId,
      relayConfig: { urls: signal },
      rtcConfig: ice && { iceServers: ice },
      rtcPolyfill: class extends RTCPeerConnection {
        /** @param {RTCConfiguration} [configuration] */
        constructor(configuration) {
          super(configuration);
          met();
        }
      },
    };
    trystero.resumeRelayReconnection();
    this.#room = trystero.joinRoom(config, roomId, this.#callbacks);
    this.#joined(this.#room);
  }
}
