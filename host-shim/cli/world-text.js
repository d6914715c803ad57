// How `check` and `build` put a compiler's findings into words.

import { describeProblem } from "../core/authoring/compile.js";

/** @import { LevelReport, WorldError } from "../core/authoring/compile.js" */

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Names in someone else's map must not steer the terminal.
 *
 * @param {string} line
 */
export function printable(line) {
  return line.replace(/\p{Cc}/gu, "\ufffd");
}

/** @param {string[]} warnings */
export function printWarnings(warnings) {
  for (const warning of warnings) console.error(`warning: ${printable(warning)}`);
}

/** @param {WorldError} error */
export function printFailure({ problems, warnings }) {
  printWarnings(warnings);
  for (const problem of problems) console.error(`error: ${printable(describeProblem(problem))}`);
}

/** @param {LevelReport} level */
export function describeLevel({ name, generated, width, height, solid, layers, objects }) {
  const size = `${name}: ${width}×${height} tiles`;
  if (generated) return [`${size}, generated`];
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const object of objects) {
    const isKind = object.class === "monster" || object.class === "item";
    const label = object.ignored ? "ignored" : isKind ? object.name : object.class;
    counts.set(label, (counts.get(label) ?? 0) + 1);
  }
  return [
    `${size}, ${solid} solid`,
    `  layers: ${layers.map((layer) => `${layer.name} (${layer.tiles})`).join(", ") || "none"}`,
    `  objects: ${[...counts].map(([label, count]) => `${label} (${count})`).join(", ")}`,
  ];
}
