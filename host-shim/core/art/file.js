// The frame of a compiled world: where its art is, and the blobs that the art points into.

import { checkBytes } from "../checks.js";
import { crc32 } from "../recording/crc32.js";

/** @import { Bytes } from "./types.js" */

const MAGIC = "TPWD";
const HEADER_BYTES = 14;
const ART_HEADER_BYTES = 6;
const NEWEST_VERSION = 2;
const NEWEST_ART_VERSION = 2;
const MAX_WORLD_BYTES = 24 << 20;

export const damaged = () => new Error("world: its art is damaged");

/**
 * @param {Uint8Array} world
 * @returns {{ version: number, game: Bytes, artVersion: number, index: Bytes, blobs: Blobs }} `artVersion` is 0 if
 *   the world has no art.
 */
export function sectionsOf(world) {
  checkBytes("the world", world);
  if (world.length < HEADER_BYTES || String.fromCharCode(...world.subarray(0, 4)) !== MAGIC) {
    throw new Error("world: it is not a compiled world; make one with `torchpass build`");
  }
  if (world.length > MAX_WORLD_BYTES) throw new Error("world: it is too large");
  // A copy, so that the art outlives whatever the caller does with its buffer.
  const bytes = new Uint8Array(world);
  const fields = new DataView(bytes.buffer);
  const version = fields.getUint16(4, true);
  refuseNewer("it", version, NEWEST_VERSION);
  const artStart = HEADER_BYTES + fields.getUint32(6, true);
  const game = bytes.subarray(HEADER_BYTES, artStart);
  if (artStart > bytes.length || crc32(game) !== fields.getUint32(10, true)) {
    throw new Error("world: it is damaged: its checksum does not match");
  }
  const none = bytes.subarray(0, 0);
  if (artStart === bytes.length)
    return { version, game, artVersion: 0, index: none, blobs: new Blobs(none) };
  const indexStart = artStart + ART_HEADER_BYTES;
  if (indexStart > bytes.length) throw damaged();
  const artVersion = fields.getUint16(artStart, true);
  refuseNewer("its art", artVersion, NEWEST_ART_VERSION);
  const indexEnd = indexStart + fields.getUint32(artStart + 2, true);
  if (artVersion === 0 || indexEnd > bytes.length) throw damaged();
  const blobs = new Blobs(bytes.subarray(indexEnd));
  return { version, game, artVersion, index: bytes.subarray(indexStart, indexEnd), blobs };
}

/**
 * @param {string} what
 * @param {number} version
 * @param {number} newest
 */
function refuseNewer(what, version, newest) {
  if (version <= newest) return;
  const versions = `format version ${version}, and this reads up to ${newest}`;
  throw new Error(`world: ${what} is from a newer release: it has ${versions}`);
}

export class Blobs {
  /** @type {Map<string, Bytes>} */
  #slices = new Map();
  #bytes;

  /** @param {Bytes} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  /**
   * The same range is always the same object, so that a file is decoded once.
   * @param {{ start: number, length: number }} range
   */
  slice({ start, length }) {
    if (start + length > this.#bytes.length) throw damaged();
    const key = `${start} ${length}`;
    const slice = this.#slices.get(key) ?? this.#bytes.subarray(start, start + length);
    this.#slices.set(key, slice);
    return slice;
  }
}

/**
 * Unpacks zlib, and stops as soon as it passes `maxBytes`.
 * @param {Bytes} packed
 * @param {number} maxBytes
 * @returns {Promise<Bytes>}
 */
export async function inflate(packed, maxBytes) {
  let length = 0;
  const bound = new TransformStream({
    transform(chunk, output) {
      length += chunk.length;
      if (length > maxBytes) output.error();
      else output.enqueue(chunk);
    },
  });
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  try {
    return new Uint8Array(await new Response(stream.pipeThrough(bound)).arrayBuffer());
  } catch {
    throw damaged();
  }
}

/**
 * @param {Bytes} packed
 * @param {number} cells
 */
export async function inflateGids(packed, cells) {
  const bytes = await inflate(packed, cells * 4);
  if (bytes.length !== cells * 4) throw damaged();
  return new Uint32Array(bytes.buffer);
}

/** @param {Bytes} bytes */
export function parseJson(bytes) {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw damaged();
  }
}
