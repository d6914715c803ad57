// One WebSocket to one room. It batches what is sent, and notices a server that has gone silent.

import { Client } from "@colyseus/sdk";
import { workerClock } from "../clocks.js";
import { BATCH, Close, MAX_BATCH_BYTES, PULSE_MS, RoomError } from "./protocol.js";

/** @typedef {import("./protocol.js").Incoming} Incoming */
/** @typedef {import("./protocol.js").Outgoing} Outgoing */

/**
 * @typedef {object} Listener
 * @property {(item: Incoming) => void} item
 * @property {(isHeard: boolean) => void} checked Called each pulse: has the server spoken lately?
 * @property {(code: number, reason: string) => void} ended
 */

/** Keeps an owner, who answers 63 guests, to about 100 messages a second. */
const BATCH_GAP_MS = 10;
/** More than msgpack spends on a packet's framing, and on each recipient. */
const PACKET_OVERHEAD_BYTES = 16;
const RECIPIENT_BYTES = 3;
/** Counted in timer calls and not in time, so that a page that was frozen reads its queue first. */
const MAX_MISSED_PULSES = 20;
/** At most 1.5 s, which is before an owner would give up on its standbys. */
const QUIET_PULSES = 2;
const CONNECT_TIMEOUT_MS = 20_000;

export class Connection {
  #room;
  /** @type {Listener | undefined} */
  #listener;
  /** @type {Outgoing[]} */
  #batch = [];
  #batchBytes = 0;
  #flushedAtMs = -Infinity;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #flushTimer;
  #missedPulses = 0;
  #sentAtMs = -Infinity;
  #stopWatchdog;

  /**
   * @param {URL} home
   * @param {import("@colyseus/sdk").SeatReservation} seat
   * @param {Listener} listener
   */
  static async open(home, seat, listener) {
    const client = new Client(home.href);
    // The client has read this from the page's storage, where it belongs to some other service.
    client.http.authToken = undefined;
    const joining = client.consumeSeatReservation(seat);
    let timer;
    const late = new Promise((_, reject) => (timer = setTimeout(reject, CONNECT_TIMEOUT_MS)));
    try {
      await Promise.race([joining, late]);
    } catch (cause) {
      joining.then((room) => room.leave()).catch(() => {});
      throw new RoomError("serverGone", `Could not connect to ${home.host}.`, { cause });
    } finally {
      clearTimeout(timer);
    }
    return new Connection(await joining, listener);
  }

  /**
   * @param {import("@colyseus/sdk").Room} room
   * @param {Listener} listener
   */
  constructor(room, listener) {
    this.#room = room;
    this.#listener = listener;
    // Colyseus resumes only while the process lives, and hides the gap from the others. A player
    // who joins afresh also survives a restart, and the game learns that packets were lost.
    room.reconnection.enabled = false;
    room.onMessage(BATCH, (items) => this.#receive(items));
    room.onLeave((code, reason) => this.#end(code, reason ?? ""));
    this.#stopWatchdog = workerClock().every(PULSE_MS, () => this.#checkPulse());
    this.#flush();
  }

  /** @param {Outgoing} packet */
  send(packet) {
    this.#sentAtMs = performance.now();
    const [to, , bytes] = packet;
    const size = bytes.length + PACKET_OVERHEAD_BYTES + to.length * RECIPIENT_BYTES;
    if (this.#batchBytes + size > MAX_BATCH_BYTES) this.#flush();
    this.#batch.push(packet);
    this.#batchBytes += size;
    const waitMs = this.#flushedAtMs + BATCH_GAP_MS - performance.now();
    // A hidden tab delays timers by a second or more, so a tick's packets do not wait for one.
    if (waitMs <= 0) queueMicrotask(() => this.#flushPackets());
    else this.#flushTimer ??= setTimeout(() => this.#flushPackets(), waitMs);
  }

  /**
   * Tells the room itself something, after the packets that are waiting.
   * @param {number} type
   * @param {unknown} [message]
   */
  tell(type, message) {
    this.#flushPackets();
    if (this.#room.connection.isOpen) this.#room.send(type, message);
  }

  /** A game with nothing to say sends a packet to nobody, since the room replaces an idle owner. */
  showPlaying() {
    if (performance.now() - this.#sentAtMs >= PULSE_MS) this.send([[], false, new Uint8Array(0)]);
  }

  /** Sends what is waiting and says goodbye, which frees the player's place. */
  close() {
    if (!this.#listener) return;
    this.#flushPackets();
    this.#stop();
    if (this.#room.connection.isOpen) void this.#room.leave();
  }

  #flushPackets() {
    if (this.#batch.length > 0) this.#flush();
  }

  #flush() {
    clearTimeout(this.#flushTimer);
    this.#flushTimer = undefined;
    if (this.#listener && this.#room.connection.isOpen) this.#room.send(BATCH, this.#batch);
    this.#batch = [];
    this.#batchBytes = 0;
    this.#flushedAtMs = performance.now();
  }

  /** @param {Incoming[]} items */
  #receive(items) {
    this.#missedPulses = 0;
    for (const item of items) {
      if (item[0] !== "pulse") this.#listener?.item(item);
      else if (performance.now() - this.#flushedAtMs > PULSE_MS / 2) this.#flush();
    }
  }

  #checkPulse() {
    this.#missedPulses += 1;
    this.#listener?.checked(this.#missedPulses <= QUIET_PULSES);
    if (this.#missedPulses <= MAX_MISSED_PULSES) return;
    this.#end(Close.rejoin, "The server stopped answering.");
    this.#room.connection.close();
  }

  /**
   * @param {number} code
   * @param {string} reason
   */
  #end(code, reason) {
    const listener = this.#listener;
    this.#stop();
    listener?.ended(code, reason);
  }

  #stop() {
    this.#listener = undefined;
    this.#stopWatchdog();
    clearTimeout(this.#flushTimer);
  }
}
