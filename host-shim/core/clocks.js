import { checkDuration, wrongArgument } from "./checks.js";

/** @import { Clock } from "./types.js" */

/** @param {number} intervalMs */
function checkInterval(intervalMs) {
  if (!Number.isFinite(intervalMs) || intervalMs < 1) {
    throw wrongArgument("intervalMs", "1 or more", intervalMs);
  }
}

/**
 * Real time on ordinary timers, which a browser slows to once a second in a hidden tab.
 *
 * @type {Clock}
 */
export const systemClock = {
  now: () => performance.now(),
  every(intervalMs, callback) {
    checkInterval(intervalMs);
    const timer = setInterval(callback, intervalMs);
    return () => clearInterval(timer);
  },
};

/** @type {Clock | undefined} */
let sharedWorkerClock;

/**
 * Real time on a worker's timers, which keep their pace in a hidden tab. Where workers are missing
 * or forbidden, it falls back on ordinary timers.
 *
 * @returns {Clock}
 */
export function workerClock() {
  if (typeof Worker === "undefined") return systemClock;
  if (!sharedWorkerClock) {
    const metronome = new Metronome();
    sharedWorkerClock = {
      now: systemClock.now,
      every: (intervalMs, callback) => metronome.add(intervalMs, callback),
    };
  }
  return sharedWorkerClock;
}

const WORKER_SOURCE =
  "onmessage = ({ data: [id, waitMs] }) => setTimeout(() => postMessage(id), waitMs);";

/** @typedef {{ intervalMs: number, dueMs: number, callbacks: Set<() => void> }} Beat */

/**
 * One worker for the page, and one timer for all callbacks of the same interval. Each beat asks
 * for the next, so a frozen page wakes to one beat and not to a queue of them.
 */
class Metronome {
  /** @type {Map<number, Beat>} */
  #beats = new Map();
  #nextId = 0;
  #worker = this.#startWorker();

  /**
   * @param {number} intervalMs
   * @param {() => void} callback
   */
  add(intervalMs, callback) {
    checkInterval(intervalMs);
    const beat = this.#beatOf(intervalMs);
    const own = () => callback();
    beat.callbacks.add(own);
    return () => void beat.callbacks.delete(own);
  }

  /** @param {number} intervalMs */
  #beatOf(intervalMs) {
    for (const beat of this.#beats.values()) if (beat.intervalMs === intervalMs) return beat;
    /** @type {Beat} */
    const beat = { intervalMs, dueMs: performance.now(), callbacks: new Set() };
    this.#beats.set(this.#nextId, beat);
    this.#schedule(this.#nextId++, beat);
    return beat;
  }

  #startWorker() {
    try {
      const source = new Blob([WORKER_SOURCE], { type: "text/javascript" });
      const worker = new Worker(URL.createObjectURL(source));
      worker.onmessage = ({ data }) => this.#fire(data);
      worker.onerror = () => this.#fallBack();
      return worker;
    } catch {
      return undefined;
    }
  }

  #fallBack() {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const [id, beat] of this.#beats) this.#schedule(id, beat);
  }

  /**
   * @param {number} id
   * @param {Beat} beat
   */
  #schedule(id, beat) {
    const nowMs = performance.now();
    beat.dueMs += beat.intervalMs;
    if (beat.dueMs <= nowMs) beat.dueMs = nowMs + beat.intervalMs;
    if (this.#worker) this.#worker.postMessage([id, beat.dueMs - nowMs]);
    else setTimeout(() => this.#fire(id), beat.dueMs - nowMs);
  }

  /** @param {number} id */
  #fire(id) {
    const beat = this.#beats.get(id);
    if (!beat?.callbacks.size) return void this.#beats.delete(id);
    this.#schedule(id, beat);
    for (const callback of beat.callbacks) {
      try {
        callback();
      } catch (error) {
        reportError(error);
      }
    }
  }
}

/** Time that passes only when told to, for tests and simulations. It starts at 0. */
export class VirtualClock {
  #nowMs = 0;
  /** @type {Set<{ intervalMs: number, dueMs: number, callback: () => void }>} */
  #timers = new Set();

  now() {
    return this.#nowMs;
  }

  /**
   * @param {number} intervalMs
   * @param {() => void} callback
   * @returns {() => void}
   */
  every(intervalMs, callback) {
    checkInterval(intervalMs);
    const timer = { intervalMs, dueMs: this.#nowMs + intervalMs, callback };
    this.#timers.add(timer);
    return () => void this.#timers.delete(timer);
  }

  /**
   * Runs every timer that falls due, in order of time and then of age.
   *
   * @param {number} durationMs
   */
  advance(durationMs) {
    checkDuration("durationMs", durationMs);
    const endMs = this.#nowMs + durationMs;
    for (let dueMs = this.#nextDueMs(); dueMs <= endMs; dueMs = this.#nextDueMs()) {
      this.#nowMs = dueMs;
      for (const timer of this.#timers) {
        if (timer.dueMs > dueMs) continue;
        timer.dueMs += timer.intervalMs;
        timer.callback();
      }
    }
    this.#nowMs = Math.max(this.#nowMs, endMs);
  }

  #nextDueMs() {
    let dueMs = Infinity;
    for (const timer of this.#timers) dueMs = Math.min(dueMs, timer.dueMs);
    return dueMs;
  }
}
