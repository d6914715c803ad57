// One seed: a few friends, their browsers, and what happens to them over several sittings.

import { memoryStore } from "torchpass";
import { SplitRoom, STEP_MS, StepClock } from "../network.js";
import { browserOf, Tab } from "../tab.js";
import { OPEN_VAULT, VAULT } from "../vault.js";
import { Witness } from "./witness.js";

const NAMES = ["A", "B", "C", "D"];
const TURNS = 14;
const MAX_TABS = 5;
/** How often the players look at their screens. */
const LOOK_MS = 400;
const HEALING_MS = 15_000;
/** The promise covers standbys that have been in the room for 2 s. */
const SETTLING_MS = 2200;

function dice(seed) {
  let state = seed;
  const random = () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((again ^ (again >>> 15)) >>> 0) / 2 ** 32;
  };
  const below = (count) => Math.floor(random() * count);
  return { below, chance: (share) => random() < share, pick: (list) => list[below(list.length)] };
}

export class Story {
  clock = new StepClock();
  /** Every tab that was ever opened. */
  tabs = [];
  /** What happened, as `{ atMs, what, tab, room }`. */
  log = [];
  witness = new Witness(this);
  hasHealed = false;
  #dice;
  #seed;
  #room;
  #roomCount = 0;
  #planted;

  /** `planted` may replace `store` or alter each `tab`, to show that a checker notices. */
  constructor(seed, planted = {}) {
    const { below, chance, pick } = (this.#dice = dice(seed));
    this.#seed = seed;
    this.#planted = planted;
    this.world = seed % 3 === 1 ? OPEN_VAULT : VAULT;
    /** Nothing but reloads and handovers in a room that never empties. */
    this.isOrdinary = chance(0.1);
    this.browsers = NAMES.slice(0, 2 + below(3)).map((name) => {
      const traits = { plain: chance(0.5), storeDelayMs: pick([0, 0, 50, 150]) };
      return browserOf(name, planted.store?.(memoryStore()) ?? memoryStore(), traits);
    });
    this.#room = this.#newRoom();
  }

  get open() {
    return this.tabs.filter((tab) => tab.state === "open");
  }

  async run() {
    for (const browser of this.browsers.slice(0, 2)) {
      this.#enter(browser, this.#room);
      await this.#wait(400);
    }
    if (this.isOrdinary) await this.#ordinaryEvening();
    else await this.#eventfulWeek();
    if (this.#room.isSplit) this.#merge();
    this.hasHealed = await this.#untilAllPlay();
    for (const tab of this.open) this.#end(tab, "leave");
    await this.#wait(this.browsers.some((it) => it.storeDelayMs > 0) ? 3000 : STEP_MS);
  }

  async #eventfulWeek() {
    const { below, pick, chance } = this.#dice;
    const mishaps = [
      () => this.#enter(pick(this.browsers), this.#room),
      () => this.#enterAbsent(this.#room),
      () => this.#enterAbsent(this.#room),
      () => this.#enter(pick(this.browsers), this.#newRoom()),
      () => this.#end(pick(this.open), pick(["leave", "close"])),
      () => this.#end(pick(this.open), pick(["leave", "close"])),
      () => this.#end(pick(this.open), "kill"),
      () => this.#reload(pick(this.open)),
      () => this.#part(),
      () => this.#drop([pick(this.open)]),
      () => this.#drop(this.#inRoom()),
      () => this.#handOver(),
      () => (this.#room.isSplit ? this.#merge() : this.#split()),
      () => (this.#room.isSplit ? this.#merge() : this.#split()),
      () => this.#do("hides", pick(this.open), (tab) => tab.hide()),
    ];
    for (let turn = 0; turn < TURNS; turn++) {
      if (this.open.length === 0) this.#enterAbsent(this.#room);
      else pick(mishaps)();
      await this.#play(chance(0.2) ? STEP_MS * below(4) : 400 + STEP_MS * below(12));
    }
  }

  async #ordinaryEvening() {
    const { pick } = this.#dice;
    for (let turn = 0; turn < 4; turn++) {
      await this.#untilAllPlay();
      await this.#play(SETTLING_MS);
      pick([
        () => this.#handOver(),
        () => this.#reload(pick(this.open)),
        () => this.#drop([pick(this.open)]),
        () => this.#enter(this.#end(pick(this.open), "kill").browser, this.#room),
      ])();
      await this.#play(600);
    }
  }

  /** Players reach for rewards at any moment, so that mishaps catch some unconfirmed. */
  async #play(durationMs) {
    const { chance, pick } = this.#dice;
    for (let playedMs = 0; playedMs < durationMs; playedMs += STEP_MS) {
      const tab = chance(0.15) && pick(this.open);
      if (tab && this.world === OPEN_VAULT && chance(0.25)) tab.takeTheWarp();
      else if (tab && chance(0.4)) tab.take(pick);
      else if (tab) tab.fightOrPray();
      await this.#step();
    }
  }

  async #step() {
    await this.clock.step();
    if (this.clock.now() % LOOK_MS !== 0) return;
    for (const tab of this.open) {
      this.#planted.tab?.(tab);
      this.witness.look(tab);
      const offers = tab.heard("saveOffered").slice(tab.offersSeen);
      tab.offersSeen = (tab.offersSeen ?? 0) + offers.length;
      if (offers.length === 0 || this.#dice.chance(0.5)) continue;
      const { netId } = offers[0].data;
      this.#do("adopts a save", tab, () => tab.session.act({ type: "adoptSave", netId }));
    }
  }

  async #wait(durationMs) {
    for (let waitedMs = 0; waitedMs < durationMs; waitedMs += STEP_MS) await this.#step();
  }

  async #untilAllPlay() {
    for (let waitedMs = 0; waitedMs < HEALING_MS; waitedMs += LOOK_MS) {
      await this.#wait(LOOK_MS);
      const views = new Map(this.open.map((tab) => [tab, tab.session.view()]));
      // Of two tabs of one player in one room, the first is told that the other plays.
      for (const [tab, view] of views) if (view.link === "elsewhere") this.#end(tab, "leave");
      const isIn = (tab) => tab.state !== "opening" || tab.errors.length > 0;
      if (this.tabs.every(isIn) && this.open.every((tab) => views.get(tab).ready)) return true;
    }
    return false;
  }

  #newRoom() {
    const ofPeers = { remembers: false, id: `room ${this.#roomCount++}` };
    return new SplitRoom(this.clock, this.#dice.pick([{}, ofPeers, { remembers: false }]));
  }

  #inRoom() {
    return this.open.filter((tab) => tab.room === this.#room);
  }

  #do(what, tab, act) {
    if (!tab) return undefined;
    this.log.push({ atMs: this.clock.now(), what, tab, room: tab.room });
    act(tab);
    return tab;
  }

  #enter(browser, room) {
    if (this.open.length >= MAX_TABS) return;
    const seed = this.#seed * 100 + this.tabs.length;
    const tab = new Tab(this.clock, browser, room, { seed, world: this.world });
    tab.label = `${browser.name}${this.tabs.length}`;
    this.#do(room === this.#room ? "enters" : "plays alone", tab, () => this.tabs.push(tab));
  }

  #enterAbsent(room) {
    const absent = this.browsers.filter((it) => !this.#inRoom().some((tab) => tab.browser === it));
    const browser = this.#dice.pick(absent);
    if (!browser) return;
    for (const tab of this.open) if (tab.browser === browser) this.#end(tab, "close");
    this.#enter(browser, room);
  }

  #end(tab, how) {
    return this.#do(how, tab, () => {
      this.witness.ending(tab, how);
      tab[how]();
    });
  }

  #reload(tab) {
    this.#enter(this.#end(tab, "close").browser, tab.room);
  }

  /** Everyone goes home. Some play on there, and the next meeting may be in a new room. */
  #part() {
    for (const tab of this.#inRoom()) {
      this.#end(tab, "close");
      if (this.#dice.chance(0.6)) this.#enter(tab.browser, this.#newRoom());
    }
    if (this.#dice.chance(0.5)) this.#room = this.#newRoom();
  }

  #drop(tabs) {
    for (const tab of tabs) {
      const forMs = STEP_MS * (2 + this.#dice.below(20));
      const unnoticedMs = this.#dice.pick([0, 0, 500]);
      const what = `drops for ${forMs} ms, after ${unnoticedMs} ms of silence`;
      this.#do(what, tab, () => tab.transport.drop(forMs, unnoticedMs));
    }
  }

  #handOver() {
    this.#do("is named", this.#dice.pick(this.#inRoom()), (tab) =>
      tab.room.setOwner(tab.transport),
    );
  }

  #split() {
    const parted = this.#inRoom().filter(() => this.#dice.chance(0.5));
    for (const tab of parted) this.#do("is cut off", tab, () => {});
    this.#room.split(parted.map((tab) => tab.transport));
  }

  #merge() {
    const how = { winner: this.#dice.below(2), reconnects: this.#dice.chance(0.5) };
    const what = `the halves merge: ${JSON.stringify(how)}`;
    this.log.push({ atMs: this.clock.now(), what, room: this.#room });
    this.#room.merge(how);
  }
}
