// Plays one recorded peer. Its messages are in the recording, so it needs none of the others.

import { Call, Instance } from "../instance.js";
import { readState } from "../queries.js";
import { decodeEffects, withWorld } from "../records.js";
import { crc32 } from "./crc32.js";

/** @import { Check, RecordedCall, RecordedPeer, Recording } from "./format.js" */

/** @typedef {Extract<import("../view-types.js").GameEvent, { name: "chat" }>["data"]} ChatLine */
/** @typedef {{ next: number, nowMs: number, outputCrc: number, chat: ChatLine[] }} Position */
/** @typedef {{ position: Position, heap: Uint8Array }} Keyframe */

const MAX_CHAT_LINES = 40;

export class Playback {
  #recording;
  #steps;
  /** @type {Position} */
  #position;
  calls = 0;
  checks = 0;

  /**
   * @param {WebAssembly.Module} module
   * @param {Recording} recording
   * @param {RecordedPeer} peer
   * @param {Keyframe} [from]
   */
  constructor(module, recording, peer, from) {
    this.#recording = recording;
    this.#steps = peer.steps;
    this.#position = { next: 0, nowMs: peer.firstMs, outputCrc: 0, chat: [], ...from?.position };
    this.instance = from ? Instance.restore(module, from.heap) : new Instance(module);
  }

  /** The latest time of the calls made so far. */
  get nowMs() {
    return this.#position.nowMs;
  }

  get outputCrc() {
    return this.#position.outputCrc;
  }

  get chat() {
    return this.#position.chat;
  }

  /** @returns {Keyframe} */
  keyframe() {
    return { position: { ...this.#position }, heap: this.instance.heap.slice() };
  }

  /**
   * Returns whether it got there. It stops short of on_destroy unless `untilMs` is Infinity.
   *
   * @param {number} untilMs
   * @param {number} maxSteps
   */
  advance(untilMs, maxSteps) {
    for (let taken = 0; taken < maxSteps; taken++) {
      if (this.#position.next === this.#steps.length) return true;
      const step = this.#recording.step(this.#steps[this.#position.next]);
      if (!("call" in step)) this.#check(step);
      else if (step.nowMs > untilMs || (step.call === Call.destroy && untilMs < Infinity))
        return true;
      else this.#call(step);
      this.#position.next++;
    }
    return false;
  }

  /** @param {RecordedCall} recorded */
  #call({ call, nowMs, id, input }) {
    const whole = call === Call.start ? withWorld(input, this.#recording.worlds[id]) : input;
    this.#position.nowMs = Math.max(this.#position.nowMs, nowMs);
    if (!this.instance.write(whole)) throw new Error("the module refuses a recorded input");
    const result = this.instance.call(call, nowMs, id, whole.length);
    if (call === Call.start && result < 0) {
      throw new Error(`the module does not start: ${this.instance.text(result)}`);
    }
    const output = this.instance.output(result);
    this.#position.outputCrc = crc32(output, this.#position.outputCrc);
    for (const effect of decodeEffects(output)) {
      if (effect.type !== "event" || effect.name !== "chat") continue;
      // A new list each time, since keyframes share the old one.
      this.#position.chat = [...this.chat, effect.data].slice(-MAX_CHAT_LINES);
    }
    this.calls++;
  }

  /** @param {Check} check */
  #check({ outputCrc, stateCrc }) {
    if (stateCrc !== crc32(readState(this.instance))) {
      throw new Error("the state differs from the recorded hash");
    }
    if (outputCrc !== this.#position.outputCrc) {
      throw new Error("the effects differ from the recorded hash");
    }
    this.checks++;
  }
}
