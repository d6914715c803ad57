import { VirtualClock } from "torchpass";

const PUMP_INTERVAL_MS = 4;
/** The room's own resolution, so that the work is cut as finely as it can be. */
const STEP_MS = 5;
/** The longest that the players may keep the page from drawing or hearing a key. */
const BUDGET_MS = 12;
/** Time that is owed beyond this is forgiven, so that a stall is not followed by a rush. */
const MAX_DEBT_MS = 200;

/**
 * The room's clock. It follows real time while the machine keeps up; when it cannot, the game
 * slows for every player alike and the page does not.
 */
export class Pacer {
  clock = new VirtualClock();
  /** Game time for each unit of real time; 0 pauses. */
  speed = 1;
  #debtMs = 0;
  #pumpedAtMs = performance.now();
  #timer = setInterval(() => this.pump(), PUMP_INTERVAL_MS);

  /** Brings the clock up to date. Call it before drawing, so that movement is even. */
  pump() {
    const startMs = performance.now();
    const owedMs = this.#debtMs + (startMs - this.#pumpedAtMs) * this.speed;
    this.#debtMs = Math.min(owedMs, MAX_DEBT_MS * this.speed);
    this.#pumpedAtMs = startMs;
    while (this.#debtMs > 0 && performance.now() - startMs < BUDGET_MS) {
      const stepMs = Math.min(this.#debtMs, STEP_MS);
      this.#debtMs -= stepMs;
      this.clock.advance(stepMs);
    }
  }

  stop() {
    clearInterval(this.#timer);
  }
}

/** Shares a little time among many things, each call going on from where the last one stopped. */
export class Turns {
  #next = 0;

  /**
   * @template Item
   * @param {Item[]} items
   * @param {number} budgetMs At least one item has its turn, and none has two.
   * @param {(item: Item) => void} work
   */
  take(items, budgetMs, work) {
    const endMs = performance.now() + budgetMs;
    for (let taken = 0; taken < items.length; taken++) {
      this.#next = (this.#next + 1) % items.length;
      work(items[this.#next]);
      if (performance.now() >= endMs) return;
    }
  }
}

/**
 * @param {(nowMs: number) => void} draw
 * @returns {() => void} Stops it.
 */
export function everyFrame(draw) {
  let frame = requestAnimationFrame(function next(nowMs) {
    frame = requestAnimationFrame(next);
    draw(nowMs);
  });
  return () => cancelAnimationFrame(frame);
}
