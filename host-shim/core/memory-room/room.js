import {
  checkBytes,
  checkDuration,
  checkMethods,
  checkObject,
  MAX_NET_ID,
  MIN_NET_ID,
  wrongArgument,
} from "../checks.js";
import { workerClock } from "../clocks.js";
import { Member } from "./member.js";
import { Network, SLOT_MS, Timetable } from "./network.js";

/** @import { Clock, Player, Transport } from "../types.js" */
/** @import { Conditions } from "./network.js" */

/**
 * @typedef {object} TappedMessage
 * @property {number} from
 * @property {number} to
 * @property {Uint8Array} bytes
 * @property {boolean} reliable
 * @property {boolean} dropped
 */

/** A room inside one program, on a network as bad as you ask for. One seed gives one run. */
export class MemoryRoom {
  #clock;
  #network;
  #timetable = new Timetable();
  /**
   * By netId, oldest first.
   *
   * @type {Map<number, Member>}
   */
  #members = new Map();
  /** @type {number | null} */
  #owner = null;
  #lastNetId = 0;
  /** @type {string | undefined} */
  #campaign;
  /** @type {Set<(message: TappedMessage) => void>} */
  #taps = new Set();
  /** @type {(() => void) | undefined} */
  #stopClock;

  /** @param {{ clock?: Clock, seed?: number } & Partial<Conditions>} [options] */
  constructor(options = {}) {
    checkObject("options", options);
    const { clock = workerClock(), seed = 1, ...conditions } = options;
    checkMethods("clock", clock, ["now", "every"]);
    this.#clock = clock;
    this.#network = new Network(seed);
    this.#setConditions(conditions);
  }

  /**
   * Change them at any time; they apply to what is sent from then on.
   *
   * @returns {Conditions}
   */
  get conditions() {
    return this.#network.conditions;
  }

  set conditions(conditions) {
    this.#setConditions(conditions);
  }

  /** @param {Partial<Conditions>} conditions */
  #setConditions(conditions) {
    const given = Object.entries(conditions).filter(([, value]) => value !== undefined);
    Object.assign(this.#network.conditions, Object.fromEntries(given));
  }

  get owner() {
    return this.#owner;
  }

  /**
   * Oldest first.
   *
   * @returns {Player[]}
   */
  get players() {
    return [...this.#members.values()].map((member) => member.player);
  }

  /**
   * Adds a player. The first is the owner, and when an owner goes, the oldest player is next.
   *
   * @param {Omit<Player, "netId"> & { netId?: number }} who
   * @returns {Transport}
   */
  connect(who) {
    const player = this.#admit(who);
    if (this.#members.size === 0) {
      this.#owner = player.netId;
      this.#stopClock = this.#clock.every(SLOT_MS, () => this.#deliver());
    }
    const member = new Member(player, [...this.players, player], this.#owner);
    for (const other of this.#members.values()) {
      other.lastReliableMs.set(
        member,
        this.#notify(other, () => other.joined(player)),
      );
    }
    this.#members.set(player.netId, member);
    return this.#transport(member);
  }

  /** @param {number | null} netId Null leaves the room without an owner. */
  setOwner(netId) {
    if (netId !== null) this.#member(netId);
    if (netId === this.#owner) return;
    this.#owner = netId;
    for (const member of this.#members.values()) {
      this.#notify(member, () => member.ownerChanged(netId));
    }
  }

  /**
   * Removes a player with no goodbye, and loses whatever it had in flight.
   *
   * @param {number} netId
   */
  crash(netId) {
    const member = this.#member(netId);
    this.#remove(member, "crashed");
    member.closed("crashed");
  }

  /**
   * Holds a player's messages, ticks and actions, as in a suspended tab. It then reads its queue.
   *
   * @param {number} netId
   * @param {number} durationMs
   */
  freeze(netId, durationMs) {
    checkDuration("durationMs", durationMs);
    this.#member(netId).frozenUntilMs = this.#clock.now() + durationMs;
  }

  /**
   * Watches each message as it is sent, once for each recipient. Returns what stops it.
   *
   * @param {(message: TappedMessage) => void} tap
   * @returns {() => void}
   */
  tap(tap) {
    if (typeof tap !== "function") throw wrongArgument("tap", "a function", tap);
    this.#taps.add(tap);
    return () => void this.#taps.delete(tap);
  }

  /**
   * @param {Omit<Player, "netId"> & { netId?: number }} who
   * @returns {Player}
   */
  #admit(who) {
    checkObject("the player", who);
    if (typeof who.name !== "string") throw wrongArgument("name", "a string", who.name);
    const netId = who.netId ?? this.#freeNetId();
    if (!Number.isInteger(netId) || netId < MIN_NET_ID || netId > MAX_NET_ID) {
      throw wrongArgument("netId", `an integer from ${MIN_NET_ID} to ${MAX_NET_ID}`, netId);
    }
    if (this.#members.has(netId)) throw new Error(`netId ${netId} is in use`);
    return { ...who, netId };
  }

  #freeNetId() {
    for (let tries = 0; tries < MAX_NET_ID; tries++) {
      this.#lastNetId = (this.#lastNetId % MAX_NET_ID) + 1;
      if (!this.#members.has(this.#lastNetId)) return this.#lastNetId;
    }
    throw new Error("the room has no free netId");
  }

  /** @param {number} netId */
  #member(netId) {
    const member = this.#members.get(netId);
    if (!member) throw wrongArgument("netId", "that of a player in the room", netId);
    return member;
  }

  /**
   * @param {Member} member
   * @returns {Transport}
   */
  #transport(member) {
    const campaign = () => this.#campaign;
    return {
      me: member.player.netId,
      clock: this.#clock,
      get owner() {
        return member.owner;
      },
      get players() {
        return member.players;
      },
      get frozen() {
        return member.frozenUntilMs !== undefined;
      },
      get campaign() {
        return campaign();
      },
      setCampaign: (id) => void (this.#campaign = id),
      send: (to, bytes, reliable) => this.#send(member, to, bytes, reliable),
      listen: (listener) => member.listen(listener),
      close: () => this.#remove(member, "left"),
      crash: () => this.#remove(member, "crashed"),
    };
  }

  /**
   * @param {Member} sender
   * @param {number[] | "all"} to
   * @param {Uint8Array} given
   * @param {boolean} reliable
   */
  #send(sender, to, given, reliable) {
    checkBytes("bytes", given);
    if (to !== "all" && !Array.isArray(to)) throw wrongArgument("to", 'netIds or "all"', to);
    if (sender.state !== "present") return;
    // As with a socket, the sender may reuse its buffer at once.
    const bytes = new Uint8Array(given);
    const from = sender.player.netId;
    const nowMs = this.#clock.now();
    for (const netId of to === "all" ? this.#members.keys() : to) {
      const recipient = this.#members.get(netId);
      if (!recipient || (recipient === sender && to === "all")) continue;
      const copies = reliable ? 1 : this.#network.copies();
      for (let copy = 0; copy < copies; copy++)
        this.#post(sender, recipient, bytes, reliable, nowMs);
      for (const tap of this.#taps)
        tap({ from, to: netId, bytes, reliable, dropped: copies === 0 });
    }
  }

  /**
   * @param {Member} sender
   * @param {Member} recipient
   * @param {Uint8Array} bytes
   * @param {boolean} reliable
   * @param {number} nowMs
   */
  #post(sender, recipient, bytes, reliable, nowMs) {
    let dueMs =
      nowMs + (reliable ? this.#network.reliableDelayMs() : this.#network.unreliableDelayMs());
    if (reliable) {
      dueMs = Math.max(dueMs, recipient.lastReliableMs.get(sender) ?? dueMs);
      recipient.lastReliableMs.set(sender, dueMs);
    }
    this.#timetable.add(dueMs, () => {
      if (sender.state !== "crashed") recipient.message(sender.player.netId, bytes, reliable);
    });
  }

  /**
   * Returns when the notice arrives.
   *
   * @param {Member} member
   * @param {() => void} tell
   */
  #notify(member, tell, notBeforeMs = -Infinity) {
    const dueMs = this.#clock.now() + this.#network.delayMs();
    member.lastNoticeMs = Math.max(dueMs, member.lastNoticeMs, notBeforeMs);
    this.#timetable.add(member.lastNoticeMs, tell);
    return member.lastNoticeMs;
  }

  /**
   * @param {Member} member
   * @param {"left" | "crashed"} state
   */
  #remove(member, state) {
    if (member.state !== "present") return;
    const { netId } = member.player;
    member.state = state;
    this.#members.delete(netId);
    for (const other of this.#members.values()) {
      // A leaver's goodbye comes before the news that it left.
      const goodbyeMs = state === "left" ? other.lastReliableMs.get(member) : undefined;
      other.lastReliableMs.delete(member);
      this.#notify(other, () => other.left(netId), goodbyeMs);
    }
    if (this.#owner === netId) this.setOwner(this.players[0]?.netId ?? null);
    if (this.#members.size === 0) {
      this.#stopClock?.();
      this.#timetable.clear();
    }
  }

  #deliver() {
    const nowMs = this.#clock.now();
    for (const member of this.#members.values()) {
      if (member.overflowed) this.crash(member.player.netId);
      else if (nowMs >= (member.frozenUntilMs ?? Infinity)) member.wake();
    }
    this.#timetable.deliverDue(nowMs);
  }
}
