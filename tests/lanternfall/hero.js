// One scripted player. It has only its session's views, tiles, events and actions.

import { Chart, distance } from "./chart.js";
import { Dodging } from "./dodging.js";
import { fight } from "./fighting.js";

/** The time that a request is given to be answered. */
const REQUEST_MS = 700;
const REST_BELOW = 0.7;
const CALM_MS = 3200;
const STILL = [0, 0];

/** `wanted` is a name, or a pattern for one. */
export const isNamed = (name, wanted) => wanted.test?.(name) ?? name === wanted;

export class Hero {
  /** A generator that yields the way to walk, once for each thought. Fights interrupt it. */
  plan;
  dodges = true;
  dodging = new Dodging();
  /** All that it has been shown, and has been told of faults. */
  lines = [];
  faults = [];
  falls = 0;
  damageTaken = 0;
  firstHitMs;
  #clock;
  #askedMs = new Map();
  #foughtMs = 0;
  #hostileShots = new Set();

  constructor(name, heroClass, clock) {
    this.name = name;
    this.heroClass = heroClass;
    this.#clock = clock;
  }

  /** Plays through a session, which may replace one that crashed. */
  attach(session) {
    this.session = session;
    this.chart = new Chart();
    this.view ??= session.view();
    session.on("error", (error) => this.faults.push(error.message));
    session.on("event", ({ name, data }) => {
      if (name === "warning" && data.code === "scriptFault") this.faults.push(data.text);
      if (name === "rolledBack" || name === "restarted") this.faults.push(data.text);
      if (name === "hit") this.firstHitMs ??= this.nowMs;
      if (name === "strike" && data.hostile) this.#hostileShots.add(data.attack);
      if (name === "damage" && !data.entity && data.amount > 0) this.damageTaken += data.amount;
    });
  }

  get nowMs() {
    return this.#clock.now();
  }

  get me() {
    return this.view.me;
  }

  get place() {
    return this.view.match?.levelName;
  }

  get level() {
    return this.view.party.find((row) => row.name === this.name).level;
  }

  sees = (type) => this.view.entities.filter((entity) => entity.type === type);
  named = (name) => this.view.entities.find((it) => isNamed(it.name ?? it.kind, name));
  quest = (id) => this.me.quests.find((quest) => quest.id === id);
  hasDone = (id) => this.quest(id)?.done === true;
  slotOf = (item) => (item.slot === "bag" ? { index: item.index } : { hand: item.slot });
  act = (action) => this.session.act(action);

  count(kind) {
    return this.me.items.reduce((sum, item) => sum + (item.kind === kind ? item.count : 0), 0);
  }

  /** Acts, unless the last request of this type may still be on its way. */
  ask(action) {
    if (this.nowMs < (this.#askedMs.get(action.type) ?? -Infinity) + REQUEST_MS) return;
    this.#askedMs.set(action.type, this.nowMs);
    this.act(action);
  }

  think() {
    const view = this.session.view();
    // Between levels and between owners, it keeps the last view that it was in.
    if (!view.ready || !view.me) return;
    if (view.me.down && !this.me?.down) this.falls++;
    this.view = view;
    if (this.me.down) return;
    this.chart.update(this.session, this.view.entities);
    const isThreat = (it) =>
      it.windup || (it.type === "projectile" && this.#hostileShots.has(it.kind));
    this.dodging.update(this.dodges ? this.view.entities.filter(isThreat) : [], this.nowMs);

    let dir = fight(this);
    if (dir) this.#foughtMs = this.nowMs;
    dir ??= this.#recover() ?? this.#followPlan() ?? STILL;
    this.#openDoorAhead(dir);
    this.act({ type: "move", dir });
  }

  #recover() {
    const { hp, maxHp, resting } = this.me;
    if (!resting && hp / maxHp >= REST_BELOW) return undefined;
    if (!resting && this.nowMs > this.#foughtMs + CALM_MS) this.ask({ type: "rest" });
    return STILL;
  }

  #followPlan() {
    const step = this.plan?.next();
    if (step?.done) this.plan = undefined;
    return step?.done ? undefined : step?.value;
  }

  #openDoorAhead([x, y]) {
    const { me } = this;
    const isAhead = (it) => distance(me, it) < 1.4 && (it.x - me.x) * x + (it.y - me.y) * y > 0;
    const door = this.sees("door").find((it) => !it.open && !it.gate && isAhead(it));
    if (door) this.ask({ type: "open", entity: door.id });
  }
}
