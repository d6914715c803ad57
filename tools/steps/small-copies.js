// `memory.copy` calls into the engine, which costs more than moving a small struct does: a twentieth
// of the owner's tick in all. Spelling each copy out would make the module too large, so all copies
// of one size share a function.

import binaryen from "binaryen";

const WORD_BYTES = 8;
/** Longer copies are rare. */
const LONGEST_BYTES = 64;

/**
 * Gives a module in which each copy of a small, fixed size is a call.
 *
 * @param {binaryen.Module} module
 */
export function withSmallCopiesAsCalls(module) {
  /** @type {Set<number>} */
  const sizes = new Set();
  const text = module.emitStackIR().replace(/i32\.const (\d+)\s+memory\.copy/g, (copy, digits) => {
    const bytes = Number(digits);
    if (bytes <= WORD_BYTES || bytes > LONGEST_BYTES || bytes % 4 !== 0) return copy;
    sizes.add(bytes);
    return `call $copy${bytes}`;
  });
  const end = text.lastIndexOf(")");
  return binaryen.parseText(`${text.slice(0, end)}${[...sizes].map(copier).join("\n")})`);
}

/**
 * It loads every word before it stores any, since the two places may overlap.
 *
 * @param {number} bytes
 */
function copier(bytes) {
  const words = Array.from({ length: Math.ceil(bytes / WORD_BYTES) }, (_, index) => {
    const offset = index * WORD_BYTES;
    return { offset, type: offset + WORD_BYTES <= bytes ? "i64" : "i32" };
  });
  const loads = words.map(
    ({ offset, type }) => `local.get $to local.get $from ${type}.load offset=${offset}`,
  );
  const stores = words.map(({ offset, type }) => `${type}.store offset=${offset}`).reverse();
  return `(func $copy${bytes} (param $to i32) (param $from i32) ${[...loads, ...stores].join(" ")})`;
}
