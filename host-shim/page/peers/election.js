// Who owns a room of peers, and who is in it. It has no clock and no network: it is told of links,
// messages and time, and it sends through a callback. docs/peers.md has the rules.

import { restricted } from "./access.js";
import { GameWatch } from "./game-watch.js";
import { Heartbeat } from "./heartbeat.js";
import * as limits from "./limits.js";
import { follows, Neighbours } from "./neighbours.js";
import { admitting, firstRoster, isSameGame, keeping, memberOf, userOf } from "./roster.js";
import { fellowGuests, sizeWithout, turnsBefore } from "./succession.js";
import { Ties } from "./ties.js";

/** @import { Game, KeptOut, Member, Roster, Status } from "./messages.js" */
/** @import { Side } from "./neighbours.js" */
/** @typedef {Map<string, Status>} Heard */

/** After a pause this long, the others may have given this peer up. */
const LONG_PAUSE_MS = limits.SILENCE_MS - 2 * limits.HEARTBEAT_MS;
/** Within this time of waking, a peer has read the statuses that queued up during its pause. */
const CATCH_UP_MS = 1000;

export class Election {
  /** The room as this peer last knew it. A joiner has none. @type {Roster | undefined} */
  roster;
  /** How many times this peer has been given a place in a room. Its game starts afresh each time. */
  places = 0;
  /** What this peer can play. A joiner asks for no place until it has the world. @type {Game | undefined} */
  game;
  /** The room that a joiner would enter. @type {Roster | undefined} */
  found;
  /** Half of the room or more has fallen silent, so this peer may be on a side that will lose. */
  isCutOff = false;
  /** Why this peer cannot go on. @type {"unreachable" | "roomFull" | "locked" | undefined} */
  failure;
  /** The `userId` of the room's opener. The first roster that names one settles it, so no later owner can change it. @type {string | undefined} */
  opener;
  /** This peer owns a room and has no game running in it, so it gives way to one that has. */
  hasNoGame = false;
  /** A joiner asks for no place, since it will take the room back. */
  wantsToReclaim = false;

  #me;
  #send;
  #neighbours = new Neighbours();
  #ties = new Ties();
  #gameWatch = new GameWatch();
  #heartbeat = new Heartbeat();
  /** Time in which this peer was awake, so that its own pauses are held against nobody. */
  #nowMs = 0;
  /** @type {number | undefined} */
  #lastTickMs;
  /** Above every epoch that this peer has followed. */
  #nextEpoch = 1;
  /** Numbers this peer's requests for a place, so that it can tell the answer to the latest. */
  #lastTicket = 0;
  /** @type {Status["request"]} */
  #request = null;
  /** The owner has sent a roster without this peer. */
  #isDropped = false;
  /** Set while this peer has no owner to follow. @type {number | undefined} */
  #lostSinceMs;
  /** Since when nothing has kept a lost peer from electing. @type {number | undefined} */
  #electingSinceMs;
  /** Set after a pause, until this peer knows that the room waited for it. @type {number | undefined} */
  #wokeAtMs;
  /** @type {{ owner: string, sinceMs: number } | undefined} */
  #rivalAhead;
  /** An owner's record of when each member last said that it follows. @type {Map<string, number>} */
  #followedAtMs = new Map();
  /** When this peer last took the room back. @type {number | undefined} */
  #reclaimedAtMs;

  /**
   * @param {{ id: string, name: string }} me
   * @param {(id: string, message: Roster | Status | KeptOut) => void} send
   */
  constructor(me, send) {
    this.#me = { id: me.id, name: me.name };
    this.#send = send;
  }

  /** The id of the peer that decides, or null while this one has none. */
  get owner() {
    return this.roster && this.#lostSinceMs === undefined ? this.roster.owner : null;
  }

  /** Whether any neighbour says that it has a place in a room. */
  get hearsOfARoom() {
    return [...this.#neighbours.heard(this.#nowMs).values()].some(({ owner }) => owner !== null);
  }

  /**
   * Opens a room with this peer as its owner.
   * @param {Game} game
   * @param {{ isReopening: boolean }} options Others may still be playing under an old code.
   */
  open(game, { isReopening }) {
    this.game = game;
    if (isReopening) this.#wokeAtMs = this.#nowMs;
    this.#takePlace(firstRoster({ ...this.#me, ticket: 0 }, game));
  }

  get isOpener() {
    return this.opener === userOf(this.#me.id);
  }

  /** Claims the room, or the one that a joiner has found. The others follow only the opener. */
  reclaim() {
    const room = this.roster ?? this.found;
    if (!room || !this.game || this.owner === this.#me.id) return;
    const isIn = room === this.roster && !this.#isDropped;
    const withMe = isIn ? room : admitting(room, { ...this.#me, ticket: ++this.#lastTicket });
    if (!isIn) this.places += 1;
    const members = withMe.members.map((it) =>
      it.id === this.#me.id ? { ...it, isWaiting: false } : it,
    );
    const epoch = Math.max(this.#nextEpoch, room.epoch + 1);
    this.#reclaimedAtMs = this.#nowMs;
    this.#followedAtMs = new Map(members.map(({ id }) => [id, this.#nowMs]));
    this.#request = null;
    this.#announce({ ...withMe, members, owner: this.#me.id, epoch, isReclaimed: true });
  }

  /**
   * As the owner, takes the game's word on who is kept out.
   * @param {import("../../core/types.js").AccessReport} report
   */
  setAccess(report) {
    const { roster } = this;
    if (roster?.owner !== this.#me.id) return;
    const next = restricted(roster, report);
    for (const { id } of roster.members.filter(({ id }) => !memberOf(next, id))) {
      this.#keepOut(id, next.bans.includes(userOf(id)) ? "banned" : "kicked");
    }
    if (JSON.stringify(next) !== JSON.stringify(roster)) this.#announce(next);
  }

  /**
   * @param {string} id
   * @param {KeptOut["why"]} why
   */
  #keepOut(id, why) {
    this.#send(id, { type: "keptOut", why });
    // Its last status may still ask for the place that it has just lost.
    const neighbour = this.#neighbours.get(id);
    if (neighbour) neighbour.admittedAtMs = this.#nowMs;
  }

  /** This peer's game has ticked. */
  ticked() {
    this.#gameWatch.ticked(this.#nowMs);
  }

  /**
   * A game packet has come from `id`.
   * @param {string} id
   */
  heardGameOf(id) {
    this.#gameWatch.heard(id, this.#nowMs);
  }

  /** @param {string} owner */
  #runsAGame(owner) {
    const isIdle = this.#gameWatch.isIdle(owner, this.#nowMs);
    const neighbour = this.#neighbours.get(owner);
    if (neighbour && isIdle) neighbour.isIdle = true;
    return !neighbour?.isIdle;
  }

  /** @param {{ id: string, name: string }} peer */
  linked({ id, name }) {
    this.#neighbours.add(id, name);
    if (this.roster?.owner === this.#me.id) this.#send(id, this.roster);
    this.#heartbeat.hasten();
  }

  /** @param {string} id */
  unlinked(id) {
    this.#neighbours.remove(id);
    this.#decide();
  }

  /**
   * Any traffic shows that its sender is alive, whatever became of its heartbeats.
   * @param {string} id
   */
  heardFrom(id) {
    const neighbour = this.#neighbours.get(id);
    if (neighbour) neighbour.heardAtMs = this.#nowMs;
  }

  /**
   * @param {string} id
   * @param {Roster | Status} message
   */
  receive(id, message) {
    const neighbour = this.#neighbours.get(id);
    if (!neighbour) return;
    if (message.type === "roster" && message.owner === id) {
      neighbour.roster = message;
      this.#readRoster(message);
    } else if (message.type === "status" && message.sequence > (neighbour.status?.sequence ?? 0)) {
      neighbour.status = message;
      if (message.owner !== id) neighbour.isIdle = false;
      this.#readStatus(id, message);
    }
  }

  /**
   * Call several times in each `HEARTBEAT_MS`.
   * @param {number} clockMs
   */
  tick(clockMs) {
    const gapMs = clockMs - (this.#lastTickMs ?? clockMs);
    this.#lastTickMs = clockMs;
    this.#nowMs += Math.min(gapMs, limits.HEARTBEAT_MS);
    const hasCompany = (this.roster?.members.length ?? 0) > 1;
    if (gapMs >= LONG_PAUSE_MS && hasCompany) this.#wokeAtMs = this.#nowMs;
    if (this.#since(this.#wokeAtMs) > limits.AWAY_MS) this.#wokeAtMs = undefined;
    this.#decide();
  }

  /** @param {number | undefined} timeMs */
  #since(timeMs) {
    return timeMs === undefined ? 0 : this.#nowMs - timeMs;
  }

  /**
   * A roster is taken as it arrives, ahead of the packets that its owner sends after it.
   * @param {Roster} roster
   */
  #readRoster(roster) {
    const request = this.#request;
    const mine = this.roster;
    if (request?.owner === roster.owner) {
      if (memberOf(roster, this.#me.id)?.ticket === request.ticket) return this.#takePlace(roster);
    }
    if (mine?.owner !== roster.owner || mine.epoch !== roster.epoch) return;
    if (this.#keepsMyPlace(roster)) this.#adopt(roster);
    else this.#isDropped = true;
  }

  /**
   * @param {string} id
   * @param {Status} status
   */
  #readStatus(id, status) {
    if (!this.roster || !follows(status, this.roster) || !memberOf(this.roster, id)) return;
    this.#followedAtMs.set(id, this.#nowMs);
    this.#ties.sawFollow(id, this.roster);
    if (this.#since(this.#wokeAtMs) > CATCH_UP_MS) this.#wokeAtMs = undefined;
  }

  #decide() {
    if (this.failure) return;
    const { roster, game } = this;
    const heard = this.#neighbours.heard(this.#nowMs);
    const sides = this.#neighbours
      .sides(heard)
      .filter((side) => !game || isSameGame(side.roster.game, game));
    const linked = roster?.members.filter(({ id }) => this.#neighbours.get(id)?.status) ?? [];
    const silent = linked.filter(({ id }) => !heard.has(id));
    this.isCutOff = 2 * silent.length > linked.length;
    const reclaimed = sides.find((side) => this.#isReclaimed(side.roster));
    if (!roster) this.#enter(sides[0]);
    else if (reclaimed && !this.#isReclaimed(roster)) this.#moveTo(reclaimed);
    else if (roster.owner === this.#me.id) this.#lead(roster, heard, sides);
    else this.#follow(roster, heard, sides);
    this.#sendStatus();
  }

  /** @param {Roster} roster */
  #isReclaimed({ isReclaimed, owner }) {
    return Boolean(isReclaimed) && userOf(owner) === this.opener;
  }

  /** @param {Side | undefined} largest */
  #enter(largest) {
    this.found = largest?.roster;
    if (this.wantsToReclaim) return;
    if (largest && this.#isFull(largest.roster)) this.failure = "roomFull";
    else this.#askForPlace(this.game && largest);
  }

  /**
   * An owner goes on deciding until a stronger one has given it a place.
   * @param {Roster} roster
   * @param {Heard} heard
   * @param {Side[]} sides
   */
  #lead(roster, heard, sides) {
    const isPresent = (/** @type {Member} */ { id }) =>
      id === this.#me.id ||
      (!!this.#neighbours.get(id) && this.#since(this.#followedAtMs.get(id)) < limits.DROP_MS);
    let next = roster.members.every(isPresent) ? roster : keeping(roster, isPresent);
    if (next.isReclaimed && this.#since(this.#reclaimedAtMs) >= limits.RECLAIM_MS) {
      next = { ...next, isReclaimed: false };
    }
    const wins = (/** @type {Side} */ side) => {
      const lead = side.followers.length - sizeWithout(next, side);
      // An heir that will not give the room back has the earlier claim, and would win a tie.
      if (this.#reclaimedAtMs !== undefined) return lead > 0 && !next.isReclaimed;
      if (this.hasNoGame && lead === 0) return true;
      return lead > 0 || (lead === 0 && this.#losesTie(side, roster, roster.epoch));
    };
    this.#askForPlace(this.#settled(sides.find((s) => wins(s) && !this.#isFull(s.roster))));
    // Two owners that each asked the other would otherwise swap rooms.
    if (!this.#request) next = this.#admitRequests(next, heard);
    if (next !== roster) this.#announce(next);
  }

  /**
   * @param {Roster} roster
   * @param {Heard} heard
   */
  #admitRequests(roster, heard) {
    for (const [id, { request }] of heard) {
      if (request?.owner !== this.#me.id) continue;
      const member = memberOf(roster, id);
      if (member ? member.ticket === request.ticket : this.#isFull(roster)) continue;
      const neighbour = this.#neighbours.get(id);
      if (!neighbour || this.#since(neighbour.admittedAtMs) < limits.READMIT_MS) continue;
      neighbour.admittedAtMs = this.#nowMs;
      // In a full room, someone who is only waiting for the lock to be lifted makes way.
      const isCrowded = !member && roster.members.length >= limits.MAX_PEERS;
      const waiting = isCrowded ? roster.members.find(({ isWaiting }) => isWaiting) : undefined;
      if (waiting) this.#keepOut(waiting.id, "locked");
      const newcomer = {
        id,
        name: neighbour.name,
        ticket: request.ticket,
        isWaiting: roster.locked,
      };
      roster = admitting(
        keeping(roster, (other) => other !== waiting),
        newcomer,
      );
      this.#followedAtMs.set(id, this.#nowMs);
    }
    return roster;
  }

  /**
   * @param {Roster} roster
   * @param {Heard} heard
   * @param {Side[]} sides
   */
  #follow(roster, heard, sides) {
    const status = heard.get(roster.owner);
    // Time in which the owner is not heard at all does not count towards its game being idle.
    if (!status) this.#gameWatch.restart();
    if (this.#isDropped || !status || !follows(status, roster) || !this.#runsAGame(roster.owner)) {
      return this.#findOwner(roster, heard, sides);
    }
    this.#lostSinceMs = this.#electingSinceMs = undefined;
    // Ties are for the two owners to settle.
    const isLarger = (/** @type {Side} */ side) =>
      side.roster.owner !== roster.owner && side.followers.length > sizeWithout(roster, side);
    this.#moveTo(this.#settled(sides.find((side) => isLarger(side) && !this.#isFull(side.roster))));
  }

  /**
   * @param {Roster} roster
   * @param {Heard} heard
   * @param {Side[]} sides
   */
  #findOwner(roster, heard, sides) {
    this.#lostSinceMs ??= this.#nowMs;
    const { fellows, electors, hasWitness } = fellowGuests(roster, heard, sides);
    const maySplit = electors.length > 0 && this.#since(this.#lostSinceMs) >= limits.SPLIT_MS;
    // A peer that was dropped and hears nobody is likely the one cut off, so it does not elect itself.
    const mustWait = hasWitness ? !maySplit : this.#isDropped && electors.length === 0;
    if (mustWait) this.#electingSinceMs = undefined;
    else this.#electingSinceMs ??= this.#nowMs;

    const wins = (/** @type {Side} */ side) => {
      const others = fellows.filter(({ id }) => !side.followers.includes(id));
      const lead = side.followers.length - (1 + others.length + (hasWitness ? 1 : 0));
      return lead > 0 || (lead === 0 && this.#losesTie(side, roster, this.#nextEpoch));
    };
    const side =
      sides.find(({ followers }) => followers.includes(roster.owner)) ??
      sides.find(wins) ??
      this.#successor(roster, electors, sides);
    if (this.#since(this.#lostSinceMs) >= limits.GIVE_UP_MS) {
      const isWaiting = memberOf(roster, this.#me.id)?.isWaiting;
      const cause = isWaiting ? "locked" : "unreachable";
      this.failure = side && this.#isFull(side.roster) ? "roomFull" : cause;
    } else if (!side && this.#isTurnOf(this.#me.id, roster, electors)) {
      this.#claim(roster, electors);
    } else this.#moveTo(side);
  }

  /**
   * The most senior player who has claimed this very room in its turn.
   * @param {Roster} roster
   * @param {Member[]} electors
   * @param {Side[]} sides
   */
  #successor(roster, electors, sides) {
    const claims = electors.flatMap(({ id }) => sides.filter((side) => side.roster.owner === id));
    const claim = claims.find((side) => this.#keepsMyPlace(side.roster));
    return claim && this.#isTurnOf(claim.roster.owner, roster, electors) ? claim : undefined;
  }

  /**
   * @param {string} id
   * @param {Roster} roster
   * @param {Member[]} electors Those other than this peer.
   */
  #isTurnOf(id, roster, electors) {
    if (this.#electingSinceMs === undefined) return false;
    // A dropped peer has missed part of the game, so it comes after all who have not.
    const isLast = id === this.#me.id && this.#isDropped;
    const turns = turnsBefore(id, this.#withOnly(electors, roster), isLast);
    return this.#since(this.#electingSinceMs) >= turns * limits.TURN_MS;
  }

  /**
   * The room with nobody in it but this peer and these electors.
   * @param {Member[]} electors
   * @param {Roster} roster
   */
  #withOnly(electors, roster) {
    return keeping(roster, (member) => member.id === this.#me.id || electors.includes(member));
  }

  /**
   * @param {Roster} roster
   * @param {Member[]} electors
   */
  #claim(roster, electors) {
    const left = this.#withOnly(electors, roster);
    this.#followedAtMs = new Map(electors.map(({ id }) => [id, this.#nowMs]));
    this.#request = null;
    this.#announce({ ...left, owner: this.#me.id, epoch: this.#nextEpoch, isReclaimed: false });
  }

  /**
   * @param {Side} rival
   * @param {Roster} roster
   * @param {number} epoch That of this peer's claim, made or to be made.
   */
  #losesTie(rival, roster, epoch) {
    const { id } = this.#me;
    const rank = { epoch, netId: memberOf(roster, id)?.netId ?? 0, id };
    return this.#ties.losesTo(rival, rank, this.#wokeAtMs !== undefined);
  }

  /**
   * The rival, once it has been ahead for long enough.
   * @param {Side | undefined} rival
   */
  #settled(rival) {
    const owner = rival?.roster.owner;
    if (owner !== this.#rivalAhead?.owner) {
      this.#rivalAhead = owner === undefined ? undefined : { owner, sinceMs: this.#nowMs };
    }
    return this.#since(this.#rivalAhead?.sinceMs) >= limits.SETTLE_MS ? rival : undefined;
  }

  /**
   * Under a successor the game goes on as it is, and so keeps the journal that this peer holds.
   * @param {Side | undefined} side
   */
  #moveTo(side) {
    if (!side || !this.#keepsMyPlace(side.roster)) return this.#askForPlace(side);
    this.#request = null;
    this.#adopt(side.roster);
  }

  /** @param {Side | undefined} side */
  #askForPlace(side) {
    const owner = side?.roster.owner;
    if (owner === this.#request?.owner) return;
    this.#request = owner === undefined ? null : { owner, ticket: ++this.#lastTicket };
  }

  /** @param {Roster} roster */
  #keepsMyPlace(roster) {
    if (!this.roster || this.#isDropped || roster.epoch < this.roster.epoch) return false;
    const [now, then] = [this.roster, roster].map((each) => memberOf(each, this.#me.id));
    return now?.netId === then?.netId && now?.ticket === then?.ticket;
  }

  /** @param {Roster} roster */
  #isFull(roster) {
    const isOther = (/** @type {Member} */ { id }) => id !== this.#me.id;
    const places = roster.owner === this.#me.id ? roster.members : roster.members.filter(isOther);
    return places.filter(({ isWaiting }) => !isWaiting).length >= limits.MAX_PEERS;
  }

  /** @param {Roster} roster */
  #takePlace(roster) {
    // This peer had reopened the room alone, and now finds its friends in the original, whose
    // opener counts.
    if (this.#wokeAtMs !== undefined && this.roster?.members.length === 1)
      this.opener = roster.opener;
    this.places += 1;
    // Those who knew this peer in its last place expect any claim of its own to rank lower.
    this.#nextEpoch += 1;
    this.#request = null;
    if (roster.owner !== this.#me.id) this.#wokeAtMs = undefined;
    this.#adopt(roster);
  }

  /** @param {Roster} roster */
  #adopt(roster) {
    if (roster.owner !== this.roster?.owner) this.#gameWatch.restart();
    this.opener ??= roster.opener;
    this.roster = {
      ...roster,
      opener: this.opener,
      bans: roster.bans.filter((id) => id !== this.opener),
    };
    if (roster.owner !== this.#me.id) this.#reclaimedAtMs = undefined;
    this.#nextEpoch = Math.max(this.#nextEpoch, roster.epoch + 1);
    this.#isDropped = false;
    this.#lostSinceMs = this.#electingSinceMs = undefined;
    if (roster.owner !== this.#me.id) this.#ties.meet(roster);
    for (const id of this.#followedAtMs.keys()) {
      if (!memberOf(roster, id)) this.#followedAtMs.delete(id);
    }
  }

  /**
   * Peers with no place get the roster too: it tells them what is played, and if the room is full.
   * @param {Roster} roster
   */
  #announce(roster) {
    this.#adopt(roster);
    for (const id of this.#neighbours.ids()) this.#send(id, roster);
  }

  #sendStatus() {
    const news = {
      owner: this.roster?.owner ?? null,
      epoch: this.roster?.epoch ?? 0,
      lost: this.owner === null,
      wasAway: this.#wokeAtMs !== undefined,
      request: this.#request,
    };
    const status = this.#heartbeat.next(news, this.#nowMs);
    if (status) for (const id of this.#neighbours.ids()) this.#send(id, status);
  }
}
