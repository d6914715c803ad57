// The ABI's records (`u32 length of the rest, u8 kind, payload`): start's input, and effects.

import { checkBytes, checkObject, wrongArgument } from "./checks.js";

/** @import { Effect, StartOptions } from "./types.js" */

export const Input = Object.freeze({ options: 1, seed: 2, world: 3, save: 4, suspended: 5 });
export const RECORD_HEADER_BYTES = 5;
export const MAX_SAVE_BYTES = 4 * 1024 * 1024;
export const MAX_SEED_BYTES = 64;

const SEND = 1;
const SAVE = 2;
const EVENT = 3;
const LOG = 4;
const RELIABLE = 1;
const TO_ALL = 2;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** An escaped backslash, or half of a surrogate pair: JSON.stringify escapes only lone ones. */
const LONE_SURROGATE = /\\\\|\\ud[89a-f][0-9a-f]{2}/g;

/**
 * A name cut in the middle of an emoji is not valid Unicode. It is mended, so that its player is
 * not refused.
 *
 * @param {unknown} value
 */
export function encodeJson(value) {
  const json = JSON.stringify(value);
  return encoder.encode(
    json.replace(LONE_SURROGATE, (found) => (found[1] === "u" ? "\ufffd" : found)),
  );
}

/** @param {Uint8Array} bytes */
export function decodeJson(bytes) {
  return JSON.parse(decoder.decode(bytes));
}

/** @param {Uint8Array[]} parts */
export function concat(parts) {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/**
 * @param {Uint8Array} a
 * @param {Uint8Array} b
 */
export function sameBytes(a, b) {
  return a === b || (a.length === b.length && a.every((byte, at) => byte === b[at]));
}

/**
 * @param {number} kind
 * @param {Uint8Array} payload
 */
export function encodeRecord(kind, payload) {
  const record = new Uint8Array(RECORD_HEADER_BYTES + payload.length);
  new DataView(record.buffer).setUint32(0, 1 + payload.length, true);
  record[4] = kind;
  record.set(payload, RECORD_HEADER_BYTES);
  return record;
}

/** @param {StartOptions["seed"]} seed */
export function seedBytes(seed) {
  if (seed === undefined) return crypto.getRandomValues(new Uint8Array(32));
  if (typeof seed === "number" && Number.isFinite(seed)) {
    const bytes = new Uint8Array(8);
    new DataView(bytes.buffer).setFloat64(0, seed, true);
    return bytes;
  }
  if (!(seed instanceof Uint8Array)) {
    throw wrongArgument("seed", "a finite number or a Uint8Array", seed);
  }
  if (seed.length < 1 || seed.length > MAX_SEED_BYTES) {
    throw new RangeError(`seed must have 1 to ${MAX_SEED_BYTES} bytes, not ${seed.length}`);
  }
  return seed;
}

/**
 * All of start's input but the world, which a recording stores once for all of its players.
 *
 * @param {StartOptions & { suspended?: Uint8Array }} options
 */
export function encodeStart(options) {
  checkObject("options", options);
  const { seed, world, save, suspended, ...rest } = options;
  if (world !== undefined) checkBytes("world", world);
  const records = [
    encodeRecord(Input.options, encodeJson(rest)),
    encodeRecord(Input.seed, seedBytes(seed)),
  ];
  if (save !== undefined) records.push(encodeSave(save));
  if (suspended !== undefined) records.push(encodeRecord(Input.suspended, suspended));
  return concat(records);
}

/** @param {Uint8Array} save */
export function encodeSave(save) {
  checkBytes("save", save);
  if (save.length > MAX_SAVE_BYTES) throw new Error("save: it is over the limit of 4 MiB");
  return encodeRecord(Input.save, save);
}

/**
 * @param {Uint8Array} input What `encodeStart` returned.
 * @param {Uint8Array | undefined} world
 */
export function withWorld(input, world) {
  return world ? concat([input, encodeRecord(Input.world, world)]) : input;
}

/**
 * Reads the effects in `output`. None of them points into it, so it may be the module's memory.
 *
 * @param {Uint8Array} output
 * @returns {Effect[]}
 */
export function decodeEffects(output) {
  const effects = [];
  for (let at = 0; at < output.length;) {
    const start = at + RECORD_HEADER_BYTES;
    const end = at + 4 + (readI32(output, at) >>> 0);
    if (end < start || end > output.length) throw malformed();
    const kind = output[at + 4];
    if (kind === SEND) effects.push(decodeSend(output, start, end));
    else if (kind >= SAVE && kind <= LOG)
      effects.push(decodeOther(kind, output.subarray(start, end)));
    at = end;
  }
  return effects;
}

/**
 * @param {Uint8Array} output
 * @param {number} start
 * @param {number} end
 * @returns {Effect}
 */
function decodeSend(output, start, end) {
  const flags = output[start];
  const count = output[start + 1] | (output[start + 2] << 8);
  const body = start + 3 + 4 * count;
  if (body > end) throw malformed();
  const to = flags & TO_ALL ? "all" : readIds(output, start + 3, count);
  return { type: "send", to, reliable: (flags & RELIABLE) !== 0, bytes: output.slice(body, end) };
}

/**
 * @param {number} kind
 * @param {Uint8Array} payload
 * @returns {Effect}
 */
function decodeOther(kind, payload) {
  if (kind === LOG) return { type: "log", text: decoder.decode(payload) };
  if (kind === EVENT) {
    const { name, data } = decodeJson(payload);
    return { type: "event", name, data };
  }
  const body = 10 + (payload[8] | (payload[9] << 8));
  if (body > payload.length) throw malformed();
  return {
    type: "save",
    campaign: decoder.decode(payload.subarray(10, body)),
    revision: new DataView(payload.buffer, payload.byteOffset).getFloat64(0, true),
    bytes: payload.slice(body),
  };
}

/**
 * @param {Uint8Array} bytes
 * @param {number} at
 * @param {number} count
 */
function readIds(bytes, at, count) {
  if (count === 1) return [readI32(bytes, at)];
  return Array.from({ length: count }, (_, index) => readI32(bytes, at + 4 * index));
}

/**
 * @param {Uint8Array} bytes
 * @param {number} at
 */
function readI32(bytes, at) {
  return bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
}

function malformed() {
  return new Error("the module returned a malformed effect record");
}
