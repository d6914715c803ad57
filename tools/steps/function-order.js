// gzip finds repeats only within 32 KiB, so putting like functions side by side takes 3% off the
// compressed module.

import { readFunctionBodies } from "../../host-shim/node/wasm-layout.js";

const WINDOW_BYTES = 31_000;
/** Functions are alike if they share runs of this many bytes. */
const RUN_BYTES = 6;

/**
 * Names a module's functions so that they compress well when sorted by name.
 *
 * @param {Uint8Array} module It has no imports and no names.
 */
export function nameInBestOrder(module) {
  const order = bestOrder(readFunctionBodies(module).map((body) => Buffer.from(body)));
  const names = order.map((_, index) => {
    const name = `f${String(order.indexOf(index)).padStart(6, "0")}`;
    return [...leb128(index), ...sized([...Buffer.from(name)])];
  });
  const [customSection, functionNames] = [0, 1];
  const list = [...leb128(names.length), ...names.flat()];
  const section = [...sized([...Buffer.from("name")]), functionNames, ...sized(list)];
  return Buffer.concat([module, Buffer.from([customSection, ...sized(section)])]);
}

/**
 * Takes next, each time, the function that has the largest share of its runs in the window.
 *
 * @param {Buffer[]} bodies
 */
function bestOrder(bodies) {
  const runsOf = findSharedRuns(bodies);
  // The few extra keep a tiny function from going first for the sake of one run.
  const totals = runsOf.map((runs) => runs.reduce((sum, run) => sum + run.weight, 3));
  const inWindow = bodies.map(() => 0);
  /** @type {(index: number, change: 1 | -1) => void} */
  const slide = (index, change) => {
    for (const run of runsOf[index]) {
      const copiesBefore = run.copies;
      run.copies += change;
      if (copiesBefore > 0 && run.copies > 0) continue;
      for (const user of run.users) inWindow[user] += change * run.weight;
    }
  };
  const share = (/** @type {number} */ index) => inWindow[index] / totals[index];

  const left = new Set(bodies.keys());
  const order = [];
  let [oldest, windowBytes] = [0, 0];
  while (left.size > 0) {
    const next = [...left].reduce((best, index) => (share(index) > share(best) ? index : best));
    left.delete(next);
    order.push(next);
    slide(next, 1);
    windowBytes += bodies[next].length;
    for (; windowBytes > WINDOW_BYTES; oldest++) {
      slide(order[oldest], -1);
      windowBytes -= bodies[order[oldest]].length;
    }
  }
  return order;
}

/**
 * @typedef {object} Run
 * @property {number[]} users The functions that have it.
 * @property {number} weight Less for a common one, which will be in the window anyway.
 * @property {number} copies How many functions in the window have it.
 */

/**
 * For each function, the runs that another has too.
 *
 * @param {Buffer[]} bodies
 */
function findSharedRuns(bodies) {
  /** @type {Map<number, number[]>} */
  const usersByRun = new Map();
  bodies.forEach((body, index) => {
    for (let at = 0; at + RUN_BYTES <= body.length; at++) {
      const run = body.readUIntLE(at, RUN_BYTES);
      const users = usersByRun.get(run) ?? [];
      if (users.at(-1) !== index) users.push(index);
      usersByRun.set(run, users);
    }
  });
  /** @type {Run[][]} */
  const runsOf = bodies.map(() => []);
  for (const users of usersByRun.values()) {
    const run = { users, weight: 1 / Math.sqrt(users.length), copies: 0 };
    if (users.length > 1) for (const user of users) runsOf[user].push(run);
  }
  return runsOf;
}

/** @type {(value: number) => number[]} */
const leb128 = (value) => (value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...leb128(value >> 7)]);

/** @param {number[]} bytes */
const sized = (bytes) => [...leb128(bytes.length), ...bytes];
