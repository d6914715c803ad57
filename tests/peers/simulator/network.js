// Pages and the links between them, on a virtual clock. It stands in for Trystero and WebRTC only:
// each page runs the real transport and election.

import { VirtualClock } from "torchpass";
import { Network, SLOT_MS, Timetable } from "../../../host-shim/core/memory-room/network.js";

/** How long WebRTC takes to report a connection on which nothing arrives. */
const DEAD_LINK_MS = 12_000;
const UPKEEP_MS = 100;

/** Numbers from 0 to 1, by a linear congruential generator whose seed is stirred first. */
export function diceOf(seed) {
  let state = Math.imul(seed ^ (seed >>> 3), 0x9e3779b1) >>> 0;
  const random = () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
  const between = (least, most) => least + Math.floor(random() * (most - least + 1));
  const pick = (list) => list[between(0, list.length - 1)];
  const shuffled = (list) =>
    list
      .map((item) => ({ item, order: random() }))
      .sort((a, b) => a.order - b.order)
      .map(({ item }) => item);
  return { between, pick, shuffled };
}

/** One browser page. It is the `mesh` and the `clock` of its transport. */
class Page {
  isAlive = true;
  frozenUntilMs = 0;
  listener;
  #network;
  #inbox = [];

  constructor(network, id, name) {
    this.#network = network;
    this.id = id;
    this.name = name;
  }

  get isAwake() {
    return this.isAlive && this.now() >= this.frozenUntilMs;
  }

  get hasSignalling() {
    return this.#network.hasSignalling;
  }

  now() {
    return this.#network.clock.now();
  }

  every(intervalMs, callback) {
    return this.#network.clock.every(intervalMs, () => this.isAwake && callback());
  }

  start(listener) {
    this.listener = listener;
  }

  close() {
    this.#network.leave(this);
  }

  /** Runs `event` now, or when a frozen page wakes. */
  post(event) {
    if (this.isAlive) this.#inbox.push(event);
    this.readInbox();
  }

  readInbox() {
    while (this.isAwake && this.#inbox.length > 0) this.#inbox.shift()();
  }
}

export class PeerNetwork {
  clock = new VirtualClock();
  hasSignalling = true;
  /** Those that are alive. */
  pages = [];
  #made = 0;
  #dice;
  #conditions;
  #timetable = new Timetable();
  /** By the names of the two pages. */
  #connections = new Map();
  /** `FROM>TO` for each direction in which nothing passes. */
  #cuts = new Set();

  constructor(seed, conditions) {
    this.#dice = diceOf(seed + 1);
    this.#conditions = new Network(seed);
    Object.assign(this.#conditions.conditions, conditions);
    this.clock.every(SLOT_MS, () => this.#timetable.deliverDue(this.clock.now()));
    this.clock.every(UPKEEP_MS, () => this.#upkeep());
  }

  /** Pages with the same `user` have the same key. */
  addPage(user) {
    const hex = (digits) =>
      this.#dice
        .between(0, 2 ** 31)
        .toString(16)
        .padStart(digits, "0");
    const page = new Page(this, `${user ?? hex(32)}:${hex(8)}`, `P${++this.#made}`);
    this.pages.push(page);
    return page;
  }

  cutOneWay(from, to) {
    this.#cuts.add(`${from.name}>${to.name}`);
  }

  cut(some, others) {
    for (const one of some) {
      for (const other of others) {
        this.cutOneWay(one, other);
        this.cutOneWay(other, one);
      }
    }
  }

  heal() {
    this.#cuts.clear();
  }

  /** Nothing more is sent, and some of what is in flight is lost. */
  kill(page) {
    page.isAlive = false;
    page.silentFromMs = this.clock.now() + this.#dice.between(0, 50);
    this.pages = this.pages.filter((other) => other !== page);
  }

  /** Each link closes behind what has been sent on it. */
  leave(page) {
    if (!page.isAlive) return;
    this.kill(page);
    page.silentFromMs = Infinity;
    for (const connection of this.#connections.values()) {
      const way = connection.ways?.find(({ from }) => from === page);
      if (way) this.#sendReliably(way, () => this.#disconnect(connection));
    }
  }

  #isCut({ from, to }) {
    return this.#cuts.has(`${from.name}>${to.name}`) || this.clock.now() > from.silentFromMs;
  }

  #upkeep() {
    const nowMs = this.clock.now();
    for (const [at, one] of this.pages.entries()) {
      for (const other of this.pages.slice(at + 1)) {
        const key = `${one.name} ${other.name}`;
        if (this.#connections.has(key)) continue;
        const opensAtMs = nowMs + this.#dice.between(100, 2000);
        this.#connections.set(key, { key, ends: [one, other], opensAtMs });
      }
    }
    for (const connection of this.#connections.values()) {
      const [one, other] = connection.ends;
      const isBroken =
        !one.isAlive ||
        !other.isAlive ||
        this.#isCut({ from: one, to: other }) ||
        this.#isCut({ from: other, to: one });
      if (connection.ways) {
        if (!isBroken) connection.workedAtMs = nowMs;
        if (nowMs - connection.workedAtMs > DEAD_LINK_MS) this.#disconnect(connection);
        else for (const way of connection.ways) this.#flush(way);
      } else if (isBroken || !this.hasSignalling || !one.isAwake || !other.isAwake) {
        this.#connections.delete(connection.key);
      } else if (nowMs >= connection.opensAtMs) this.#connect(connection);
    }
    for (const page of this.pages) page.readInbox();
  }

  #connect(connection) {
    const [one, other] = connection.ends;
    const ways = [
      { from: one, to: other, queue: [] },
      { from: other, to: one, queue: [] },
    ];
    Object.assign(connection, { ways, workedAtMs: this.clock.now() });
    for (const [way, back] of [ways, ways.toReversed()]) {
      const send = (frame, reliable) => this.#send(way, frame, reliable);
      const close = () => this.#sendReliably(way, () => this.#disconnect(connection));
      // What `from` knows as its link to `to`, on which the other way's frames arrive.
      back.link = { id: way.to.id, name: way.to.name, send, close };
    }
    for (const { to, link } of ways) to.post(() => to.listener.opened(link));
  }

  #disconnect(connection) {
    if (this.#connections.get(connection.key) !== connection) return;
    this.#connections.delete(connection.key);
    for (const way of connection.ways) way.isClosed = true;
    for (const { to, link } of connection.ways) to.post(() => to.listener.closed(link));
  }

  #send(way, frame, reliable) {
    if (!way.from.isAlive) return;
    const arrive = () => way.to.post(() => way.to.listener.received(way.link, frame));
    if (reliable) return this.#sendReliably(way, arrive);
    for (let copies = this.#conditions.copies(); copies > 0; copies--) {
      const dueMs = this.clock.now() + this.#conditions.unreliableDelayMs();
      this.#timetable.add(dueMs, () => way.isClosed || this.#isCut(way) || arrive());
    }
  }

  #sendReliably(way, arrive) {
    const dueMs = this.clock.now() + this.#conditions.reliableDelayMs();
    way.queue.push({ dueMs, arrive });
    this.#timetable.add(dueMs, () => this.#flush(way));
  }

  #flush(way) {
    while (way.queue[0]?.dueMs <= this.clock.now() && !way.isClosed && !this.#isCut(way)) {
      way.queue.shift().arrive();
    }
  }
}
