import { isSettled } from "./ledger.js";

/**
 * @import { Bench } from "./bench/index.js"
 * @import { Seat } from "./bench/seat.js"
 */

export const DRILL_CRASHES = 5;
const STEP_INTERVAL_MS = 100;
/** Long enough to see each crash, and for the room to come to know the player that rejoined. */
const PAUSE_MS = 1000;

/** Crashes one owner after another, each in mid-fight. Each comes back, so the room never empties. */
export class Drill {
  #bench;
  #ledger;
  #crashesLeft = 0;
  #notBeforeMs = 0;
  /** @type {Seat | undefined} */
  #victim;
  /** What it is doing, in words; empty when it is not running. */
  status = "";

  /**
   * @param {Bench} bench
   * @param {import("./ledger.js").Ledger} ledger
   */
  constructor(bench, ledger) {
    this.#bench = bench;
    this.#ledger = ledger;
    bench.clock.every(STEP_INTERVAL_MS, () => this.running && this.#step());
    bench.watch({ restarting: () => this.stop() });
  }

  get running() {
    return this.status !== "";
  }

  start() {
    this.#crashesLeft = DRILL_CRASHES;
    this.#step();
  }

  stop() {
    this.#crashesLeft = 0;
    this.#bringBack();
    this.status = "";
  }

  #step() {
    const bench = this.#bench;
    const [latest] = this.#ledger.handovers;
    if (bench.present.length < 2 && !this.#victim && bench.clock.now() >= this.#notBeforeMs)
      return this.stop();
    if (bench.clock.now() < this.#notBeforeMs || (latest && !isSettled(latest))) {
      this.status ||= "Waiting for the last handover";
    } else if (this.#victim) this.#bringBack();
    else if (this.#crashesLeft === 0) this.stop();
    else this.#crashInAFight();
  }

  #crashInAFight() {
    const progress = `Crash ${DRILL_CRASHES - this.#crashesLeft + 1} of ${DRILL_CRASHES}`;
    this.status = this.#ledger.fighting ? progress : `${progress}: waiting for a fight`;
    if (!this.#ledger.fighting) return;
    this.#crashesLeft--;
    this.#victim = this.#bench.owner;
    this.#bench.crash(this.#victim);
    this.#notBeforeMs = this.#bench.clock.now() + PAUSE_MS;
  }

  #bringBack() {
    const victim = this.#victim;
    if (!victim) return;
    this.#victim = undefined;
    this.#notBeforeMs = Infinity;
    void this.#bench.rejoin(victim).then(() => {
      this.#notBeforeMs = this.#bench.clock.now() + PAUSE_MS;
    });
  }
}
