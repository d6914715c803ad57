// Joins a peer to a transport, a clock and a store.

import { checkInteger } from "./checks.js";
import { Listeners } from "./listeners.js";
import { watchPage } from "./page-lifecycle.js";
import { recordPeer, rehearseDestroy, suspendPeer } from "./peer.js";
import { borrowPeer, returnPeer } from "./pool.js";
import { noTiles, TileRevisions } from "./queries.js";
import { newTrack } from "./recording/recorder.js";
import { concat, encodeJson, MAX_SEED_BYTES, seedBytes } from "./records.js";
import { RoomAccess } from "./room-access.js";
import { RoomCampaign } from "./stores/room-campaign.js";
import { UnsentChat } from "./unsent-chat.js";

/** @import { GameOptions } from "./join.js" */
/** @import { SessionEvents } from "./listeners.js" */
/** @import { Peer } from "./peer.js" */
/** @import { Recorder } from "./recording/recorder.js" */
/** @import { SaveKeeper } from "./stores/keeper.js" */
/** @import { Action, Clock, Effect, StartOptions, Transport } from "./types.js" */
/** @import { TileChanges, View } from "./view-types.js" */

/** Half of the game's tick, so that a late timer does not make it skip one. */
const TICK_INTERVAL_MS = 25;
const MAX_HELD_ACTIONS = 64;

/**
 * @typedef {object} Parts
 * @property {Transport} transport
 * @property {WebAssembly.Module} module
 * @property {Clock} clock
 * @property {Recorder | undefined} recorder
 * @property {SaveKeeper} keeper
 * @property {Listeners} listeners
 * @property {GameOptions} game
 */

/** One player in one room; `join` makes it. Once it is closed, it shows its last view. */
export class Session {
  #parts;
  #roomCampaign;
  #roomAccess;
  #unsentChat = new UnsentChat();
  /** @type {Peer | undefined} */
  #peer;
  #starts = 0;
  #tileRevisions = new TileRevisions();
  /** @type {Effect[]} */
  #outgoing = [];
  /** @type {Action[]} */
  #heldActions = [];
  /** @type {(() => void)[]} */
  #stops = [];
  /** @type {View} */
  #lastView = {
    role: "guest",
    ready: false,
    link: "connecting",
    partyLabel: "",
    statusLabel: "",
    party: [],
  };
  /** @type {Uint8Array} */
  #lastState = new Uint8Array(0);

  /** @param {Parts} parts */
  constructor(parts) {
    if (!(parts?.listeners instanceof Listeners))
      throw new TypeError("use join() to make a Session");
    this.#parts = parts;
    this.#roomCampaign = new RoomCampaign(parts);
    this.#roomAccess = new RoomAccess(parts.transport);
    const peer = (this.#peer = borrowPeer(parts.module));
    const effects = this.#start(peer);
    this.#stops.push(
      parts.clock.every(TICK_INTERVAL_MS, () => this.#tick()),
      watchPage({
        hidden: () => this.#saveNow(),
        closing: () => this.#close("left", { pageIsClosing: true }),
      }),
    );
    try {
      this.#perform(effects);
      this.#listen();
    } catch (error) {
      this.#close("crashed");
      throw error;
    }
  }

  /** This player's netId. It may change when the transport reconnects. */
  get me() {
    return this.#parts.transport.me;
  }

  get closed() {
    return this.#peer === undefined;
  }

  /**
   * Listens, and returns what stops it. The first listener of a type, if it is added straight
   * after `join`, also hears what happened while joining. Unheard errors go to the console.
   *
   * @template {keyof SessionEvents} Type
   * @param {Type} type
   * @param {(value: SessionEvents[Type]) => void} listener
   * @returns {() => void}
   */
  on(type, listener) {
    return this.#parts.listeners.on(type, listener);
  }

  /**
   * Throws on a malformed action. One that the rules forbid gives a `refused` event.
   *
   * @param {Action} action
   */
  act(action) {
    if (this.#parts.transport.frozen) {
      if (this.#heldActions.push(action) > MAX_HELD_ACTIONS) this.#heldActions.shift();
    } else {
      this.#actOnHeld();
      this.#perform(this.#use((peer, nowMs) => this.#actOn(peer, action, nowMs)) ?? []);
    }
  }

  /** @returns {View} */
  view() {
    return (
      this.#use((peer, nowMs) => this.#roomAccess.complete(peer.view(nowMs))) ?? this.#lastView
    );
  }

  /**
   * The explored chunks that changed.
   *
   * @param {number} sinceRevision The last answer's `revision`, or 0 for everything.
   * @returns {TileChanges}
   */
  tiles(sinceRevision) {
    checkInteger("sinceRevision", sinceRevision);
    const read = (/** @type {Peer} */ peer) =>
      this.#tileRevisions.changes(sinceRevision, (since) => peer.tiles(since));
    return this.#use(read) ?? noTiles(sinceRevision);
  }

  /**
   * The state as opaque bytes, which `torchpass/inspect` decodes.
   *
   * @returns {Uint8Array}
   */
  inspect() {
    return this.#use((peer) => peer.inspect()) ?? this.#lastState;
  }

  /**
   * Everything recorded so far, as a file.
   *
   * @returns {Promise<Uint8Array>}
   */
  async recording() {
    if (!this.#parts.recorder) throw new Error("nothing is recorded: pass `record: true` to join");
    return this.#parts.recorder.finish();
  }

  /** Says goodbye, saves and disconnects. It resolves once the store has answered. */
  async leave() {
    this.#close("left");
    await this.#parts.keeper.settled();
  }

  /** Stops as a killed process would: with no goodbye and no last save. */
  crash() {
    this.#close("crashed");
  }

  /**
   * @param {Peer} peer
   * @param {Uint8Array} [suspended] What it keeps from its last connection.
   */
  #start(peer, suspended) {
    const { transport, module, clock, recorder, keeper, game } = this.#parts;
    const { me, owner, players, world = game.world } = transport;
    const options = /** @type {StartOptions} */ ({
      roomCampaign: this.#roomCampaign.id,
      opener: transport.isOpener || undefined,
      ...game,
      ...transport.options,
      world,
      me,
      owner,
      players,
      suspended,
      // A second exchange would undo the first.
      playAs: this.#starts === 0 ? game.playAs : undefined,
    });
    // A join's identity is drawn from the seed, so a second join must not repeat the first one's.
    if (this.#starts++ > 0 && options.seed !== undefined) {
      const count = encodeJson(this.#starts);
      options.seed = concat([
        seedBytes(options.seed).subarray(0, MAX_SEED_BYTES - count.length),
        count,
      ]);
    }
    recordPeer(peer, recorder && newTrack(recorder, module));
    return keeper.start(peer, options, clock.now());
  }

  #listen() {
    this.#parts.transport.listen({
      message: (from, bytes) => this.#run((peer, nowMs) => peer.onMessage(from, bytes, nowMs)),
      joined: (player) => this.#run((peer, nowMs) => peer.onPlayerJoined(player, nowMs)),
      left: (netId) => this.#run((peer, nowMs) => peer.onPlayerLeft(netId, nowMs)),
      ownerChanged: (netId) => this.#run((peer, nowMs) => peer.onOwnerChange(netId, nowMs)),
      closed: (reason, link) => this.#close(reason, { link }),
      reset: () => this.#restart(),
      warning: (data) => this.#perform([{ type: "event", name: "warning", data }]),
    });
  }

  #tick() {
    this.#parts.listeners.release();
    if (this.#parts.transport.frozen) return;
    if (this.#roomCampaign.takeReopening()) this.#restart();
    this.#actOnHeld();
    this.#run((peer, nowMs) => peer.onTick(nowMs));
    this.#parts.transport.ticked?.();
  }

  #actOnHeld() {
    if (this.#heldActions.length === 0) return;
    for (const action of this.#heldActions.splice(0)) {
      this.#run((peer, nowMs) => this.#actOn(peer, action, nowMs));
    }
  }

  /**
   * @param {Peer} peer
   * @param {Action} action
   * @param {number} nowMs
   */
  #actOn(peer, action, nowMs) {
    if (action?.type === "unban" && this.#roomAccess.lift(action.userId, peer.view(nowMs))) {
      return [];
    }
    const effects = peer.onAction(action, nowMs);
    this.#unsentChat.onAction(action, effects, nowMs);
    return effects;
  }

  #restart() {
    try {
      const effects = this.#use((peer, nowMs) => {
        const suspended = suspendPeer(peer);
        // The goodbye belongs to the lost connection, so only its saves are kept.
        this.#perform(peer.onDestroy(nowMs).filter((effect) => effect.type === "save"));
        this.#tileRevisions.restart();
        return this.#start(peer, suspended);
      });
      this.#perform(effects ?? []);
      this.#heldActions.push(...this.#unsentChat.take(this.#parts.clock.now()));
    } catch (error) {
      this.#parts.listeners.report(error);
      this.#close("crashed");
    }
  }

  #saveNow() {
    if (!this.#parts.keeper.stores) return;
    this.#run(rehearseDestroy);
    this.#parts.keeper.hurry();
  }

  /**
   * Calls the peer, if there still is one. A trap closes the session and is not thrown.
   *
   * @template Result
   * @param {(peer: Peer, nowMs: number) => Result} call
   */
  #use(call) {
    const peer = this.#peer;
    try {
      return peer && call(peer, this.#parts.clock.now());
    } catch (error) {
      if (!peer?.trapped) throw error;
      this.#close("trapped", { trap: error });
      return undefined;
    }
  }

  /**
   * A callback from the transport or the clock, which have no use for an exception.
   *
   * @param {(peer: Peer, nowMs: number) => Effect[]} call
   */
  #run(call) {
    try {
      this.#perform(this.#use(call) ?? []);
    } catch (error) {
      this.#parts.listeners.report(error);
    }
  }

  /**
   * Sends go before events, so that a listener's own action cannot overtake them.
   *
   * @param {Effect[]} effects
   */
  #perform(effects) {
    if (effects.length === 0) return;
    this.#unsentChat.onEffects(effects, this.me);
    this.#sendAndSave(effects);
    for (const effect of effects) {
      if (effect.type === "log") this.#parts.listeners.emit("log", effect.text);
      else if (effect.type !== "event") continue;
      else if (effect.name === "roomCampaign") this.#roomCampaign.learn(effect.data.campaign);
      else if (effect.name === "access") this.#reportAccess(effect.data);
      else this.#parts.listeners.emit("event", effect);
    }
  }

  /** @param {{ removed: number[], admitted: number[] }} players */
  #reportAccess(players) {
    if (!this.#parts.transport.setAccess) return;
    this.#use((peer, nowMs) => this.#roomAccess.report(peer.view(nowMs), players));
  }

  /**
   * A transport may deliver, and so call back, from inside `send`. The queue keeps the order.
   *
   * @param {Effect[]} effects
   */
  #sendAndSave(effects) {
    const { transport, keeper, listeners } = this.#parts;
    const busy = this.#outgoing.length > 0;
    this.#outgoing.push(...effects);
    if (busy) return;
    for (const effect of this.#outgoing) {
      try {
        if (effect.type === "send") transport.send(effect.to, effect.bytes, effect.reliable);
        if (effect.type !== "save") continue;
        keeper.put(effect);
        this.#roomCampaign.declare(effect);
      } catch (error) {
        listeners.report(error);
      }
    }
    this.#outgoing.length = 0;
  }

  /**
   * @param {string} reason
   * @param {{ pageIsClosing?: boolean, trap?: unknown, link?: View["link"] }} [how]
   */
  #close(reason, { pageIsClosing = false, trap, link } = {}) {
    const { transport, module, keeper, listeners } = this.#parts;
    const peer = this.#peer;
    if (!peer) return;
    this.#peer = undefined;
    for (const stop of this.#stops) stop();
    if (trap) listeners.report(trap);
    const goodbye = peer.trapped ? [] : this.#destroy(peer);
    if (link) this.#lastView = { ...this.#lastView, link, statusLabel: reason };
    recordPeer(peer, undefined);
    returnPeer(module, peer);
    const abrupt = reason === "crashed" || peer.trapped;
    if (!abrupt) this.#perform(goodbye.filter(({ type }) => reason === "left" || type === "save"));
    if (pageIsClosing) keeper.hurry();
    if (abrupt && transport.crash) transport.crash();
    else transport.close();
    listeners.emit("closed", reason);
    // A transport can close while `join` is still returning, before anyone could listen.
    setTimeout(() => listeners.release());
  }

  /** @param {Peer} peer */
  #destroy(peer) {
    const nowMs = this.#parts.clock.now();
    try {
      this.#lastView = { ...peer.view(nowMs), ready: false };
      this.#lastState = peer.inspect();
      return peer.onDestroy(nowMs);
    } catch (error) {
      this.#parts.listeners.report(error);
      return [];
    }
  }
}
