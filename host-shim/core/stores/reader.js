// Asks the module about saves. What counts as a reward is a rule of the game, so only it can say
// whether one save holds all that another does.

import { checkBytes, messageOf } from "../checks.js";
import { Call, hasExport, Instance } from "../instance.js";
import { crc32 } from "../recording/crc32.js";
import { concat, decodeJson, encodeSave } from "../records.js";

/**
 * @typedef {object} SavedCharacter
 * @property {string} userId
 * @property {string} [name] What its player was last called.
 * @property {number} level
 * @property {number} xp
 * @property {string[]} items
 */

/**
 * @typedef {object} SaveSummary
 * @property {"party" | "dungeon"} behaviour
 * @property {string} campaign The same in every copy and fork of one campaign.
 * @property {number} revision
 * @property {number} version Of the save's format.
 * @property {boolean} blank Nothing has been earned in it.
 * @property {string} [world]
 * @property {string} [levelName]
 * @property {number} [playedMs]
 * @property {SavedCharacter[]} characters
 */

/**
 * How one save stands to another. It is "ahead" if it holds every reward of the other and more,
 * and "forked" if each has a reward that the other lacks.
 *
 * @typedef {"same" | "ahead" | "behind" | "forked" | "unrelated"} Relation
 */

/**
 * One idle instance for each module, which the engine may take back.
 *
 * @type {WeakMap<WebAssembly.Module, WeakRef<Instance>>}
 */
const instances = new WeakMap();

/**
 * Says what a save holds. It needs no world. If the save cannot be read, it throws an error that
 * begins with "save: ".
 *
 * @param {WebAssembly.Module} module
 * @param {Uint8Array} bytes
 * @returns {SaveSummary}
 */
export function readSave(module, bytes) {
  checkBytes("save", bytes);
  if (!hasExport(module, "read_save")) return readHeader(bytes);
  return ask(module, Call.readSave, encodeSave(bytes));
}

/**
 * The summary, or nothing for bytes that are no readable save.
 *
 * @param {WebAssembly.Module} module
 * @param {Uint8Array} bytes
 */
export function summaryOf(module, bytes) {
  return unlessUnusable(() => readSave(module, bytes));
}

/**
 * A save that cannot be read is unrelated to every other, and so is never written over.
 *
 * @param {WebAssembly.Module} module
 * @param {Uint8Array} save
 * @param {Uint8Array} other
 * @returns {Relation}
 */
export function compareSaves(module, save, other) {
  const compare = hasExport(module, "compare_saves")
    ? () => ask(module, Call.compareSaves, concat([encodeSave(save), encodeSave(other)]))
    : () => compareHeaders(readHeader(save), readHeader(other));
  return unlessUnusable(compare) ?? "unrelated";
}

/** @param {unknown} error */
export function isAboutSave(error) {
  return messageOf(error).startsWith("save:");
}

/**
 * @template Result
 * @param {() => Result} read
 */
function unlessUnusable(read) {
  try {
    return read();
  } catch (error) {
    if (!isAboutSave(error)) throw error;
    return undefined;
  }
}

/**
 * @param {WebAssembly.Module} module
 * @param {number} call
 * @param {Uint8Array} input
 */
function ask(module, call, input) {
  let instance = instances.get(module)?.deref();
  if (!instance || instance.trapped) {
    instance = new Instance(module);
    instances.set(module, new WeakRef(instance));
  }
  if (!instance.write(input)) throw new RangeError("the module has no memory left to read a save");
  const result = instance.call(call, 0, 0, input.length);
  if (result < 0) throw new Error(instance.text(result));
  return decodeJson(instance.output(result));
}

// A page may serve its own copy of the first release's module, which cannot be asked. Its saves
// have no lineage, so the header is all that there is to go by.

const HEADER_BYTES = 27;

/**
 * @param {Uint8Array} bytes
 * @returns {SaveSummary}
 */
function readHeader(bytes) {
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < HEADER_BYTES || header.getUint32(4, true) !== crc32(bytes.subarray(8))) {
    throw new Error("save: it is damaged, or not a Torchpass save");
  }
  const version = header.getUint16(9, true);
  if (version > 1) throw new Error("save: it is newer than this module");
  return {
    behaviour: bytes[8] === 1 ? "party" : "dungeon",
    campaign: header.getBigUint64(11, true).toString(16).padStart(16, "0"),
    revision: Number(header.getBigUint64(19, true)),
    version,
    blank: false,
    characters: [],
  };
}

/**
 * @param {SaveSummary} save
 * @param {SaveSummary} other
 * @returns {Relation}
 */
function compareHeaders(save, other) {
  if (save.behaviour !== other.behaviour || save.campaign !== other.campaign) return "unrelated";
  if (save.revision === other.revision) return "same";
  return save.revision > other.revision ? "ahead" : "behind";
}
