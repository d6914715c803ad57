import { holdingIn, isBehind, lossesBetween, without } from "./holdings.js";
import { liveLevelsOf } from "./truth.js";

/**
 * @import { Bench } from "./bench/index.js"
 * @import { Seat } from "./bench/seat.js"
 * @import { Holding } from "./holdings.js"
 * @import { State } from "./truth.js"
 *
 * @typedef {object} Audit One character, before a handover and at its first moment after.
 * @property {Seat} seat
 * @property {Holding} shown What the player had been shown.
 * @property {Holding} before That, and whatever more the owner had confirmed.
 * @property {Holding} [after]
 * @property {string[]} losses
 *
 * @typedef {object} Handover
 * @property {number} number
 * @property {"crash" | "handOver"} how
 * @property {string} from
 * @property {number} atMs
 * @property {boolean} midFight
 * @property {boolean} wasLast Nobody was left, so the game comes back from a save.
 * @property {string[]} floor The kinds of item that lay there.
 * @property {Audit[]} audits
 * @property {{ by: string, afterMs: number }} [resumed]
 * @property {string} [notice] What the game said, if it restarted or rolled back.
 */

const CHECK_INTERVAL_MS = 50;
/** A fight is on for this long after a blow. */
const FIGHT_MS = 400;
const MAX_HANDOVERS = 30;

/** Checks the promise from outside: what each player was shown before a handover, and after. */
export class Ledger {
  #bench;
  #truth;
  #blowAtMs = -Infinity;
  /** Until then, a player may still be showing the last owner's world. */
  #noticedByMs = 0;
  /**
   * Newest first.
   * @type {Handover[]}
   */
  handovers = [];

  /**
   * @param {Bench} bench
   * @param {import("./truth.js").Truth} truth
   */
  constructor(bench, truth) {
    this.#bench = bench;
    this.#truth = truth;
    bench.clock.every(CHECK_INTERVAL_MS, () => this.#check());
    bench.watch({
      deposing: (owner, how) => this.#open(owner, how),
      event: (_, event) => this.#hear(event),
      restarting: (fresh) => fresh && (this.handovers = []),
    });
  }

  get fighting() {
    return this.#bench.clock.now() - this.#blowAtMs <= FIGHT_MS;
  }

  /** @param {import("torchpass").GameEvent} event */
  #hear({ name, data }) {
    const blow = name === "hit" || (name === "damage" && data.amount > 0);
    if (blow) this.#blowAtMs = this.#bench.clock.now();
    const [latest] = this.handovers;
    if (latest && (name === "restarted" || name === "rolledBack") && !isSettled(latest)) {
      latest.notice ??= data.text;
    }
  }

  /**
   * @param {Seat} owner
   * @param {Handover["how"]} how
   */
  #open(owner, how) {
    const { clock, room, present } = this.#bench;
    const wasLast = present.length === 1;
    if (wasLast) this.#dropUnchecked();
    const ownersView = owner.view();
    const audits = present.flatMap((seat) => {
      const view = seat.view();
      const [shown, before] = [view, ownersView].map((seen) => holdingIn(view, seat.netId, seen));
      return shown && before ? [{ seat, shown, before, losses: [] }] : [];
    });
    const number = (this.handovers[0]?.number ?? 0) + 1;
    const floor = itemsIn(this.#truth.read() ?? this.#truth.state);
    const facts = { number, how, from: owner.name, atMs: clock.now(), midFight: this.fighting };
    this.handovers = [{ ...facts, wasLast, floor, audits }, ...this.handovers].slice(
      0,
      MAX_HANDOVERS,
    );
    this.#noticedByMs =
      clock.now() + room.conditions.delayMs + room.conditions.jitterMs + CHECK_INTERVAL_MS;
  }

  /** The last player's crash ends the room, so what anyone comes back to is no earlier handover's doing. */
  #dropUnchecked() {
    for (const handover of this.handovers) {
      handover.audits = handover.audits.filter(({ after }) => after);
    }
    this.handovers = this.handovers.filter(({ audits }) => audits.length > 0);
  }

  #check() {
    const { clock, owner } = this.#bench;
    const open = this.handovers.filter((handover) => !isSettled(handover));
    if (open.length === 0 || clock.now() < this.#noticedByMs) return;
    if (!owner || this.#playingView(owner)?.role !== "owner") return;
    for (const handover of open) {
      handover.resumed ??= { by: owner.name, afterMs: clock.now() - handover.atMs };
      for (const audit of handover.audits) if (!audit.after) this.#audit(handover, audit);
    }
  }

  /**
   * @param {Handover} handover
   * @param {Audit} audit
   */
  #audit(handover, audit) {
    const { seat, before } = audit;
    const after = holdingIn(this.#playingView(seat), seat.netId);
    if (!after || this.#isOnItsWay(audit, after)) return;
    audit.after = after;
    const missesItems = without(before.items, after.items).length > 0;
    audit.losses = lossesBetween(before, after, missesItems ? this.#passedOn(handover) : []);
  }

  /**
   * A reward that the old owner had not yet delivered is late, and not lost, if the new one has it.
   * @param {Audit} audit
   * @param {Holding} now
   */
  #isOnItsWay({ seat, shown, before }, now) {
    if (!isBehind(now, before) || isBehind(now, shown)) return false;
    const entities = entitiesIn(this.#truth.read());
    const { level = 0, xp = 0 } = entities.find(({ netId }) => netId === seat.netId) ?? {};
    return !isBehind({ level, xp }, before);
  }

  /**
   * A drop or a gift that was on its way during the handover is no loss.
   * @param {Handover} handover
   */
  #passedOn({ floor, audits }) {
    const gained = audits.flatMap(({ seat, before }) =>
      without(holdingIn(seat.view(), seat.netId)?.items ?? [], before.items),
    );
    return [...without(itemsIn(this.#truth.read()), floor), ...gained];
  }

  /** @param {Seat} seat */
  #playingView(seat) {
    if (!seat.present || seat.frozenUntilMs + CHECK_INTERVAL_MS > this.#bench.clock.now())
      return undefined;
    const view = seat.view();
    return view?.ready && view.link === "playing" ? view : undefined;
  }
}

/**
 * Play has resumed, and everyone who is here has been checked.
 * @param {Handover} handover
 */
export function isSettled({ resumed, audits }) {
  return resumed !== undefined && audits.every(({ seat, after }) => after || !seat.present);
}

/** @param {State | undefined} state */
function entitiesIn(state) {
  return liveLevelsOf(state).flatMap(({ entities }) => entities);
}

/** @param {State | undefined} state */
function itemsIn(state) {
  return entitiesIn(state)
    .filter(({ type }) => type === "item")
    .map(({ kind }) => kind);
}
