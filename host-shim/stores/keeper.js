// Stands between a session and its store: picks the save to start from, and decides what may be
// written over. Only the module can tell a good save from a bad one, so the stores cannot.

import { messageOf, wrongArgument } from "../checks.js";
import { borrowPeer, returnPeer } from "../pool.js";

/** @import { Peer } from "../peer.js" */
/** @import { Effect, Save, StartOptions, Store } from "../types.js" */

/** Each try starts the module, so a store full of bad saves must not stall the join. */
const MAX_TRIES = 16;

export class SaveKeeper {
  #store;
  #report;
  /**
   * What the store held when it was read, newest first. Undefined until it could be read.
   *
   * @type {Map<string, Save> | undefined}
   */
  #found;
  /** @type {string | null | undefined} */
  #wanted;
  /**
   * The key of the stored save that the game was started from.
   *
   * @type {string | undefined}
   */
  #opened;
  /**
   * Whether each found save may be replaced, once that is known.
   *
   * @type {Map<string, boolean>}
   */
  #replaceable = new Map();
  /** @type {{ module: WebAssembly.Module, options: StartOptions } | undefined} */
  #game;
  /** @type {Save | undefined} */
  #latest;
  /**
   * The newest unwritten save of each campaign.
   *
   * @type {Map<string, Save>}
   */
  #waiting = new Map();
  /** @type {Map<string, number>} */
  #writtenRevisions = new Map();
  /** @type {Promise<void> | undefined} */
  #writing;
  #failing = false;

  /**
   * @param {Store | undefined} store
   * @param {(error: Error) => void} report
   */
  constructor(store, report) {
    this.#store = store;
    this.#report = report;
  }

  get stores() {
    return this.#store !== undefined;
  }

  /** @param {string | null | undefined} campaign */
  async load(campaign) {
    if (campaign != null && typeof campaign !== "string") {
      throw wrongArgument("campaign", "a string or null", campaign);
    }
    this.#wanted = campaign;
    this.#opened = campaign ?? undefined;
    await this.#list();
    if (campaign != null && !this.#found?.has(campaign)) {
      throw new Error(`the store has no campaign ${JSON.stringify(campaign)}`);
    }
  }

  /**
   * Starts the peer from the best save at hand. One that was asked for by name must open; any
   * other that does not is reported and passed over.
   *
   * @param {WebAssembly.Module} module
   * @param {Peer} peer
   * @param {StartOptions} options
   * @param {number} nowMs
   * @returns {Effect[]}
   */
  start(module, peer, options, nowMs) {
    this.#game = { module, options };
    // After a reconnection, the room may have another world, which this session's save need not fit.
    const resumed = this.#latest && this.#resume(peer, options, this.#latest, nowMs);
    if (resumed) return resumed;
    const named = this.#wanted ? this.#found?.get(this.#wanted) : undefined;
    const save = options.save ?? named?.bytes;
    const neverSaves = options.behaviour === "party" && !options.persist;
    if (save !== undefined || neverSaves || this.#wanted === null) {
      return peer.start({ ...options, save }, nowMs);
    }
    for (const found of [...(this.#found?.values() ?? [])].slice(0, MAX_TRIES)) {
      const effects = this.#tryToStart(peer, options, found, nowMs);
      if (!effects) continue;
      this.#opened = found.campaign;
      return effects;
    }
    return peer.start(options, nowMs);
  }

  /** @param {Save} save */
  put({ campaign, revision, bytes }) {
    this.#latest = { campaign, revision, bytes };
    if (!this.#store) return;
    if (revision < (this.#waiting.get(campaign)?.revision ?? -Infinity)) return;
    this.#waiting.set(campaign, this.#latest);
    this.#writing ??= this.#writeInTurn().finally(() => this.#finishWriting());
  }

  /** Writes what waits without letting earlier writes finish, for a page that has no time left. */
  hurry() {
    if (this.#found) for (const save of this.#takeWaiting()) void this.#write(save);
  }

  async settled() {
    while (this.#writing) await this.#writing;
  }

  async #list() {
    try {
      const saves = (await this.#store?.list()) ?? [];
      this.#found = new Map(saves.map((save) => [save.campaign, save]));
    } catch (cause) {
      this.#fail("the saves cannot be read", cause);
    }
  }

  /**
   * @param {Peer} peer
   * @param {StartOptions} options
   * @param {Save} found
   * @param {number} nowMs
   */
  #tryToStart(peer, options, found, nowMs) {
    if (this.#replaceable.get(found.campaign) === false) return undefined;
    try {
      const effects = peer.start({ ...options, save: found.bytes }, nowMs);
      this.#replaceable.set(found.campaign, true);
      return effects;
    } catch (cause) {
      if (!messageOf(cause).startsWith("save:")) throw cause;
      this.#replaceable.set(found.campaign, false);
      const text = `campaign ${found.campaign} is kept but cannot be opened (${messageOf(cause)})`;
      this.#report(new Error(text, { cause }));
      return undefined;
    }
  }

  /**
   * @param {Peer} peer
   * @param {StartOptions} options
   * @param {Save} save
   * @param {number} nowMs
   */
  #resume(peer, options, save, nowMs) {
    try {
      return peer.start({ ...options, save: save.bytes }, nowMs);
    } catch (cause) {
      if (!messageOf(cause).startsWith("save:")) throw cause;
      this.#found?.set(save.campaign, save);
      this.#replaceable.delete(save.campaign);
      return undefined;
    }
  }

  #takeWaiting() {
    const saves = [...this.#waiting.values()];
    this.#waiting.clear();
    return saves;
  }

  async #writeInTurn() {
    // Writing to a store that could not be read might destroy what it holds.
    if (!this.#found) await this.#list();
    for (const save of this.#takeWaiting()) if (this.#found) await this.#write(save);
  }

  #finishWriting() {
    const more = this.#waiting.size > 0;
    this.#writing = more ? this.#writeInTurn().finally(() => this.#finishWriting()) : undefined;
  }

  /** @param {Save} save */
  async #write({ campaign, revision, bytes }) {
    try {
      const key = this.#keyFor(campaign);
      const stored = this.#writtenRevisions.get(key) ?? this.#found?.get(key)?.revision;
      if (revision < (stored ?? -Infinity)) return;
      await this.#store?.put({ campaign: key, revision, bytes });
      this.#writtenRevisions.set(key, Math.max(revision, this.#writtenRevisions.get(key) ?? 0));
      this.#failing = false;
    } catch (cause) {
      this.#fail("the game is not being saved", cause);
    }
  }

  /**
   * A fixed seed draws the same campaign id again, and a room may be playing the campaign whose
   * stored save is bad. Its saves then go beside the kept one, as `ID-2`, `ID-3` and so on.
   *
   * @param {string} campaign
   */
  #keyFor(campaign) {
    if (this.#opened?.startsWith(`${campaign}-`)) return this.#opened;
    let key = campaign;
    for (let copy = 2; !this.#mayReplace(key); copy++) key = `${campaign}-${copy}`;
    return key;
  }

  /** @param {string} key */
  #mayReplace(key) {
    const found = this.#found?.get(key);
    if (!found) return true;
    if (this.#wanted === null) return false;
    if (!this.#replaceable.has(key)) this.#examine(found);
    return this.#replaceable.get(key);
  }

  /** @param {Save} found */
  #examine(found) {
    if (!this.#game) return;
    const { module, options } = this.#game;
    const peer = borrowPeer(module);
    if (this.#tryToStart(peer, { ...options, owner: options.me }, found, 0)) peer.onDestroy(0);
    returnPeer(module, peer);
  }

  /**
   * Reports the first failure only, until a write has worked again.
   *
   * @param {string} what
   * @param {unknown} cause
   */
  #fail(what, cause) {
    if (this.#failing) return;
    this.#failing = true;
    this.#report(new Error(`${what}: ${messageOf(cause)}`, { cause }));
  }
}
