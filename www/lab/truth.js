/**
 * @import { Bench } from "./bench/index.js"
 * @typedef {Awaited<ReturnType<typeof import("torchpass/inspect").loadInspector>>} Inspector
 * @typedef {NonNullable<ReturnType<Inspector["state"]>>} State
 * @typedef {NonNullable<State["levels"]>[number]} LiveLevel
 * @typedef {State["shots"][number]} Shot
 */

const TICK_MS = 50;
/** A large world is read less often, so that reading it takes at most this share of the time. */
const MAX_TIME_SHARE = 0.05;
const SHOT_LIFETIME_TICKS = 24;

/** The owner's whole world, read from its instance as no player could. */
export class Truth {
  #bench;
  #inspector;
  #readAtMs = -Infinity;
  #restUntilMs = 0;
  /**
   * The last state that an owner led.
   * @type {State | undefined}
   */
  state;
  /** Whether the room's owner is leading now. */
  live = false;

  /**
   * @param {Bench} bench
   * @param {Inspector} inspector
   */
  constructor(bench, inspector) {
    this.#bench = bench;
    this.#inspector = inspector;
  }

  update() {
    const startMs = performance.now();
    if (startMs < this.#restUntilMs || this.#bench.clock.now() - this.#readAtMs < TICK_MS) return;
    this.read();
    this.#restUntilMs = startMs + (performance.now() - startMs) / MAX_TIME_SHARE;
  }

  /** The state at this instant, if anyone is leading. */
  read() {
    const bytes = this.#bench.owner?.session?.inspect();
    const state = (bytes && this.#inspector.state(bytes)) ?? undefined;
    this.#readAtMs = this.#bench.clock.now();
    this.live = state !== undefined;
    this.state = state ?? this.state;
    return state;
  }

  /** @param {number | undefined} level */
  liveLevel(level) {
    return liveLevelsOf(this.state).find((live) => live.level === level);
  }

  /**
   * The shots that are worth drawing, oldest first, each with a freshness that falls from 1 to 0.
   * @param {number | undefined} level
   */
  recentShots(level) {
    const shots = this.liveLevel(level)?.shots ?? [];
    const tick = this.state?.tick ?? 0;
    return shots
      .map((shot) => ({ ...shot, freshness: 1 - (tick - shot.tick) / SHOT_LIFETIME_TICKS }))
      .filter((shot) => shot.freshness > 0);
  }
}

/**
 * @param {State | undefined} state
 * @returns {LiveLevel[]}
 */
export function liveLevelsOf(state) {
  return state ? (state.levels ?? [state]) : [];
}
