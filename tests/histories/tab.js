// One player's tab: a real session, over a store that takes time and dies with the tab.

import { join, loadModule } from "torchpass";
import { rewardsIn, VAULT } from "./vault.js";

export const module = await loadModule();

/** A player's browser. A `plain` store has only `list` and `put`, as a third party's does. */
export function browserOf(name, store, { plain = false, storeDelayMs = 0 } = {}) {
  return { name, store: plain ? { list: store.list, put: store.put } : store, storeDelayMs };
}

export class Tab {
  /** @type {"opening" | "open" | "left" | "closed" | "killed"} */
  state = "opening";
  events = [];
  errors = [];
  session;
  warps = 0;
  #isWalking = false;
  #deeds = 0;
  #level;
  #clock;
  #pageListeners = {};

  constructor(clock, browser, room, options) {
    this.#clock = clock;
    this.browser = browser;
    this.room = room;
    this.transport = room.connect({ name: browser.name, userId: browser.name });
    // A session watches the page that it finds when it starts to tick.
    const every = (intervalMs, callback) => {
      this.#becomeThePage();
      return clock.every(intervalMs, callback);
    };
    const game = { behaviour: "dungeon", module, world: VAULT, ...options };
    const surroundings = { transport: this.transport, store: this.#store() };
    join({ ...game, ...surroundings, clock: { now: () => clock.now(), every } }).then(
      (session) => this.#opened(session),
      (error) => this.errors.push(error),
    );
    clock.wake();
  }

  get rewards() {
    return this.state === "open" ? rewardsIn(this.session.view(), this.session.me) : undefined;
  }

  /** The events of this name, or the warnings of this code. */
  heard(name) {
    return this.events.filter((event) => event.name === name || event.data.code === name);
  }

  /** Asks for an item that lies in reach: this kind, or the one that `pick` chooses. */
  take(pick) {
    const lying = this.session.view().entities?.filter(({ type }) => type === "item") ?? [];
    const item = typeof pick === "string" ? lying.find(({ kind }) => kind === pick) : pick(lying);
    if (!item) return;
    this.session.act({ type: "pickUp", entity: item.id, hand: "left" });
    this.session.act({ type: "stow", hand: "left" });
  }

  /** Attacks, or every fifth time uses the shrine. */
  fightOrPray() {
    const prays = ++this.#deeds % 5 === 0 && this.session.view().me?.prompt?.action === "talk";
    this.session.act({ type: prays ? "interact" : "attack" });
  }

  /** Walks west until the level changes. */
  takeTheWarp() {
    this.#isWalking = true;
    this.session.act({ type: "move", dir: [-1, 0] });
  }

  leave() {
    this.state = "left";
    this.#clock.wake();
    return this.session.leave();
  }

  /** The writes that the page starts as it closes still happen, but nothing that they lead to. */
  close() {
    this.#pageListeners.pagehide({ persisted: false });
    this.state = "closed";
  }

  hide() {
    this.#pageListeners.pagehide({ persisted: true });
  }

  kill() {
    this.state = "killed";
    this.session.crash();
  }

  #opened(session) {
    this.session = session;
    this.state = "open";
    session.on("event", (event) => this.events.push(event));
    session.on("event", ({ name, data }) => name === "level" && this.#arriveOn(data.name));
    session.on("error", (error) => this.errors.push(error));
  }

  #arriveOn(level) {
    const hasWarped = this.#isWalking && level !== this.#level;
    this.#level = level;
    if (!hasWarped) return;
    this.#isWalking = false;
    this.warps++;
    this.session.act({ type: "move", dir: [0, 0] });
  }

  #becomeThePage() {
    const ignore = () => {};
    globalThis.document = { addEventListener: ignore, removeEventListener: ignore };
    globalThis.addEventListener = (type, listener) => (this.#pageListeners[type] = listener);
    globalThis.removeEventListener = ignore;
  }

  #store() {
    const { store, storeDelayMs } = this.browser;
    const delayed =
      (method) =>
      (...args) =>
        new Promise((resolve) => {
          const finish = () => {
            if (this.state === "killed" || (this.state === "closed" && method !== "put")) return;
            const result = store[method](...args);
            if (this.state !== "closed") resolve(result);
            this.#clock.wake();
          };
          if (this.state === "closed") return;
          if (storeDelayMs > 0) this.#clock.after(storeDelayMs, finish);
          else finish();
        });
    return Object.fromEntries(Object.keys(store).map((method) => [method, delayed(method)]));
  }
}
