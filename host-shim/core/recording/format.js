// The recording file, written and read. docs/recordings.md specifies it.

import { messageOf } from "../checks.js";
import { Call } from "../instance.js";
import { concat, decodeJson, encodeJson, encodeRecord, RECORD_HEADER_BYTES } from "../records.js";
import { crc32 } from "./crc32.js";

export const MAX_RECORDING_BYTES = 256 * 1024 * 1024;
export const MAX_PEERS = 65536;

const MAGIC = [0x54, 0x50, 0x52, 0x43];
const VERSION = 1;
const FILE_HEADER_BYTES = 8;
const Kind = Object.freeze({ module: 1, world: 2, peer: 3, call: 4, check: 5, end: 6 });
const CALL_HEADER_BYTES = 15;
const CHECK_BYTES = 10;
const END_RECORD_BYTES = RECORD_HEADER_BYTES + 4;

export const CHECK_RECORD_BYTES = RECORD_HEADER_BYTES + CHECK_BYTES;

/** @typedef {{ call: number, nowMs: number, id: number, input: Uint8Array }} RecordedCall */
/** @typedef {{ outputCrc: number, stateCrc: number }} Check */

/** Appends records to a buffer that grows. */
export class Writer {
  #bytes = new Uint8Array(1 << 16);
  #view = new DataView(this.#bytes.buffer);
  #length = FILE_HEADER_BYTES;

  constructor() {
    this.#bytes.set(MAGIC);
    this.#view.setUint32(4, VERSION, true);
  }

  /** The size of the file if it ended here. */
  get fileBytes() {
    return this.#length + END_RECORD_BYTES;
  }

  /** @param {Uint8Array} bytes */
  module(bytes) {
    this.#append(Kind.module, 0, bytes);
  }

  /** @param {Uint8Array} bytes */
  world(bytes) {
    this.#append(Kind.world, 0, bytes);
  }

  /** @param {{ netId: number, name: string }} player */
  peer(player) {
    this.#append(Kind.peer, 0, encodeJson(player));
  }

  /**
   * @param {number} peer
   * @param {RecordedCall} call
   */
  call(peer, { call, nowMs, id, input }) {
    const at = this.#append(Kind.call, CALL_HEADER_BYTES, input);
    this.#view.setUint16(at, peer, true);
    this.#view.setUint8(at + 2, call);
    this.#view.setFloat64(at + 3, nowMs, true);
    this.#view.setInt32(at + 11, id, true);
  }

  /**
   * @param {number} peer
   * @param {Check} check
   */
  check(peer, { outputCrc, stateCrc }) {
    const at = this.#append(Kind.check, CHECK_BYTES, new Uint8Array(0));
    this.#view.setUint16(at, peer, true);
    this.#view.setUint32(at + 2, outputCrc, true);
    this.#view.setUint32(at + 6, stateCrc, true);
  }

  /**
   * The file so far, ending in some checks that the writer itself does not keep.
   *
   * @param {[peer: number, check: Check][]} lastChecks
   */
  file(lastChecks) {
    const kept = this.#length;
    for (const [peer, check] of lastChecks) this.check(peer, check);
    const body = this.#bytes.subarray(0, this.#length);
    this.#length = kept;
    const checksum = new Uint8Array(4);
    new DataView(checksum.buffer).setUint32(0, crc32(body), true);
    return concat([body, encodeRecord(Kind.end, checksum)]);
  }

  /**
   * Returns where the caller writes the payload's fixed fields, which come before `tail`.
   *
   * @param {number} kind
   * @param {number} fixedBytes
   * @param {Uint8Array} tail
   */
  #append(kind, fixedBytes, tail) {
    const at = this.#length + RECORD_HEADER_BYTES;
    const end = at + fixedBytes + tail.length;
    if (end > this.#bytes.length) {
      const larger = new Uint8Array(Math.ceil(end * 1.5));
      larger.set(this.#bytes);
      this.#bytes = larger;
      this.#view = new DataView(larger.buffer);
    }
    this.#view.setUint32(this.#length, 1 + fixedBytes + tail.length, true);
    this.#view.setUint8(this.#length + 4, kind);
    this.#bytes.set(tail, at + fixedBytes);
    this.#length = end;
    return at;
  }
}

/**
 * @typedef {object} RecordedPeer
 * @property {number} netId
 * @property {string} name
 * @property {number[]} steps Where each of its calls and checks starts in the file.
 * @property {number} firstMs
 * @property {number} lastMs
 * @property {boolean} destroyed
 */

/** A file that has been checked from end to end, so that reading a step cannot fail. */
export class Recording {
  #bytes;
  #view;
  /** @type {Uint8Array} */
  module = new Uint8Array(0);
  /** @type {Uint8Array[]} */
  worlds = [];
  /** @type {RecordedPeer[]} */
  peers = [];

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const end = this.#checkEnvelope();
    for (let at = FILE_HEADER_BYTES; at < end; at += 4 + this.#view.getUint32(at, true)) {
      try {
        this.#index(at, end);
      } catch (cause) {
        throw new Error(`the recording is damaged at byte ${at}: ${messageOf(cause)}`, { cause });
      }
    }
    if (this.module.length === 0) throw new Error("the recording holds no module");
    if (this.peers.some((peer) => peer.steps.length === 0)) {
      throw new Error("the recording names a player that never starts");
    }
    const firstMs = this.peers.reduce((least, peer) => Math.min(least, peer.firstMs), Infinity);
    if (this.peers.some((peer) => peer.lastMs - firstMs === Infinity)) {
      throw new Error("the recording is damaged: its times are too far apart");
    }
  }

  /**
   * @param {number} at One of a peer's `steps`.
   * @returns {RecordedCall | Check}
   */
  step(at) {
    const view = this.#view;
    const fields = at + RECORD_HEADER_BYTES;
    if (this.#bytes[at + 4] === Kind.check) {
      return {
        outputCrc: view.getUint32(fields + 2, true),
        stateCrc: view.getUint32(fields + 6, true),
      };
    }
    return {
      call: view.getUint8(fields + 2),
      nowMs: view.getFloat64(fields + 3, true),
      id: view.getInt32(fields + 11, true),
      input: this.#bytes.subarray(fields + CALL_HEADER_BYTES, at + 4 + view.getUint32(at, true)),
    };
  }

  /** Returns where the end record starts. */
  #checkEnvelope() {
    const bytes = this.#bytes;
    if (bytes.length < FILE_HEADER_BYTES || MAGIC.some((byte, at) => bytes[at] !== byte)) {
      throw new Error("this is not a Torchpass recording");
    }
    const version = this.#view.getUint32(4, true);
    if (version !== VERSION) {
      throw new Error(
        `the recording has format version ${version}; this Torchpass reads ${VERSION}`,
      );
    }
    if (bytes.length > MAX_RECORDING_BYTES) throw new Error("the recording is over 256 MiB");
    const end = bytes.length - END_RECORD_BYTES;
    if (
      end < FILE_HEADER_BYTES ||
      this.#view.getUint32(end, true) !== 5 ||
      bytes[end + 4] !== Kind.end
    ) {
      throw new Error("the recording is cut short");
    }
    if (this.#view.getUint32(end + RECORD_HEADER_BYTES, true) !== crc32(bytes.subarray(0, end))) {
      throw new Error("the recording is damaged: its checksum is wrong");
    }
    return end;
  }

  /**
   * @param {number} at
   * @param {number} end
   */
  #index(at, end) {
    const length = this.#view.getUint32(at, true);
    if (length === 0 || at + 4 + length > end) throw new Error("a record has a wrong length");
    const kind = this.#bytes[at + 4];
    const payload = this.#bytes.subarray(at + RECORD_HEADER_BYTES, at + 4 + length);
    if (kind === Kind.module) this.module = payload;
    else if (kind === Kind.world) this.#addWorld(payload);
    else if (kind === Kind.peer) this.#addPeer(decodeJson(payload));
    else if (kind === Kind.call) this.#addStep(at, payload.length >= CALL_HEADER_BYTES);
    else if (kind === Kind.check) this.#addStep(at, payload.length >= CHECK_BYTES);
  }

  /** @param {Uint8Array} world */
  #addWorld(world) {
    if (this.worlds.push(world) > MAX_PEERS) throw new Error("there are too many worlds");
  }

  /** @param {{ netId?: unknown, name?: unknown } | null} player */
  #addPeer(player) {
    if (typeof player?.netId !== "number" || typeof player.name !== "string") {
      throw new Error("a player has no netId or no name");
    }
    if (this.peers.length === MAX_PEERS) throw new Error("there are too many players");
    const { netId, name } = player;
    this.peers.push({ netId, name, steps: [], firstMs: 0, lastMs: -Infinity, destroyed: false });
  }

  /**
   * @param {number} at
   * @param {boolean} whole
   */
  #addStep(at, whole) {
    if (!whole) throw new Error("a record is too short");
    const peer = this.peers[this.#view.getUint16(at + RECORD_HEADER_BYTES, true)];
    if (!peer) throw new Error("a record names an unknown player");
    const step = this.step(at);
    const starts = "call" in step && step.call === Call.start;
    if (starts !== (peer.steps.length === 0) || peer.destroyed) {
      throw new Error("a player's calls must lie between one start and its on_destroy");
    }
    peer.steps.push(at);
    if (!("call" in step)) return;
    if (step.call > Call.action) throw new Error(`callback ${step.call} is unknown`);
    if (!Number.isFinite(step.nowMs)) throw new Error("a call's time is not a finite number");
    if (starts && step.id !== -1 && !this.worlds[step.id]) throw new Error("a world is missing");
    if (starts) peer.firstMs = step.nowMs;
    peer.lastMs = Math.max(peer.lastMs, step.nowMs);
    peer.destroyed = step.call === Call.destroy;
  }
}
