// Reads what WebAssembly.Module does not tell: function types and bodies, and memory limits.

import { PAGE_BYTES } from "../core/instance.js";

const SECTION = { type: 1, function: 3, memory: 5, export: 7, code: 10 };
const FUNCTION_TYPE = 0x60;
const FUNCTION_EXPORT = 0;
const HEADER_BYTES = 8;
/** @type {Record<number, string>} */
const VALUE_TYPES = { 0x7f: "i32", 0x7e: "i64", 0x7d: "f32", 0x7c: "f64", 0x7b: "v128" };
/** These two are followed by the type that they refer to. */
const TYPED_REFERENCES = [0x63, 0x64];

/**
 * @typedef {object} Layout
 * @property {Map<string, string>} signatures Of each exported function, as "(f64, i32) -> i32".
 * @property {{initialBytes: number, maxBytes?: number, plain: boolean}[]} memories
 *   `plain` is false for a shared or 64-bit memory.
 */

class Reader {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.at = 0;
  }

  /** @param {number} length */
  take(length) {
    if (this.at + length > this.bytes.length) throw new Error("a section ends too soon");
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  /** An unsigned LEB128 number. */
  number() {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const [byte] = this.take(1);
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
  }

  /**
   * @template T
   * @param {(reader: Reader) => T} read
   */
  list(read) {
    return Array.from({ length: this.number() }, () => read(this));
  }
}

/**
 * @param {Uint8Array} bytes A module that has already compiled.
 * @param {number} importedFunctions These come first in the numbering of functions.
 * @returns {Layout}
 */
export function readLayout(bytes, importedFunctions) {
  const sections = readSections(bytes);
  /** @type {<T>(id: number, read: (reader: Reader) => T) => T[]} */
  const entries = (id, read) => sections.get(id)?.list(read) ?? [];
  const types = entries(SECTION.type, readSignature);
  const functionTypes = entries(SECTION.function, (reader) => types[reader.number()]);
  const signatures = new Map();
  for (const { name, kind, index } of entries(SECTION.export, readExport)) {
    if (kind !== FUNCTION_EXPORT) continue;
    signatures.set(name, functionTypes[index - importedFunctions] ?? "an import");
  }
  return { signatures, memories: entries(SECTION.memory, readMemory) };
}

/** @param {Uint8Array} bytes A module that has already compiled. */
export function readFunctionBodies(bytes) {
  const code = readSections(bytes).get(SECTION.code);
  return code?.list((reader) => reader.take(reader.number())) ?? [];
}

/** @param {Uint8Array} bytes */
function readSections(bytes) {
  const reader = new Reader(bytes.subarray(HEADER_BYTES));
  /** @type {Map<number, Reader>} */
  const sections = new Map();
  while (reader.at < reader.bytes.length) {
    const id = reader.number();
    sections.set(id, new Reader(reader.take(reader.number())));
  }
  return sections;
}

/** @param {Reader} reader */
function readSignature(reader) {
  if (reader.number() !== FUNCTION_TYPE) throw new Error("it declares garbage-collected types");
  const parameters = reader.list(readValueType);
  const results = reader.list(readValueType);
  return `(${parameters.join(", ")}) -> ${results.join(", ") || "nothing"}`;
}

/** @param {Reader} reader */
function readValueType(reader) {
  const code = reader.number();
  if (TYPED_REFERENCES.includes(code)) reader.number();
  return VALUE_TYPES[code] ?? "reference";
}

/** @param {Reader} reader */
function readExport(reader) {
  const name = new TextDecoder().decode(reader.take(reader.number()));
  return { name, kind: reader.number(), index: reader.number() };
}

/** @param {Reader} reader */
function readMemory(reader) {
  const flags = reader.number();
  const initialBytes = reader.number() * PAGE_BYTES;
  const maxBytes = flags & 1 ? reader.number() * PAGE_BYTES : undefined;
  return { initialBytes, maxBytes, plain: flags <= 1 };
}
