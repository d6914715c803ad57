// Times a tape of one peer's calls on a fresh instance, with no other peer in the caches.
import { Peer } from "torchpass";
import { TICK_MS } from "./room.js";
import { quantile, WARM_UP_MS } from "./standard.js";

/** @typedef {import("./room.js").Call[][]} Tape */

/** Five seconds of play, which take a few hundredths of a second to replay. */
const TURN_TICKS = 100;

/**
 * Replays a tape, and gives the time of each whole tick after the warm-up: every message in, and
 * the tick, through `Peer`.
 * @param {WebAssembly.Module} module
 * @param {Tape} tape
 */
export function* timeTicks(module, tape) {
  const peer = new Peer(module);
  for (const [index, calls] of tape.entries()) {
    const startMs = performance.now();
    for (const call of calls) call(peer);
    const tookMs = performance.now() - startMs;
    if (index > WARM_UP_MS / TICK_MS) yield tookMs;
  }
}

/**
 * @param {WebAssembly.Module} module
 * @param {Tape} tape
 */
export function medianTickMs(module, tape) {
  return quantile([...timeTicks(module, tape)], 0.5);
}

/**
 * The median tick of each replay. They run in short turns, so that a change in the machine's speed
 * falls on all of them.
 * @param {Iterator<number>[]} replays Each gives the time of one tick after another.
 */
export function mediansInTurns(replays) {
  const sides = replays.map((replay) => ({ replay, times: /** @type {number[]} */ ([]) }));
  for (let hasMore = true; hasMore;) {
    hasMore = false;
    for (const { replay, times } of sides) {
      for (let tick = 0; tick < TURN_TICKS; tick++) {
        const { done, value } = replay.next();
        if (done) break;
        times.push(value);
        hasMore = true;
      }
    }
  }
  return sides.map(({ times }) => quantile(times, 0.5));
}

/**
 * The longest callback. Each call counts at its fastest of several runs, which leaves out the
 * pauses that the operating system and the garbage collector put in at random.
 * @param {(() => WebAssembly.Module)} moduleOf Gives the module for each run.
 * @param {Tape} tape
 */
export function longestCallMs(moduleOf, tape, runs = 3) {
  const calls = tape.flat();
  const fastest = new Float64Array(calls.length).fill(Infinity);
  for (let run = 0; run < runs; run++) {
    const peer = new Peer(moduleOf());
    calls.forEach((call, index) => {
      const startMs = performance.now();
      call(peer);
      fastest[index] = Math.min(fastest[index], performance.now() - startMs);
    });
  }
  // The first call is `start`, which platforms give a budget of its own.
  return { startMs: fastest[0], longestMs: fastest.subarray(1).reduce((a, b) => Math.max(a, b)) };
}

let coldCopies = 0;

/**
 * A module that the engine has not compiled yet. An empty custom section defeats its cache.
 * @param {Uint8Array} wasm
 */
export function coldModule(wasm) {
  const name = Buffer.from(`cold${coldCopies++}`);
  const section = Buffer.from([0, name.length + 1, name.length, ...name]);
  return new WebAssembly.Module(Buffer.concat([wasm, section]));
}
