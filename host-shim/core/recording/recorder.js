import { checkObject, wrongArgument } from "../checks.js";
import { Call } from "../instance.js";
import { sourceOf } from "../load.js";
import { readState } from "../queries.js";
import { sameBytes } from "../records.js";
import { crc32 } from "./crc32.js";
import { CHECK_RECORD_BYTES, MAX_PEERS, MAX_RECORDING_BYTES, Writer } from "./format.js";

/** @import { Instance } from "../instance.js" */
/** @import { StartOptions } from "../types.js" */
/** @import { Check, RecordedCall } from "./format.js" */

const DEFAULT_MAX_BYTES = 64 * 1024 * 1024;
const CHECK_INTERVAL_MS = 1000;
/** More than the fixed fields of the records that any one call adds. */
const CALL_OVERHEAD_BYTES = 128;

/**
 * A track for one more peer of `module`. Not public.
 *
 * @type {(recorder: Recorder, module: WebAssembly.Module) => Track}
 */
export let newTrack;

/** Records the sessions that it is passed to, as `join`'s `record`, into one file. */
export class Recorder {
  #tape;

  /** @param {{ maxBytes?: number }} [options] The file's limit: 64 MiB by default, 256 at most. */
  constructor(options = {}) {
    checkObject("options", options);
    const { maxBytes = DEFAULT_MAX_BYTES } = options;
    if (!Number.isInteger(maxBytes) || maxBytes < 1 || maxBytes > MAX_RECORDING_BYTES) {
      throw wrongArgument("maxBytes", `an integer from 1 to ${MAX_RECORDING_BYTES}`, maxBytes);
    }
    this.#tape = new Tape(maxBytes);
  }

  /** The limit was reached. What came before it is kept, and play goes on unrecorded. */
  get full() {
    return this.#tape.full;
  }

  /**
   * Everything recorded so far, as a file. Recording goes on, so it may be called again.
   *
   * @returns {Promise<Uint8Array>}
   */
  async finish() {
    return this.#tape.file();
  }

  static {
    newTrack = (recorder, module) => {
      recorder.#tape.useModule(module);
      return new Track(recorder.#tape);
    };
  }
}

/** What the tracks of one recorder share. */
class Tape {
  writer = new Writer();
  full = false;
  /** @type {Map<Track, number>} */
  running = new Map();
  #maxBytes;
  #peers = 0;
  /** @type {Uint8Array | undefined} */
  #module;
  /** @type {Uint8Array[]} */
  #worlds = [];

  /** @param {number} maxBytes */
  constructor(maxBytes) {
    this.#maxBytes = maxBytes;
  }

  /** @param {WebAssembly.Module} module */
  useModule(module) {
    const source = sourceOf(module);
    if (!source) throw new Error("a recording embeds the module, so it must come from loadModule");
    if (this.#module && !sameBytes(this.#module, source)) {
      throw new Error("all the sessions of one recording must use the same module");
    }
    if (!this.#module) this.writer.module(source);
    this.#module = source;
  }

  /**
   * Whether a call of this size fits beside every track's last check. Once one does not, all
   * tracks end at that moment.
   *
   * @param {number} inputBytes
   */
  fits(inputBytes) {
    const reservedBytes = CALL_OVERHEAD_BYTES + this.running.size * CHECK_RECORD_BYTES;
    if (this.writer.fileBytes + inputBytes + reservedBytes > this.#maxBytes) this.#fill();
    return !this.full;
  }

  /**
   * @param {Track} track
   * @param {StartOptions} options
   * @param {number} nowMs
   * @param {Uint8Array} input
   */
  begin(track, { me, players, world }, nowMs, input) {
    const name = players.find((player) => player.netId === me)?.name ?? "";
    let id = world ? this.#worlds.findIndex((known) => sameBytes(known, world)) : -1;
    const newWorld = id === -1 ? world : undefined;
    if (this.#peers === MAX_PEERS) this.#fill();
    // JSON may spell one character in six bytes.
    if (!this.fits(input.length + 6 * name.length + (newWorld?.length ?? 0))) return;
    if (newWorld) {
      id = this.#worlds.push(newWorld) - 1;
      this.writer.world(newWorld);
    }
    this.writer.peer({ netId: me, name });
    this.writer.call(this.#peers, { call: Call.start, nowMs, id, input });
    this.running.set(track, this.#peers++);
  }

  file() {
    if (this.#peers === 0) {
      const reason = this.full ? "maxBytes is too small" : "pass the recorder to join as `record`";
      throw new Error(`nothing is recorded: ${reason}`);
    }
    /** @type {[number, Check][]} */
    const lastChecks = [];
    for (const [track, peer] of this.running) {
      const check = track.check();
      if (check) lastChecks.push([peer, check]);
    }
    return this.writer.file(lastChecks);
  }

  #fill() {
    this.full = true;
    for (const track of this.running.keys()) track.end();
  }
}

/** One peer's calls from its start on, with hashes of what it answered and of its state. */
export class Track {
  #tape;
  /** @type {Instance | undefined} */
  #instance;
  #outputCrc = 0;
  #checkedMs = 0;

  /** @param {Tape} tape */
  constructor(tape) {
    this.#tape = tape;
  }

  /**
   * @param {Instance} instance
   * @param {StartOptions} options
   * @param {number} nowMs
   * @param {Uint8Array} input Without the world.
   */
  started(instance, options, nowMs, input) {
    this.#instance = instance;
    this.#outputCrc = 0;
    this.#checkedMs = nowMs;
    this.#tape.begin(this, options, nowMs, input);
  }

  /**
   * Comes before the input is put in the inbox, because hashing the state is itself a call.
   *
   * @param {RecordedCall} call
   */
  calling(call) {
    const peer = this.#tape.running.get(this);
    if (peer === undefined || !this.#tape.fits(call.input.length)) return;
    if (call.call === Call.destroy || Math.abs(call.nowMs - this.#checkedMs) >= CHECK_INTERVAL_MS) {
      this.#checkedMs = call.nowMs;
      this.#writeCheck();
    }
    this.#tape.writer.call(peer, call);
    if (call.call === Call.destroy) this.#tape.running.delete(this);
  }

  /** @param {Uint8Array} output */
  returned(output) {
    if (!this.#tape.full) this.#outputCrc = crc32(output, this.#outputCrc);
  }

  /** @returns {Check | undefined} */
  check() {
    if (!this.#instance || this.#instance.trapped) return undefined;
    return { outputCrc: this.#outputCrc, stateCrc: crc32(readState(this.#instance)) };
  }

  end() {
    this.#writeCheck();
    this.#tape.running.delete(this);
    this.#instance = undefined;
  }

  #writeCheck() {
    const peer = this.#tape.running.get(this);
    if (peer === undefined) return;
    const check = this.check();
    if (check) this.#tape.writer.check(peer, check);
  }
}
