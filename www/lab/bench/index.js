import { Campaigns, join, loadModule, MemoryRoom } from "torchpass";
import { Pacer } from "./pacer.js";
import { Seat } from "./seat.js";

/**
 * @import { GameEvent, JoinOptions } from "torchpass"
 *
 * @typedef {Omit<JoinOptions, "transport">} Options
 *
 * @typedef {object} Watcher
 * @property {(seat: Seat) => void} [joined]
 * @property {(seat: Seat, event: GameEvent) => void} [event]
 * @property {(owner: Seat, how: "crash" | "handOver") => void} [deposing] Comes just before it.
 * @property {(fresh: boolean) => void} [restarting]
 * @property {(error: unknown) => void} [failed]
 */

/** Crashed players that are kept so that they can rejoin. */
const MAX_ABSENT = 8;
/** In any script, this many fit a seed beside the number of the join. */
const MAX_SEED_CHARS = 16;

/** Lets the page draw, and the clock move, so that players do not all tick at one instant. */
const breathe = () => new Promise((resolve) => setTimeout(resolve));

/** A whole room on one page: its players, their network and their clock. */
export class Bench {
  pacer = new Pacer();
  clock = this.pacer.clock;
  room = new MemoryRoom({ clock: this.clock });
  /** @type {Seat[]} */
  seats = [];
  /** @type {Watcher[]} */
  #watchers = [];
  #seed;
  #seatsMade = 0;
  #joins = 0;
  /** @type {Promise<unknown>} */
  #changes = Promise.resolve();
  #closed = false;

  /**
   * @param {Options} options What each player starts with.
   * @param {number} capacity
   * @param {string | null} [seed] With one, every visit finds the same dungeon.
   */
  constructor(options, capacity, seed = new URLSearchParams(location.search).get("seed")) {
    this.#seed = seed?.slice(0, MAX_SEED_CHARS);
    this.options = options;
    this.capacity = capacity;
  }

  get present() {
    return this.seats.filter((seat) => seat.present);
  }

  get full() {
    return this.present.length >= this.capacity;
  }

  /** The player that the room names, which may not have heard yet. */
  get owner() {
    return this.seats.find((seat) => seat.present && seat.netId === this.room.owner);
  }

  /** @param {Watcher} watcher */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /** @param {number} netId */
  nameOf(netId) {
    return this.seats.find((seat) => seat.netId === netId)?.name ?? `#${netId}`;
  }

  /** @param {string} [name] */
  add(name) {
    return this.#change(() => this.#addSeat(name));
  }

  /** @param {number} count */
  fillTo(count) {
    return this.#change(async () => {
      for (let missing = count - this.present.length; missing > 0; missing--) await this.#addSeat();
    });
  }

  /** @param {Seat} seat */
  rejoin(seat) {
    return this.#change(() => this.#join(seat));
  }

  /** @param {Seat} seat */
  remove(seat) {
    return this.#change(async () => {
      this.seats = this.seats.filter((other) => other !== seat);
      await seat.session?.leave();
    });
  }

  /** @param {Seat | undefined} seat */
  crash(seat) {
    if (!seat?.present) return;
    if (seat === this.owner) this.#tell((watcher) => watcher.deposing?.(seat, "crash"));
    seat.session?.crash();
    const absent = this.seats.filter((other) => other !== seat && !other.present);
    if (absent.length >= MAX_ABSENT) this.seats = this.seats.filter((other) => other !== absent[0]);
  }

  /**
   * @param {Seat} seat
   * @param {number} durationMs
   */
  freeze(seat, durationMs) {
    if (!seat.present || seat.netId === undefined) return;
    this.room.freeze(seat.netId, durationMs);
    seat.frozenUntilMs = this.clock.now() + durationMs;
  }

  /** @param {Seat} [heir] By default, the player after the owner. */
  handOver(heir) {
    const { owner, present } = this;
    if (!owner) return;
    heir ??= present[(present.indexOf(owner) + 1) % present.length];
    if (heir === owner || !heir.present) return;
    this.#tell((watcher) => watcher.deposing?.(owner, "handOver"));
    this.room.setOwner(heir.netId ?? null);
  }

  /**
   * Start options cannot change while a module runs, so everyone leaves and comes back.
   * @param {Partial<Options>} changes
   * @param {{ fresh?: boolean }} [how] A fresh room forgets the campaign; any other resumes it.
   */
  restart(changes, { fresh = false } = {}) {
    return this.#change(async () => {
      const { owner, present } = this;
      const seats = owner ? [owner, ...present.filter((seat) => seat !== owner)] : present;
      this.#tell((watcher) => watcher.restarting?.(fresh));
      await Promise.all(seats.map((seat) => seat.session?.leave()));
      this.options = { ...this.options, ...changes };
      if (fresh) for (const seat of this.seats) seat.forget();
      else if (owner) await this.#shareLatestSave(owner);
      for (const seat of seats) await this.#join(seat);
    });
  }

  async close() {
    this.#closed = true;
    this.pacer.stop();
    await this.#changes;
    for (const seat of this.seats) seat.session?.crash();
  }

  /**
   * An owner that was still taking over has written nothing yet, so it gets the save that was
   * written last. Revisions would not do: each owner of a party saves a campaign of its own.
   * @param {Seat} owner
   */
  async #shareLatestSave(owner) {
    const module = this.options.module ?? (await loadModule());
    const shelves = this.seats.map((seat) => new Campaigns(seat.store, module));
    const stored = (await Promise.all(shelves.map((campaigns) => campaigns.list()))).flat();
    const [latest] = stored.sort((a, b) => (b.savedAtMs ?? 0) - (a.savedAtMs ?? 0));
    if (latest) await new Campaigns(owner.store, module).import(latest.bytes);
  }

  /** @param {string} [name] */
  async #addSeat(name) {
    if (this.full) return;
    const seat = new Seat(this.#seatsMade++, name);
    await this.#join(seat);
    if (!seat.present) return;
    this.seats.push(seat);
    return seat;
  }

  /** @param {Seat} seat */
  async #join(seat) {
    await breathe();
    if (this.#closed || this.full || seat.present) return;
    const { name, userId, store } = seat;
    const seed = this.#seed
      ? new TextEncoder().encode(`${this.#joins++}:${this.#seed}`)
      : undefined;
    const transport = this.room.connect({ name, userId });
    const session = await join({ ...this.options, transport, store, seed });
    Object.assign(seat, { session, frozenUntilMs: 0 });
    session.on("event", (event) => this.#tell((watcher) => watcher.event?.(seat, event)));
    session.on("error", (error) => this.#fail(error));
    this.#tell((watcher) => watcher.joined?.(seat));
  }

  /**
   * Joining takes several turns of the page, so changes to the seats wait for each other.
   * @template Result
   * @param {() => Promise<Result>} change
   */
  #change(change) {
    const changed = this.#changes.then(change).catch((error) => void this.#fail(error));
    this.#changes = changed;
    return changed;
  }

  /** @param {unknown} error */
  #fail(error) {
    console.error(error);
    this.#tell((watcher) => watcher.failed?.(error));
  }

  /** @param {(watcher: Watcher) => void} tell */
  #tell(tell) {
    this.#watchers.forEach(tell);
  }
}
