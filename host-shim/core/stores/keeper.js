// Stands between a session and its store: picks the save to start from, and writes the session's
// saves one at a time. `Shelf` decides where each may go.

import { messageOf, wrongArgument } from "../checks.js";
import { sameBytes } from "../records.js";
import { isAboutSave, readSave, summaryOf } from "./reader.js";
import { Shelf, sideKey } from "./shelf.js";

/** @import { Listeners } from "../listeners.js" */
/** @import { Peer } from "../peer.js" */
/** @import { Clock, Effect, Save, StartOptions, Store } from "../types.js" */
/** @import { Placed } from "./shelf.js" */

/** Each try starts the module, so a store full of bad saves must not stall the join. */
const MAX_TRIES = 16;
/** A session saves under more than one id only when its room changes history. */
const MAX_RECENT = 4;
/** The earlier revision is renewed at a session's first reward, and then this seldom. */
const EARLIER_INTERVAL_MS = 5 * 60_000;

const FORKED = "This campaign was also played somewhere else, so both versions are kept.";
const FELL_BACK = "The latest save cannot be opened, so the game goes on from an earlier one.";

export class SaveKeeper {
  #shelf;
  #module;
  #clock;
  #listeners;
  #isRead = false;
  /** @type {string | null | undefined} */
  #wanted;
  /** A new campaign leaves these alone, even if a fixed seed gives it the id of one. */
  #spared = new Set();
  /**
   * The campaigns that the store had when the session began.
   *
   * @type {Save[]}
   */
  #found = [];
  /** @type {Save | undefined} */
  #brought;
  /** @type {Uint8Array | undefined} */
  #roomNote;
  /** The keys of saves that have been reported as unusable. */
  #reported = new Set();
  /**
   * The key that the game was opened from, or last stored under.
   *
   * @type {string | undefined}
   */
  #key;
  /** Whether this session made that entry. */
  #isOwnKey = false;
  /**
   * The newest save under each id that the module has used, the latest first.
   *
   * @type {Save[]}
   */
  #recent = [];
  /**
   * The bytes that the module was last started from.
   *
   * @type {Uint8Array | undefined}
   */
  #opened;
  /**
   * The newest save under each id that is not known to be stored.
   *
   * @type {Map<string, Save>}
   */
  #unwritten = new Map();
  /** @type {Promise<void> | undefined} */
  #writing;
  #hasNews = false;
  #failing = false;
  #earlierDueMs = -Infinity;
  /** Sets this session's closing keys apart from any other's. */
  #token = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);

  /**
   * @param {Store | undefined} store
   * @param {{ module: WebAssembly.Module, clock: Clock, listeners: Listeners }} parts
   */
  constructor(store, { module, clock, listeners }) {
    this.#shelf = store && new Shelf(store, module);
    this.#module = module;
    this.#clock = clock;
    this.#listeners = listeners;
  }

  get stores() {
    return this.#shelf !== undefined;
  }

  /** Whether the host said which campaign to play. */
  get hasChoice() {
    return this.#wanted !== undefined;
  }

  /** @param {string | null | undefined} campaign */
  async load(campaign) {
    if (campaign != null && typeof campaign !== "string") {
      throw wrongArgument("campaign", "a string or null", campaign);
    }
    this.#wanted = campaign;
    if (await this.#read()) {
      try {
        const recovered = (await this.#shelf?.recover()) ?? [];
        if (recovered.some(({ outcome }) => outcome === "keptBeside")) this.#tellOfFork();
      } catch (cause) {
        this.#fail("the game is not being saved", cause);
      }
    }
    this.#found = this.#stored();
    if (campaign != null && !this.#shelf?.get(campaign)) {
      throw new Error(`the store has no campaign ${JSON.stringify(campaign)}`);
    }
  }

  /**
   * Starts the peer from the best save at hand. One that was asked for by name must open; any
   * other that does not is reported and passed over.
   *
   * @param {Peer} peer
   * @param {StartOptions} options
   * @param {number} nowMs
   * @returns {Effect[]}
   */
  start(peer, options, nowMs) {
    /** @param {Uint8Array | undefined} save */
    const open = (save) => {
      const effects = peer.start({ ...options, save }, nowMs);
      this.#opened = save;
      return effects;
    };
    const named = this.#wanted ? this.#shelf?.get(this.#wanted) : undefined;
    const given = options.save ?? named?.bytes;
    const isFirst = this.#opened === undefined && this.#recent.length === 0;
    if (isFirst && given !== undefined) {
      this.#key = named?.campaign;
      return open(given);
    }
    const neverSaves = options.behaviour === "party" && !options.persist;
    // After a reconnection the room may have another world, which this session's saves need not fit.
    for (const save of neverSaves ? [] : this.#candidates(options.roomCampaign)) {
      const effects = this.#tryToOpen(save, open);
      if (effects) return effects;
    }
    return open(undefined);
  }

  /**
   * Has the next start use the save of this campaign that the player came with. False if there is
   * none.
   *
   * @param {string} campaign
   */
  bring(campaign) {
    this.#brought = this.#found.find((save) => this.campaignOf(save) === campaign);
    return this.#brought !== undefined;
  }

  /**
   * Has the store note which campaign is played in a room that cannot remember that itself, and
   * returns the one that was last played there.
   *
   * @param {string} roomId
   */
  recallRoom(roomId) {
    this.#roomNote = new TextEncoder().encode(`=${roomId}`);
    const save = this.#stored().find(({ campaign }) => this.#hasRoomNote(campaign));
    return save && this.campaignOf(save);
  }

  /** @param {{ bytes: Uint8Array }} save */
  campaignOf({ bytes }) {
    return summaryOf(this.#module, bytes)?.campaign;
  }

  /** @param {Save} save */
  put({ campaign, revision, bytes }) {
    const save = { campaign, revision, bytes };
    const others = this.#recent.filter((recent) => recent.campaign !== campaign);
    this.#recent = [save, ...others].slice(0, MAX_RECENT);
    if (!this.#shelf) return;
    this.#unwritten.delete(campaign);
    this.#unwritten.set(campaign, save);
    this.#hasNews = true;
    this.#writing ??= this.#writeInTurn();
  }

  /** Writes what waits without letting earlier writes finish, for a page that has no time left. */
  hurry() {
    if (!this.#isRead) return;
    for (const save of this.#unwritten.values()) {
      this.#shelf
        ?.putUnread(save, this.#key, this.#closingKey(save))
        .catch((cause) => this.#fail("the game is not being saved", cause));
    }
  }

  async settled() {
    while (this.#writing) await this.#writing;
  }

  #stored() {
    return (this.#shelf?.campaigns ?? []).filter((save) => !this.#spared.has(save.campaign));
  }

  /**
   * The room's own campaign first, and otherwise the last played.
   *
   * @param {string | undefined} roomCampaign
   * @returns {{ key?: string, bytes: Uint8Array }[]}
   */
  #candidates(roomCampaign) {
    const brought = this.#brought;
    this.#brought = undefined;
    const all = [
      ...(brought ? [{ key: brought.campaign, bytes: brought.bytes }] : []),
      ...this.#recent.map(({ bytes }) => ({ bytes })),
      ...(this.#opened ? [{ bytes: this.#opened }] : []),
      ...this.#stored().map(({ campaign, bytes }) => ({ key: campaign, bytes })),
    ];
    const own = all.filter((save) => roomCampaign && this.campaignOf(save) === roomCampaign);
    return [...new Set([...own, ...all])].slice(0, MAX_TRIES);
  }

  /**
   * @param {{ key?: string, bytes: Uint8Array }} save
   * @param {(save: Uint8Array) => Effect[]} open
   */
  #tryToOpen({ key, bytes }, open) {
    const outcome = attempt(() => open(bytes));
    if (key === undefined) return outcome.effects;
    if (outcome.effects) {
      [this.#key, this.#isOwnKey] = [key, false];
      return outcome.effects;
    }
    this.#reportUnusable(key, outcome.cause);
    const earlier = this.#shelf?.get(sideKey(key, "earlier"));
    const effects = earlier && attempt(() => open(earlier.bytes)).effects;
    effects?.push({ type: "event", name: "rolledBack", data: { text: FELL_BACK } });
    return effects;
  }

  /**
   * @param {string} key
   * @param {unknown} cause
   */
  #reportUnusable(key, cause) {
    if (this.#reported.has(key)) return;
    this.#reported.add(key);
    const text = `campaign ${key} is kept but cannot be opened (${messageOf(cause)})`;
    this.#listeners.report(new Error(text, { cause }));
  }

  /** Writing to a store that could not be read might destroy what it holds. */
  async #read() {
    if (this.#isRead) return true;
    try {
      await this.#shelf?.read();
    } catch (cause) {
      this.#fail("the saves cannot be read", cause);
      return false;
    }
    if (this.#wanted === null) this.#spared = new Set(this.#stored().map((save) => save.campaign));
    return (this.#isRead = true);
  }

  /** A save that could not be written stays, and is tried again with the next. */
  async #writeInTurn() {
    while (this.#hasNews) {
      const isReadable = await this.#read();
      this.#hasNews = false;
      if (isReadable) for (const save of [...this.#unwritten.values()]) await this.#write(save);
    }
    this.#writing = undefined;
  }

  /** @param {Save} save */
  async #write(save) {
    const shelf = /** @type {Shelf} */ (this.#shelf);
    try {
      const keepEarlier = this.#clock.now() >= this.#earlierDueMs;
      const placing = { preferred: this.#key, spared: this.#spared, keepEarlier };
      const placed = await shelf.place(save, placing);
      await this.#follow(save, placed, shelf);
      if (this.#roomNote && !this.#hasRoomNote(placed.key)) {
        await shelf.putAside(sideKey(placed.key, "room"), this.#roomNote);
      }
      // A closing copy of a later save than this one must stay.
      if (this.#unwritten.get(save.campaign) === save) {
        this.#unwritten.delete(save.campaign);
        await shelf.remove(shelf.get(this.#closingKey(save)));
      }
      this.#failing = false;
    } catch (cause) {
      this.#fail("the game is not being saved", cause);
    }
  }

  /**
   * @param {Save} save
   * @param {Placed} placed
   * @param {Shelf} shelf
   */
  async #follow(save, { key, outcome, forks, keptEarlier }, shelf) {
    if (keptEarlier) this.#earlierDueMs = this.#clock.now() + EARLIER_INTERVAL_MS;
    if (outcome === "alreadyHeld" || (outcome === "replaced" && key === this.#key)) return;
    // The module has already warned of a fork from any save that it opened or wrote.
    if (outcome === "keptBeside" && !forks.some((fork) => this.#isKnown(fork))) this.#tellOfFork();
    const inTheWay = outcome === "added" && key !== save.campaign && shelf.get(save.campaign);
    if (inTheWay) {
      const { cause } = attempt(() => void readSave(this.#module, inTheWay.bytes));
      if (cause) this.#reportUnusable(save.campaign, cause);
    }
    // A blank campaign that only filled in until the room's own came back is not worth a place.
    const left = this.#isOwnKey && this.#key !== key ? shelf.get(this.#key ?? "") : undefined;
    [this.#key, this.#isOwnKey] = [key, outcome !== "replaced"];
    if (!left || !summaryOf(this.#module, left.bytes)?.blank) return;
    await shelf.remove(shelf.get(sideKey(left.campaign, "room")));
    await shelf.remove(left);
  }

  /** @param {string} key */
  #hasRoomNote(key) {
    const note = this.#shelf?.get(sideKey(key, "room"));
    return Boolean(note && this.#roomNote && sameBytes(note.bytes, this.#roomNote));
  }

  /** @param {Save} stored */
  #isKnown({ bytes }) {
    const known = [this.#opened, ...this.#recent.map((save) => save.bytes)];
    return known.some((save) => save && sameBytes(save, bytes));
  }

  #tellOfFork() {
    /** @type {Effect} As the module would give it. */
    const effect = { type: "event", name: "warning", data: { code: "saveForked", text: FORKED } };
    this.#listeners.emit("event", effect);
  }

  /** @param {Save} save */
  #closingKey({ campaign }) {
    return sideKey(campaign, `closing-${this.#token}`);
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
    this.#listeners.report(new Error(`${what}: ${messageOf(cause)}`, { cause }));
  }
}

/**
 * Catches what is wrong with a save, and nothing else.
 *
 * @param {() => Effect[] | undefined} use
 */
function attempt(use) {
  try {
    return { effects: use() };
  } catch (cause) {
    if (!isAboutSave(cause)) throw cause;
    return { cause };
  }
}
