// A room on a network that can drop connections, be split in two and be made whole again.

import { VirtualClock } from "torchpass";

/** The longest that the module lets a host wait between ticks, and the delay of every message. */
export const STEP_MS = 50;

/** Time for sessions, rooms and stores. Whatever is due runs once in each step. */
export class StepClock {
  #clock = new VirtualClock();
  #due = [];
  /** Whether a promise was settled in this step, whose chain must run before the next. */
  #hasWoken = false;

  now() {
    return this.#clock.now();
  }

  every(_intervalMs, callback) {
    return this.#clock.every(STEP_MS, callback);
  }

  after(delayMs, callback) {
    this.#due.push({ atMs: this.now() + delayMs, callback });
  }

  wake() {
    this.#hasWoken = true;
  }

  async step() {
    this.#clock.advance(STEP_MS);
    const waiting = this.#due;
    this.#due = waiting.filter(({ atMs }) => atMs > this.now());
    for (const { atMs, callback } of waiting) if (atMs <= this.now()) callback();
    while (this.#hasWoken) {
      this.#hasWoken = false;
      await new Promise(setImmediate);
    }
  }
}

export class SplitRoom {
  #clock;
  /** Those who are connected, oldest first. */
  #members = [];
  /** The owner of each side. */
  #owners = new Map();
  #lastNetId = 0;
  #remembers;
  #id;
  #campaign;

  /**
   * With `remembers`, the room keeps the campaign that it was opened for, as a relay does. A room
   * of peers has only an `id`.
   */
  constructor(clock, { remembers = true, id } = {}) {
    this.#id = id;
    this.#clock = clock;
    this.#remembers = remembers;
  }

  get isSplit() {
    return this.#members.some((member) => member.side !== 0);
  }

  connect(who) {
    const member = { who, side: 0, connection: undefined, listener: undefined, early: [] };
    member.transport = {
      id: this.#id,
      clock: this.#clock,
      send: (to, bytes) => this.#send(member, to, bytes),
      listen(listener) {
        member.listener = listener;
        for (const message of member.early.splice(0)) listener.message(...message);
      },
      close: () => this.#remove(member, { isClosed: true, losesPackets: false }),
      crash: () => this.#remove(member, { isClosed: true, losesPackets: true }),
      /**
       * Loses the connection, and makes another after `forMs`, as a relay room's transport does.
       * It may lose what it sends for a while before anyone notices.
       */
      drop: (forMs, unnoticedMs = 0) => {
        if (member.connection) member.connection.isLost = true;
        if (unnoticedMs === 0) this.#drop(member, forMs);
        else this.#clock.after(unnoticedMs, () => this.#drop(member, forMs));
      },
      isConnected: () => this.#members.includes(member),
      side: () => member.side,
    };
    if (this.#remembers) member.transport.setCampaign = (id) => (this.#campaign = id);
    this.#admit(member);
    return member.transport;
  }

  setOwner(transport) {
    const member = this.#members.find((other) => other.transport === transport);
    if (member) this.#name(member.side, member);
  }

  /** The players of `transports` lose sight of the rest, and each side has an owner. */
  split(transports) {
    const leaving = this.#members.filter((member) => transports.includes(member.transport));
    const staying = this.#members.filter((member) => !leaving.includes(member));
    for (const member of leaving) member.side = 1;
    for (const one of leaving) {
      for (const other of staying) {
        this.#tellLeft(one, other.player);
        this.#tellLeft(other, one.player);
      }
    }
    const owner = this.#owners.get(0);
    this.#name(0, staying.includes(owner) ? owner : staying[0]);
    this.#name(1, leaving.includes(owner) ? owner : leaving[0]);
  }

  /** The side that loses either reconnects, or is only told of the others and of their owner. */
  merge({ winner, reconnects }) {
    const winners = this.#onSide(winner);
    const losers = this.#onSide(1 - winner);
    const owner = this.#owners.get(winner) ?? this.#owners.get(1 - winner);
    if (reconnects && winners.length > 0) for (const loser of losers) this.#drop(loser, STEP_MS);
    for (const one of this.#onSide(1 - winner)) {
      for (const other of winners) {
        this.#tellJoined(one, other.player);
        this.#tellJoined(other, one.player);
      }
    }
    for (const member of this.#members) member.side = 0;
    this.#owners.clear();
    this.#name(0, owner);
  }

  #onSide(side) {
    return this.#members.filter((member) => member.side === side);
  }

  #admit(member) {
    member.player = { ...member.who, netId: ++this.#lastNetId };
    member.connection = { isLost: false };
    member.side = 0;
    for (const other of this.#onSide(0)) this.#tellJoined(other, member.player);
    this.#members.push(member);
    if (!this.#owners.get(0)) this.#owners.set(0, member);
    member.named = this.#owners.get(0).player.netId;
    Object.assign(member.transport, {
      me: member.player.netId,
      owner: member.named,
      players: this.#onSide(0).map(({ player }) => player),
      campaign: this.#campaign,
    });
  }

  #remove(member, { isClosed, losesPackets }) {
    member.isClosed ||= isClosed;
    if (!this.#members.includes(member)) return;
    member.connection.isLost ||= losesPackets;
    member.connection = undefined;
    this.#members = this.#members.filter((other) => other !== member);
    const others = this.#onSide(member.side);
    for (const other of others) this.#tellLeft(other, member.player);
    if (this.#owners.get(member.side) === member) this.#name(member.side, others[0]);
  }

  #drop(member, forMs) {
    if (!this.#members.includes(member)) return;
    this.#remove(member, { isClosed: false, losesPackets: true });
    member.transport.owner = null;
    member.listener?.ownerChanged(null);
    this.#clock.after(forMs, () => {
      if (member.isClosed) return;
      this.#admit(member);
      member.listener?.reset();
    });
  }

  #name(side, owner) {
    this.#owners.set(side, owner);
    for (const member of this.#onSide(side)) {
      const { netId } = owner.player;
      if (member.named === netId) continue;
      member.named = netId;
      this.#tell(member, () => {
        member.transport.owner = netId;
        member.listener?.ownerChanged(netId);
      });
    }
  }

  #tellJoined(member, player) {
    this.#tell(member, () => {
      member.transport.players = [...member.transport.players, player];
      member.listener?.joined(player);
    });
  }

  #tellLeft(member, { netId }) {
    this.#tell(member, () => {
      member.transport.players = member.transport.players.filter((it) => it.netId !== netId);
      member.listener?.left(netId);
    });
  }

  #send(sender, to, bytes) {
    const { connection, player } = sender;
    if (!connection) return;
    for (const member of this.#members) {
      const isMeant = to === "all" ? member !== sender : to.includes(member.player.netId);
      if (!isMeant || member.side !== sender.side) continue;
      this.#tell(member, () => {
        if (connection.isLost) return;
        if (member.listener) member.listener.message(player.netId, bytes);
        else member.early.push([player.netId, bytes]);
      });
    }
  }

  #tell(member, tell) {
    const { connection } = member;
    this.#clock.after(0, () => member.connection === connection && tell());
  }
}
