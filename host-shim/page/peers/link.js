// A reliable and an unreliable data channel to one peer, beside the one that Trystero keeps.

import { MAX_BACKLOG_BYTES } from "./limits.js";

/** @import { MeshListener } from "./transport.js" */

/** Both ends open the channels by number. Firefox has 256, and Trystero takes one of the first. */
export const CHANNEL_PAIRS = 100;
const FIRST_CHANNEL = 10;
/** What may be lost is not queued behind this much, since it would be stale on arrival. */
const MAX_UNRELIABLE_BACKLOG_BYTES = 64 * 1024;
/** The other end may accept this one's proof, and start to send, before its own is checked. */
const MAX_EARLY_FRAMES = 256;

export class DataLink {
  /** Empty until the peer has proved it. */
  id = "";
  name = "";

  #listener;
  #reliable;
  #unreliable;
  /** @type {"opening" | "open" | "closed"} */
  #state = "opening";
  /** @type {Uint8Array[]} */
  #early = [];

  /**
   * @param {RTCPeerConnection} connection
   * @param {number} pair Below `CHANNEL_PAIRS`, and the same at both ends.
   * @param {MeshListener} listener It hears of `closed` even if the link never opened.
   */
  constructor(connection, pair, listener) {
    this.connection = connection;
    this.#listener = listener;
    const id = FIRST_CHANNEL + 2 * pair;
    this.#reliable = this.#channel("reliable", { id });
    this.#unreliable = this.#channel("unreliable", {
      id: id + 1,
      ordered: false,
      maxRetransmits: 0,
    });
    this.#reliable.onclose = () => this.close();
  }

  /**
   * Opens the link to a peer whose proof has been checked.
   * @param {string} id
   * @param {string} name
   */
  accept(id, name) {
    Object.assign(this, { id, name });
    this.#openIfReady();
  }

  /**
   * @param {Uint8Array<ArrayBuffer>} frame
   * @param {boolean} reliable
   */
  send(frame, reliable) {
    const channel = reliable ? this.#reliable : this.#unreliable;
    if (channel.readyState !== "open") return;
    if (!reliable && channel.bufferedAmount > MAX_UNRELIABLE_BACKLOG_BYTES) return;
    if (channel.bufferedAmount <= MAX_BACKLOG_BYTES) return channel.send(frame);
    // Closing the connection makes Trystero open a new one, on which the player joins afresh.
    this.connection.close();
    queueMicrotask(() => this.close());
  }

  close() {
    if (this.#state === "closed") return;
    this.#state = "closed";
    this.#unreliable.close();
    this.#reliable.close();
    this.#listener.closed(this);
  }

  /**
   * @param {string} label
   * @param {RTCDataChannelInit} options
   */
  #channel(label, options) {
    const channel = this.connection.createDataChannel(label, { negotiated: true, ...options });
    channel.binaryType = "arraybuffer";
    channel.onopen = () => this.#openIfReady();
    channel.onmessage = ({ data }) => {
      if (data instanceof ArrayBuffer) this.#receive(new Uint8Array(data));
    };
    return channel;
  }

  #openIfReady() {
    const channels = [this.#reliable, this.#unreliable];
    if (this.#state !== "opening" || !this.id) return;
    if (channels.some((channel) => channel.readyState !== "open")) return;
    this.#state = "open";
    this.#listener.opened(this);
    for (const frame of this.#early.splice(0)) this.#receive(frame);
  }

  /** @param {Uint8Array} frame */
  #receive(frame) {
    if (this.#state === "open") this.#listener.received(this, frame);
    else if (this.#state === "opening" && this.#early.push(frame) > MAX_EARLY_FRAMES) this.close();
  }
}
