// Scripted players in one room, on a virtual clock and a bad network.

import assert from "node:assert/strict";
import { join, memoryStore, MemoryRoom, VirtualClock } from "torchpass";
import { chooseClass } from "./errands.js";
import { Hero } from "./hero.js";
import { WORLD } from "./world.js";

/** A round trip of 150 ms, with 5% loss. */
const NETWORK = { delayMs: 70, jitterMs: 10, loss: 0.05 };
const THOUGHT_MS = 150;
/** Nothing that the party sets out to do takes this long, unless it cannot be done. */
const LONGEST_STEP_MS = 600_000;

export class Party {
  clock = new VirtualClock();
  heroes = [];
  crashes = 0;
  #room;
  #seed;
  #stores = new Map();
  #bots = [];
  #crashEveryMs;

  /** `save` is what an earlier party's `leave` gave. */
  static async of(classes, { seed = 1, save, bots = 0, crashEveryMs = Infinity } = {}) {
    const party = new Party();
    party.#room = new MemoryRoom({ clock: party.clock, seed, ...NETWORK });
    party.#seed = seed * 1000;
    party.#crashEveryMs = crashEveryMs;
    for (const [index, heroClass] of classes.entries()) {
      await party.add(`Hero ${index + 1}`, heroClass, index === 0 ? save : undefined);
    }
    if (bots > 0) await party.does(chooseClass);
    while (party.#bots.length < bots) await party.#addBot();
    return party;
  }

  async #connect(name, save) {
    const store = memoryStore();
    const transport = this.#room.connect({ name, userId: name });
    const options = { behaviour: "dungeon", world: WORLD.bytes, seed: ++this.#seed };
    const session = await join({ ...options, transport, store, save });
    this.#stores.set(session, store);
    return session;
  }

  async add(name, heroClass, save) {
    const hero = new Hero(name, heroClass, this.clock);
    hero.attach(await this.#connect(name, save));
    this.heroes.push(hero);
    return hero;
  }

  /** Adds one of the game's own bots, and waits until it has taken the class that is lacking. */
  async #addBot() {
    const session = await this.#connect(`Bot ${this.#bots.length + 1}`);
    session.act({ type: "autopilot", on: true });
    this.#bots.push(session);
    await this.until(() => session.view().me?.class);
  }

  /** Crashes a player's machine. The same player then joins again. */
  async crash(hero) {
    hero.session.crash();
    hero.attach(await this.#connect(hero.name));
  }

  async until(isDone, limitMs = LONGEST_STEP_MS) {
    const endMs = this.clock.now() + limitMs;
    while (!isDone()) {
      if (this.clock.now() > endMs) assert.fail(`Stuck:\n${this.#whereabouts()}`);
      this.clock.advance(THOUGHT_MS);
      for (const hero of this.heroes) hero.think();
      if (this.clock.now() > (this.crashes + 1) * this.#crashEveryMs) {
        this.crashes++;
        await this.crash(this.heroes.find((hero) => hero.session.me === this.#room.owner));
      }
    }
    assert.deepEqual(
      this.heroes.flatMap((hero) => hero.faults),
      [],
    );
  }

  /** Has some heroes, or all, each follow `plan(hero)` to its end. */
  async does(plan, heroes = this.heroes) {
    for (const hero of heroes) hero.plan = plan(hero);
    await this.until(() => heroes.every((hero) => !hero.plan));
  }

  #whereabouts() {
    const describe = ({ name, place, me, plan }) =>
      `${name}: ${place} at ${me?.x}, ${me?.y}, ${plan ? "busy" : "idle"}, ` +
      `with the goal "${me?.quests.findLast((quest) => !quest.done)?.text}"`;
    return this.heroes.map(describe).join("\n");
  }

  /** Everyone leaves, the owner first. Returns its save. */
  async leave() {
    const sessions = [...this.heroes.map((hero) => hero.session), ...this.#bots];
    const owner = sessions.find((session) => session.me === this.#room.owner);
    for (const session of new Set([owner, ...sessions])) await session.leave();
    return (await this.#stores.get(owner).list())[0].bytes;
  }
}
