// A player's place in a room of peers: it joins an election to the links, a clock and the game.

import { MAX_PACKET_BYTES, notOpener, PULSE_MS, RoomError } from "../../core/rooms/protocol.js";
import { RoomState } from "../../core/rooms/room-state.js";
import { Election } from "./election.js";
import { bannedError, CUT_OFF_WARNING, peerError } from "./errors.js";
import { BANNED_LINK_MS, BELIEVE_BAN_MS, ENTER_MS, GIVE_UP_MS, HEARTBEAT_MS } from "./limits.js";
import { decode, encode } from "./messages.js";
import { isSameGame, memberOf, userOf } from "./roster.js";
import { hashOf, partsFrom, WorldDownload } from "./world-transfer.js";

/** @import { RoomStatus } from "../../core/rooms/transport.js" */
/** @import { Clock, Player, StartOptions } from "../../core/types.js" */
/** @import { Game, KeptOut, Member, Message, Packet, Roster } from "./messages.js" */

/**
 * The connection to one peer, who has proved that `id` is its own.
 * @typedef {object} Link
 * @property {string} id
 * @property {string} name
 * @property {(frame: Uint8Array<ArrayBuffer>, reliable: boolean) => void} send
 * @property {() => void} close
 */

/**
 * No two open links have the same id.
 * @typedef {object} MeshListener
 * @property {(link: Link) => void} opened
 * @property {(link: Link, frame: Uint8Array) => void} received
 * @property {(link: Link) => void} closed
 */

/**
 * Links to everyone who has the room's code.
 * @typedef {object} Mesh
 * @property {boolean} hasSignalling
 * @property {"wrongVersion" | "unreachable" | undefined} trouble Why links have failed to open.
 * @property {(listener: MeshListener) => void} start
 * @property {() => void} close
 */

/**
 * @typedef {object} Entry
 * @property {string} code
 * @property {{ id: string, name: string }} me
 * @property {Mesh} mesh
 * @property {Clock} clock
 * @property {number} [startedAtMs] When the player began to wait.
 * @property {Uint8Array} [world] A joiner's is used only if the room has the same.
 * @property {{ behaviour: Game["behaviour"], isReopening: boolean }} [opening] A joiner has none.
 * @property {boolean} [reclaim] A joiner who opened the room comes in as its owner.
 * @property {(receivedBytes: number, totalBytes: number) => void} [onProgress]
 */

const TICK_MS = HEARTBEAT_MS / 5;

/** A `Transport` over WebRTC. Get one from `openPeerRoom` or `joinPeerRoom`. */
export class PeerTransport extends RoomState {
  /** @type {RoomStatus} */
  status = "reconnecting";
  /** @type {Partial<StartOptions>} */
  options = {};
  /** @type {Uint8Array | undefined} */
  world;

  #entry;
  #election;
  #stopClock;
  /** `worldOffset` is how much of the world the link has been sent. @type {Map<string, { link: Link, worldOffset: number }>} */
  #links = new Map();
  /** What the game has been told. @type {{ roster?: Roster, places: number }} */
  #shown = { places: 0 };
  /** @type {{ resolve(): void, reject(error: RoomError): void, deadlineMs: number } | undefined} */
  #entering;
  /** @type {{ from: string, world: WorldDownload } | undefined} */
  #download;
  /** @type {Set<(status: RoomStatus) => void>} */
  #statusListeners = new Set();
  #wasCutOff = false;
  /** The links of banned players, with when each is to be closed. @type {Map<Link, number>} */
  #bannedLinks = new Map();
  /** When a joiner was first told that it is banned. @type {number | undefined} */
  #toldOfBanAtMs;
  #pulsedAtMs = -Infinity;

  /**
   * Resolves once this player has a place, and others could find the room.
   * @param {Entry} entry
   * @returns {Promise<PeerTransport>}
   */
  static enter(entry) {
    return new Promise((resolve, reject) => {
      const transport = new PeerTransport(entry);
      const deadlineMs = (entry.startedAtMs ?? entry.clock.now()) + ENTER_MS;
      transport.#entering = { resolve: () => resolve(transport), reject, deadlineMs };
    });
  }

  /**
   * @private
   * @param {Entry} entry
   */
  constructor(entry) {
    super();
    const { code, me, mesh, clock, world, opening } = entry;
    this.#entry = entry;
    /** The room's secret. Anyone who learns it can join. */
    this.code = code;
    this.id = code;
    this.#election = new Election(me, (id, message) => this.#sendTo(id, message));
    this.#election.wantsToReclaim = Boolean(entry.reclaim);
    if (opening) {
      const { behaviour } = opening;
      const game = { behaviour, worldHash: hashOf(world), worldBytes: world?.length ?? 0 };
      this.#play(game, world);
      this.#election.open(game, opening);
    }
    mesh.start({
      opened: (link) => this.#opened(link),
      received: (link, frame) => this.#received(link, frame),
      closed: (link) => this.#closed(link),
    });
    this.#stopClock = clock.every(TICK_MS, () => this.#tick());
  }

  /** False while signalling is lost. Play goes on, but nobody new can find the room. */
  get canInvite() {
    return this.status !== "gone" && this.#entry.mesh.hasSignalling;
  }

  /**
   * @param {number[] | "all"} to
   * @param {Uint8Array} bytes
   * @param {boolean} reliable
   */
  send(to, bytes, reliable) {
    if (bytes.length > MAX_PACKET_BYTES) {
      throw new RangeError(`A room carries packets of up to ${MAX_PACKET_BYTES} bytes.`);
    }
    for (const { id, netId } of this.#shown.roster?.members ?? []) {
      if (to !== "all" && !to.includes(netId)) continue;
      this.#sendTo(id, { type: "packet", from: this.me, to: netId, bytes }, reliable);
    }
  }

  /** A game with nothing to say sends an empty packet, since guests give up on an idle owner. */
  ticked() {
    this.#election.ticked();
    const nowMs = this.#entry.clock.now();
    if (this.owner === null || nowMs - this.#pulsedAtMs < PULSE_MS) return;
    this.#pulsedAtMs = nowMs;
    this.send(this.owner === this.me ? "all" : [this.owner], new Uint8Array(0), false);
  }

  /** @param {import("../../core/types.js").AccessReport} report */
  setAccess(report) {
    this.#election.setAccess(report);
    // The game is in the middle of a call, so it hears who has left on the next tick.
    this.bans = this.#election.roster?.bans;
  }

  /** Makes this player the owner again. The others follow only the one who opened the room. */
  reclaim() {
    if (!this.isOpener) throw notOpener();
    this.#election.reclaim();
  }

  /**
   * Calls `listener` on each change of `status`, and returns a function that stops it.
   * @param {(status: RoomStatus) => void} listener
   */
  onStatus(listener) {
    this.#statusListeners.add(listener);
    return () => void this.#statusListeners.delete(listener);
  }

  /** What has been sent still goes out. The others see the links close, and do not wait. */
  close() {
    if (this.status === "gone") return;
    this.status = "gone";
    this.#stopClock();
    this.#links.clear();
    this.#entry.mesh.close();
  }

  /**
   * @param {string} id
   * @param {Message} message
   */
  #sendTo(id, message, reliable = message.type !== "status") {
    this.#links.get(id)?.link.send(encode(message), reliable);
  }

  /** @param {Link} link */
  #opened(link) {
    this.#links.set(link.id, { link, worldOffset: 0 });
    if (this.#isBanned(link.id)) this.#shutOut(link);
    else this.#election.linked(link);
  }

  /** @param {string} id */
  #isBanned(id) {
    return this.#election.roster?.bans.includes(userOf(id)) ?? false;
  }

  /**
   * Tells a banned player so, and from then on neither reads it nor sends to it.
   * @param {Link} link
   */
  #shutOut(link) {
    this.#sendTo(link.id, { type: "keptOut", why: "banned" });
    this.#bannedLinks.set(link, this.#entry.clock.now() + BANNED_LINK_MS);
    this.#closed(link);
  }

  #closeBannedLinks() {
    for (const { link } of [...this.#links.values()])
      if (this.#isBanned(link.id)) this.#shutOut(link);
    for (const [link, dueMs] of this.#bannedLinks) {
      if (this.#entry.clock.now() < dueMs) continue;
      this.#bannedLinks.delete(link);
      link.close();
    }
  }

  /**
   * @param {string} id
   * @param {KeptOut} notice
   */
  #hearOfRemoval(id, { why }) {
    const { roster } = this.#election;
    if (!roster && why === "banned") this.#toldOfBanAtMs ??= this.#entry.clock.now();
    if (roster?.owner !== id) return;
    this.#giveUp(why === "banned" ? bannedError() : peerError(why === "kicked" ? "removed" : why));
  }

  /** @param {Link} link */
  #closed({ id }) {
    if (!this.#links.delete(id)) return;
    if (this.#download?.from === id) this.#download = undefined;
    this.#election.unlinked(id);
    this.#show();
  }

  /**
   * @param {Link} link
   * @param {Uint8Array} frame
   */
  #received({ id }, frame) {
    const message = this.#links.has(id) ? decode(frame) : undefined;
    if (!message) return;
    this.#election.heardFrom(id);
    if (message.type === "packet") this.#deliver(id, message);
    else if (message.type === "keptOut") this.#hearOfRemoval(id, message);
    else if (message.type === "wantWorld") this.#sendWorld(id, message.offset);
    else if (message.type === "worldPart") this.#takeWorldPart(id, message.bytes);
    else {
      this.#election.receive(id, message);
      this.#show();
    }
  }

  /**
   * @param {string} id
   * @param {Packet} packet
   */
  #deliver(id, { from, to, bytes }) {
    const sender = this.#shown.roster && memberOf(this.#shown.roster, id);
    if (sender?.netId !== from || to !== this.me) return;
    this.#election.heardGameOf(id);
    this.#election.hasNoGame = !this.isListenedTo;
    if (bytes.length > 0) this.receive([sender.netId, bytes]);
  }

  #tick() {
    this.#election.tick(this.#entry.clock.now());
    const { found, game, failure } = this.#election;
    if (failure) return this.#giveUp(peerError(failure));
    if (found && !game) this.#fetchWorld(found);
    if (found && game && this.#election.wantsToReclaim) {
      if (found.opener !== userOf(this.#entry.me.id)) return this.#giveUp(notOpener());
      this.#election.wantsToReclaim = false;
      this.#election.reclaim();
    }
    this.#closeBannedLinks();
    this.#show();
    if (this.#entering) this.#finishEntering(this.#entering);
  }

  /** @param {{ resolve(): void, deadlineMs: number }} entering */
  #finishEntering({ resolve, deadlineMs }) {
    const { mesh, clock, opening } = this.#entry;
    if (this.#election.roster && (!opening || mesh.hasSignalling)) {
      this.#entering = undefined;
      resolve();
    } else if (
      !this.#election.found &&
      clock.now() >= (this.#toldOfBanAtMs ?? Infinity) + BELIEVE_BAN_MS
    ) {
      this.#giveUp(bannedError());
    } else if (clock.now() >= deadlineMs) {
      const trouble = mesh.trouble ?? (this.#election.hearsOfARoom ? "unreachable" : undefined);
      this.#giveUp(peerError(trouble ?? (mesh.hasSignalling ? "noSuchRoom" : "serverGone")));
    }
  }

  /** @param {Roster} room */
  #fetchWorld({ owner, game }) {
    if (this.#download?.from === owner && isSameGame(this.#download.world.game, game)) return;
    if (game.worldBytes === 0) return this.#play(game, undefined);
    const { world } = this.#entry;
    if (hashOf(world) === game.worldHash) return this.#play(game, world);
    const download = new WorldDownload(game, (message) => this.#sendTo(owner, message));
    this.#download = { from: owner, world: download };
  }

  /**
   * Each link is sent the world at most once, since it costs the owner's upload.
   * @param {string} id
   * @param {number} offset
   */
  #sendWorld(id, offset) {
    const state = this.#links.get(id);
    if (!this.world || state?.worldOffset !== offset) return;
    for (const part of partsFrom(this.world, offset)) {
      state.worldOffset += part.bytes.length;
      this.#sendTo(id, part);
    }
  }

  /**
   * @param {string} id
   * @param {Uint8Array} part
   */
  #takeWorldPart(id, part) {
    if (this.#download?.from !== id || !this.#entering) return;
    const { world } = this.#download;
    const result = world.add(part);
    if (result === "damaged") {
      return this.#giveUp(new RoomError("refused", "The room's world arrived damaged. Try again."));
    }
    const { clock, onProgress } = this.#entry;
    this.#entering.deadlineMs = Math.max(this.#entering.deadlineMs, clock.now() + GIVE_UP_MS);
    if (result === "whole") this.#play(world.game, world.bytes);
    onProgress?.(world.receivedBytes, world.bytes.length);
  }

  /**
   * @param {Game} game
   * @param {Uint8Array | undefined} world
   */
  #play(game, world) {
    this.#download = undefined;
    this.#election.game = game;
    this.options = { behaviour: game.behaviour };
    this.world = world;
  }

  /** Tells the game what the election has changed. */
  #show() {
    const { roster, places, owner: ownerId } = this.#election;
    if (!roster || this.status === "gone") return;
    const netIdOf = (/** @type {string} */ id) => memberOf(roster, id)?.netId ?? 0;
    const owner = ownerId === null ? null : netIdOf(ownerId);
    const before = this.#shown;
    this.#shown = { roster, places };
    this.bans = roster.bans;
    this.isOpener = this.#election.isOpener;
    if (!before.roster || before.places !== places) {
      const players = roster.members.map(playerOf);
      this.receive(["welcome", { me: netIdOf(this.#entry.me.id), owner, players }]);
    } else if (before.roster !== roster) {
      for (const { netId } of onlyIn(before.roster, roster)) this.receive(["left", netId]);
      for (const member of onlyIn(roster, before.roster)) {
        this.receive(["joined", playerOf(member)]);
      }
      // "Joined" and "left" do not carry the order of seniority, which a new owner may have
      // changed.
      this.players = roster.members.map(playerOf);
    }
    if (this.owner !== owner) this.receive(["owner", owner]);
    this.#setStatus(owner === null ? "reconnecting" : "connected");
    const isNews = this.#election.isCutOff && !this.#wasCutOff;
    this.#wasCutOff = this.#election.isCutOff;
    if (isNews) this.receive(["warning", CUT_OFF_WARNING]);
  }

  /** @param {RoomError} error */
  #giveUp(error) {
    this.close();
    if (this.#entering) return this.#entering.reject(error);
    for (const listener of this.#statusListeners) listener("gone");
    this.end(error.message, error.code);
  }

  /** @param {RoomStatus} status */
  #setStatus(status) {
    if (this.status === status || this.status === "gone") return;
    this.status = status;
    for (const listener of this.#statusListeners) listener(status);
  }
}

/**
 * @param {Member} member
 * @returns {Player}
 */
const playerOf = ({ id, name, netId }) => ({ netId, name, userId: userOf(id) });

/**
 * @param {Roster} roster
 * @param {Roster} other
 */
const onlyIn = (roster, other) =>
  roster.members.filter(({ id, netId }) => memberOf(other, id)?.netId !== netId);
