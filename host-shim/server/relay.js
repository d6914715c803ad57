// What a room does, apart from sockets and clocks: it keeps the roster, names the owner, and
// forwards packets stamped with their true sender. It never reads a packet.

import { MAX_NET_ID } from "../core/checks.js";
import {
  BANNED_TEXT,
  Close,
  LOCKED_TEXT,
  MAX_PACKET_BYTES,
  notOpener,
  PULSE_MS,
  REMOVED_TEXT,
} from "../core/rooms/protocol.js";
import { Access, isAccessReport } from "./access.js";
import * as limits from "./limits.js";

/** @typedef {import("../core/rooms/protocol.js").Incoming} Incoming */
/** @typedef {import("../core/rooms/protocol.js").Outgoing} Outgoing */
/** @typedef {import("../core/types.js").Player} Player */

/**
 * How the relay reaches one member.
 * @typedef {object} Line
 * @property {string} id
 * @property {(item: Incoming) => void} deliver
 * @property {(code: number, reason: string) => void} close
 */

/**
 * @typedef {object} Member
 * @property {Player} player
 * @property {Line} line
 * @property {number} silentPulses Since its page last answered.
 * @property {number} quietPulses Since its game last sent a packet.
 * @property {number} spentBytes
 * @property {boolean} [isGone] Its socket may stay open for a moment.
 */

const PULSES_PER_SECOND = 1000 / PULSE_MS;

export class Relay {
  /** By netId, oldest first. @type {Map<number, Member>} */
  #members = new Map();
  /** For each dropped userId, the pulse at which its place is freed. @type {Map<string, number>} */
  #heldPlaces = new Map();
  /** @type {Member | undefined} */
  #owner;
  #lastNetId = 0;
  #pulses = 0;
  /** For how long the owner has sent no packet though another member has. */
  #unansweredPulses = 0;
  #dedicated;
  /** The campaign that the room was opened for. @type {string | null} */
  #campaign = null;
  /** What each newcomer is warned of. @type {{ code: string, text: string } | undefined} */
  #warning;
  #log;
  #access;

  /**
   * @param {object} options
   * @param {boolean} options.dedicated In a dedicated room no player is ever the owner.
   * @param {(text: string) => void} [options.log]
   * @param {(userId: string) => boolean} [options.isOpener]
   */
  constructor({ dedicated, log = () => {}, isOpener = () => false }) {
    this.#access = new Access(isOpener);
    this.#log = log;
    this.#dedicated = dedicated;
  }

  get isEmpty() {
    return this.#members.size === 0;
  }

  /**
   * Why a visitor may not come in, if there is a reason other than a lack of places.
   * @param {{ userId: string, reclaim?: boolean }} visitor
   * @returns {{ code: "removed" | "locked" | "refused", message: string } | undefined}
   */
  refusalOf({ userId, reclaim }) {
    const access = this.#access;
    if (access.isBanned(userId)) return { code: "removed", message: BANNED_TEXT };
    if (reclaim && !access.isOpener(userId))
      return { code: "refused", message: notOpener().message };
    // Only a game knows who has a character, and there is no owner to ask.
    const isShut = !this.#dedicated && !this.#owner && !access.mayOwn(userId);
    return isShut ? { code: "locked", message: LOCKED_TEXT } : undefined;
  }

  /**
   * Gives a visitor a place and a netId, or returns nothing if the room is full.
   * @param {Omit<Player, "netId">} visitor
   * @param {Line} line
   * @param {string} [replaces] The line on which this visitor was connected until now.
   * @param {{ reclaim?: boolean }} [options] Whether the room's opener comes in as its owner.
   */
  admit(visitor, line, replaces, { reclaim } = {}) {
    if (!visitor.spectator && !this.#makePlace(visitor.userId, replaces)) return undefined;
    const player = { ...visitor, netId: this.#nextNetId() };
    this.#announce(["joined", player]);
    const member = { player, line, silentPulses: 0, quietPulses: Infinity, spentBytes: 0 };
    this.#log(`player ${player.netId} joined as ${player.userId ?? "the server"}`);
    if (reclaim) this.reclaim(member);
    else this.#nameOwner(member);
    this.#members.set(player.netId, member);
    const players = [...this.#members.values()].map((other) => other.player);
    const owner = this.#owner?.player.netId ?? null;
    const about = {
      campaign: this.#campaign,
      bans: this.#access.bans,
      isOpener: this.#access.isOpener(player.userId),
    };
    line.deliver(["welcome", { me: player.netId, owner, players, ...about }]);
    if (this.#warning) line.deliver(["warning", this.#warning]);
    return member;
  }

  /**
   * @param {Member} member
   * @param {{ holdPlace: boolean, how?: string }} options Whether the player is expected back, and
   *   what to log.
   * @returns {boolean} Whether it was still in the room.
   */
  remove(member, { holdPlace, how = holdPlace ? "lost its connection" : "left" }) {
    const { netId, userId } = member.player;
    if (this.#members.get(netId) !== member) return false;
    this.#log(`player ${netId} ${how}`);
    this.#members.delete(netId);
    member.isGone = true;
    if (holdPlace && userId) this.#heldPlaces.set(userId, this.#pulses + limits.HELD_PLACE_PULSES);
    this.#announce(["left", netId]);
    this.#nameOwner();
    return true;
  }

  /**
   * Takes one batch from a member. Its shape is not to be trusted.
   * @param {Member} sender
   * @param {unknown} batch
   */
  receive(sender, batch) {
    if (this.#members.get(sender.player.netId) !== sender) return;
    if (!Array.isArray(batch) || !batch.every(isPacket)) {
      return this.#expel(sender, Close.refused, "The room could not read this player's message.");
    }
    const woke = isStalled(sender);
    sender.silentPulses = 0;
    if (batch.length > 0) sender.quietPulses = 0;
    if (batch.length > 0 && sender === this.#owner) this.#unansweredPulses = 0;
    if (woke) this.#nameOwner();
    if (!batch.every((packet) => this.#forward(sender, packet))) {
      this.#expel(sender, Close.refused, "This player sent more than the room allows.");
    }
  }

  /**
   * Only the owner may say it.
   * @param {Member} sender
   * @param {unknown} campaign
   */
  setCampaign(sender, campaign) {
    const isId = typeof campaign === "string" && /^[0-9a-f]{16}$/.test(campaign);
    if (isId && sender === this.#owner) this.#campaign = campaign;
  }

  /**
   * Takes the owner's word on who is kept out. Its shape is not to be trusted.
   * @param {Member} sender
   * @param {unknown} report
   */
  setAccess(sender, report) {
    if (sender !== this.#owner || !isAccessReport(report)) {
      // The sender assumes that its report was accepted, so it is told the bans that really hold.
      return sender.line.deliver(["bans", this.#access.bans]);
    }
    const others = this.#players().filter((member) => member !== sender);
    const admitted = [
      sender,
      ...others.filter(({ player }) => report.admitted.includes(player.netId)),
    ];
    const wasLocked = this.#access.isLocked;
    const userIds = admitted.flatMap(({ player }) => player.userId ?? []);
    const { banned, lifted } = this.#access.update(report, userIds);
    if (report.locked !== wasLocked) this.#log(report.locked ? "locked" : "unlocked");
    for (const userId of lifted) this.#log(`${userId} is no longer banned`);
    for (const userId of banned) {
      this.#log(`${userId} is banned`);
      this.#heldPlaces.delete(userId);
    }
    for (const member of others) {
      const { netId, userId } = member.player;
      if (this.#access.isBanned(userId)) this.#expel(member, Close.removed, BANNED_TEXT);
      else if (report.removed.includes(netId)) this.#expel(member, Close.removed, REMOVED_TEXT);
    }
    if (banned.length + lifted.length > 0) this.#announce(["bans", this.#access.bans]);
  }

  /**
   * Names `member` as the owner, if it opened the room.
   * @param {Member} member
   */
  reclaim(member) {
    if (member === this.#owner || member.isGone || !this.#access.isOpener(member.player.userId))
      return;
    this.#log("the player who opened the room takes it back");
    this.#name(member);
  }

  /**
   * Warns every player.
   * @param {{ code: string, text: string }} warning
   * @param {{ lasting: boolean }} options Whether newcomers hear it too, until the next warning.
   */
  warn(warning, { lasting }) {
    this.#warning = lasting ? warning : undefined;
    for (const member of this.#players()) member.line.deliver(["warning", warning]);
  }

  /**
   * Call every `PULSE_MS`. Silence is counted in pulses and not in time, so that a pause of the
   * server itself is held against nobody.
   */
  pulse() {
    this.#pulses += 1;
    for (const [userId, until] of this.#heldPlaces) {
      if (until <= this.#pulses) this.#heldPlaces.delete(userId);
    }
    for (const member of this.#members.values()) {
      if (this.#pulses % PULSES_PER_SECOND === 0) member.spentBytes = 0;
      if (member.player.spectator) continue;
      member.silentPulses += 1;
      member.quietPulses += 1;
      if (member.silentPulses <= limits.DROP_PULSES) member.line.deliver(["pulse"]);
      else this.#expel(member, Close.rejoin, "This player was silent for too long.");
    }
    const ownerQuietPulses = this.#owner?.quietPulses ?? 0;
    const isAwaited = this.#players().some((member) => member.quietPulses < ownerQuietPulses);
    this.#unansweredPulses = isAwaited ? this.#unansweredPulses + 1 : 0;
    this.#nameOwner();
  }

  /** Sends every player out to join again, as when the room's world has changed. */
  askAllToRejoin() {
    for (const member of this.#players()) this.#expel(member, Close.rejoin, "The room restarted.");
  }

  #players() {
    return [...this.#members.values()].filter((member) => !member.player.spectator);
  }

  /**
   * @param {string | undefined} userId
   * @param {string | undefined} replaces
   */
  #makePlace(userId, replaces) {
    const players = this.#players();
    const own = players.filter((member) => member.player.userId === userId);
    if (userId) this.#heldPlaces.delete(userId);
    const isFull = players.length + this.#heldPlaces.size >= limits.MAX_PLAYERS;
    // While there is room, a second tab gets a place of its own and the first may hand over to it.
    const hasAnotherPlace = (/** @type {Member} */ member) =>
      players.some((other) => other !== member && other.player.userId === member.player.userId);
    const spare = isFull ? (own[0] ?? players.find(hasAnotherPlace)) : undefined;
    const old = own.find((member) => member.line.id === replaces) ?? spare;
    // In a full room, someone who is only waiting for the lock to be lifted makes way.
    const waiting =
      isFull && !old && players.find(({ player }) => !this.#access.mayOwn(player.userId));
    if (waiting) this.#expel(waiting, Close.locked, LOCKED_TEXT);
    if (!old) return !isFull || Boolean(waiting);
    this.#expel(old, Close.replaced, "You joined this room from somewhere else.");
    return true;
  }

  /** Counts upwards, so that a late packet for a leaver does not reach the next joiner. */
  #nextNetId() {
    do this.#lastNetId = (this.#lastNetId % MAX_NET_ID) + 1;
    while (this.#members.has(this.#lastNetId));
    return this.#lastNetId;
  }

  /**
   * The oldest member who runs the game takes over, or else the oldest who is awake. An owner that
   * is stalled or idle stays until there is a better one.
   * @param {Member} [newcomer] A candidate who will learn the result from its welcome.
   */
  #nameOwner(newcomer) {
    const present = [...this.#members.values(), ...(newcomer ? [newcomer] : [])];
    const current = present.find((member) => member === this.#owner);
    const isIdle = this.#unansweredPulses > limits.IDLE_OWNER_PULSES;
    if (current && !isStalled(current) && !isIdle) return;
    const eligible = present.filter(({ player }) =>
      this.#dedicated ? player.spectator : this.#access.mayOwn(player.userId),
    );
    const awake = eligible.filter((member) => !isStalled(member));
    const playing = awake.find((member) => member !== current && isPlaying(member));
    const stays = current && !isStalled(current) ? current : undefined;
    const next = playing ?? stays ?? awake[0] ?? current ?? eligible[0];
    if (next === this.#owner) return;
    if (current) this.#log(`the owner ${isStalled(current) ? "is silent" : "runs no game"}`);
    this.#name(next);
    if (next || this.#dedicated) return;
    // Those who are left were waiting at the lock, and nobody is there to lift it.
    for (const member of this.#players()) this.#expel(member, Close.locked, LOCKED_TEXT);
  }

  /** @param {Member | undefined} next */
  #name(next) {
    // What was spent as the owner is not held against a guest's smaller allowance.
    if (this.#owner) this.#owner.spentBytes = 0;
    if (next) this.#log(`player ${next.player.netId} is the owner`);
    this.#owner = next;
    this.#unansweredPulses = 0;
    this.#announce(["owner", next?.player.netId ?? null]);
  }

  /**
   * Returns false if the sender has overspent. Unreliable packets are dropped from half of the
   * allowance on, which leaves the other half for those that must arrive.
   * @param {Member} sender
   * @param {Outgoing} packet
   */
  #forward(sender, [to, reliable, bytes]) {
    const allowance =
      sender === this.#owner ? limits.OWNER_BYTES_PER_SECOND : limits.GUEST_BYTES_PER_SECOND;
    if (!reliable && sender.spentBytes > allowance / 2) return true;
    for (const netId of to === "all" ? this.#members.keys() : new Set(to)) {
      const recipient = this.#members.get(netId);
      if (!recipient || recipient === sender) continue;
      // What may be lost is not queued for a frozen page, which would wake to a burst of it.
      if (!reliable && isStalled(recipient)) continue;
      // The server's own player is trusted, and has no socket to be expelled from.
      if (!sender.player.spectator) {
        sender.spentBytes += Math.max(bytes.length, limits.MIN_DELIVERY_BYTES);
      }
      if (sender.spentBytes > allowance) return false;
      recipient.line.deliver([sender.player.netId, bytes]);
    }
    return true;
  }

  /** @param {Incoming} item */
  #announce(item) {
    for (const member of this.#members.values()) member.line.deliver(item);
  }

  /**
   * @param {Member} member
   * @param {number} code
   * @param {string} reason
   */
  #expel(member, code, reason) {
    this.remove(member, { holdPlace: false, how: `was sent away: ${reason}` });
    member.line.close(code, reason);
  }
}

/** @param {Member} member */
function isStalled(member) {
  return member.silentPulses > limits.STALL_PULSES;
}

/** @param {Member} member */
function isPlaying(member) {
  return member.quietPulses <= limits.PLAYING_PULSES;
}

/**
 * @param {unknown} item
 * @returns {item is Outgoing}
 */
function isPacket(item) {
  if (!Array.isArray(item)) return false;
  const [to, reliable, bytes] = item;
  return (
    (to === "all" || (Array.isArray(to) && to.every(Number.isInteger))) &&
    typeof reliable === "boolean" &&
    bytes instanceof Uint8Array &&
    bytes.length <= MAX_PACKET_BYTES
  );
}
