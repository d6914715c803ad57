// The one rule for writing to a store: a save is replaced only by one that holds all its rewards.
// It needs only `list` and `put`, and holds while other tabs write to the same store.

import { sameBytes } from "../records.js";
import { compareSaves, summaryOf } from "./reader.js";

/** @import { Save, Store } from "../types.js" */

/**
 * @typedef {object} Placing
 * @property {string} [preferred] The key to replace, if the save holds what is there.
 * @property {Set<string>} [spared] Keys that are left alone, whatever they hold.
 * @property {boolean} [keepEarlier] Whether a save that is overtaken becomes the earlier revision.
 */

/**
 * @typedef {object} Placed
 * @property {string} key Where the save is now, or the one that holds it.
 * @property {"added" | "replaced" | "alreadyHeld" | "keptBeside"} outcome
 * @property {Save[]} forks The stored saves that it was kept beside.
 * @property {boolean} [keptEarlier]
 */

/** Keys that end like this hold something other than a campaign. */
const SIDE_KEY = /--(earlier|name|room|map|closing-\w+)$/;
const CLOSING_KEY = /--closing-\w+$/;
/** Leaves room for any ending in a key of 64 characters. */
const MAX_STEM_LENGTH = 44;
/** Stands in for an entry in a store that cannot remove one. */
const REMOVED = new TextEncoder().encode("removed");
/** Each further try means that another writer got in between a read and a write. */
const MAX_TRIES = 8;

/**
 * @param {string} key A campaign's.
 * @param {"earlier" | "name" | "room" | `closing-${string}`} purpose
 */
export function sideKey(key, purpose) {
  return `${key.slice(0, MAX_STEM_LENGTH)}--${purpose}`;
}

/** A store, and what it held when it was last read. */
export class Shelf {
  #store;
  #module;
  /** @type {Map<string, Save>} */
  #entries = new Map();
  /** Without `putIf`, a rival that read before the last write of a reward may still overwrite it. */
  #mayBeOverwritten = false;

  /**
   * @param {Store} store
   * @param {WebAssembly.Module} module
   */
  constructor(store, module) {
    this.#store = store;
    this.#module = module;
  }

  async read() {
    this.#entries = new Map((await this.#store.list()).map((save) => [save.campaign, save]));
  }

  /** The last written first. */
  get campaigns() {
    return this.#present.filter((save) => !SIDE_KEY.test(save.campaign));
  }

  /** @param {string} key */
  get(key) {
    const entry = this.#entries.get(key);
    return entry && !sameBytes(entry.bytes, REMOVED) ? entry : undefined;
  }

  get #present() {
    return [...this.#entries.keys()].flatMap((key) => this.get(key) ?? []);
  }

  /**
   * Stores a save over one that it holds, or else beside the others. It writes nothing if a stored
   * save is ahead of it.
   *
   * @param {Save} save Its `campaign` is the key to take if it replaces nothing.
   * @param {Placing} [placing]
   * @returns {Promise<Placed>}
   */
  async place(save, placing = {}) {
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      await this.read();
      const { isSame, ...placed } = this.#choose(save, placing);
      if (placed.outcome === "alreadyHeld") return placed;
      if (placed.outcome === "replaced" && placing.keepEarlier) {
        placed.keptEarlier = await this.#keepEarlier(placed.key, isSame);
      }
      if (await this.#replace({ ...save, campaign: placed.key }, isSame)) return placed;
    }
    throw new Error("another writer keeps changing the store");
  }

  /**
   * For a page that may never run again, and so cannot read first. Every write of a new reward
   * raises the revision, so one that repeats the revision it saw destroys none. A save with news
   * goes under a key that nobody else writes to, where `recover` finds it. So does one whose news
   * a rival may have overwritten.
   *
   * @param {Save} save
   * @param {string | undefined} key Where its campaign was last stored.
   * @param {string} closingKey
   */
  putUnread({ bytes, revision }, key, closingKey) {
    const stored = key === undefined ? undefined : this.get(key);
    const relation = stored && compareSaves(this.#module, bytes, stored.bytes);
    if (stored && relation === "same" && !this.#mayBeOverwritten) {
      return this.#put({ ...stored, bytes });
    }
    if (relation === "behind") return Promise.resolve();
    return this.#put({ campaign: closingKey, revision: this.#after(closingKey, revision), bytes });
  }

  /**
   * Files the saves that closing pages left, oldest first.
   *
   * @returns {Promise<Placed[]>}
   */
  async recover() {
    const recovered = [];
    for (const left of this.#present.filter((save) => CLOSING_KEY.test(save.campaign)).reverse()) {
      if (!summaryOf(this.#module, left.bytes)) continue;
      const campaign = left.campaign.replace(CLOSING_KEY, "");
      recovered.push(await this.place({ ...left, campaign }, { preferred: campaign }));
      await this.remove(left);
    }
    return recovered;
  }

  /**
   * Writes what is no campaign: a name, or an earlier revision.
   *
   * @param {string} key
   * @param {Uint8Array} bytes
   */
  putAside(key, bytes) {
    return this.#put({ campaign: key, revision: this.#after(key, 0), bytes });
  }

  /**
   * Removes an entry as it was read. One that has had a higher revision since then stays.
   *
   * @param {Save | undefined} entry
   */
  async remove(entry) {
    if (!entry) return;
    const { campaign, revision } = entry;
    if (!this.#store.remove) return this.#put({ campaign, revision, bytes: REMOVED });
    await this.#store.remove(campaign, revision);
    if (this.#entries.get(campaign)?.revision === revision) this.#entries.delete(campaign);
  }

  /**
   * @param {Save} save
   * @param {Placing} placing
   * @returns {Placed & { isSame?: boolean }}
   */
  #choose(save, { preferred, spared }) {
    const relate = (/** @type {Save} */ stored) => {
      const relation = compareSaves(this.#module, save.bytes, stored.bytes);
      return { stored, relation, isHeld: relation === "same" || relation === "ahead" };
    };
    const candidates = this.campaigns.filter((stored) => !spared?.has(stored.campaign));
    const own = candidates.filter((stored) => stored.campaign === preferred).map(relate);
    const related = own[0]?.isHeld ? own : candidates.map(relate);

    const better = related.find(({ relation }) => relation === "behind");
    if (better) return { key: better.stored.campaign, outcome: "alreadyHeld", forks: [] };
    const held =
      related.find(({ relation }) => relation === "same") ?? related.find((it) => it.isHeld);
    if (held) {
      const isSame = held.relation === "same";
      return { key: held.stored.campaign, outcome: "replaced", forks: [], isSame };
    }
    const forks = related.filter(({ relation }) => relation === "forked").map((it) => it.stored);
    let key = save.campaign;
    for (let copy = 2; this.get(key); copy++) key = `${save.campaign}-${copy}`;
    return { key, outcome: forks.length > 0 ? "keptBeside" : "added", forks };
  }

  /**
   * A save of the first release is kept even if the new one has nothing more: it is the last in
   * that format.
   *
   * @param {string} key
   * @param {boolean} [isSame]
   */
  async #keepEarlier(key, isSame) {
    const { bytes } = /** @type {Save} */ (this.get(key));
    const summary = summaryOf(this.#module, bytes);
    if (summary?.behaviour !== "dungeon" || summary.blank) return false;
    if (isSame && summary.version > 1) return false;
    await this.putAside(sideKey(key, "earlier"), bytes);
    return true;
  }

  /**
   * False if another writer has changed the entry since it was read.
   *
   * @param {Save} save
   * @param {boolean} [isSame] It has no reward that the stored save lacks.
   */
  async #replace(save, isSame) {
    const { campaign, bytes } = save;
    const seen = this.#entries.get(campaign);
    const raised = { campaign, revision: this.#after(campaign, save.revision), bytes };
    if (this.#store.putIf) {
      const isWritten = await this.#store.putIf(raised, seen?.revision);
      if (isWritten) this.#note(raised);
      return isWritten;
    }
    this.#mayBeOverwritten = !isSame && !summaryOf(this.#module, bytes)?.blank;
    if (seen && isSame) {
      await this.#put({ ...seen, bytes });
      return true;
    }
    await this.#put(raised);
    await this.read();
    const kept = this.get(campaign);
    return !kept || sameBytes(kept.bytes, bytes);
  }

  /**
   * A revision that the store will take over what it has under `key`.
   *
   * @param {string} key
   * @param {number} atLeast
   */
  #after(key, atLeast) {
    return Math.max(atLeast, (this.#entries.get(key)?.revision ?? -1) + 1);
  }

  /** @param {Save} save */
  async #put({ campaign, revision, bytes }) {
    await this.#store.put({ campaign, revision, bytes });
    this.#note({ campaign, revision, bytes });
  }

  /** @param {Save} written */
  #note(written) {
    if (written.revision < (this.#entries.get(written.campaign)?.revision ?? 0)) return;
    this.#entries.delete(written.campaign);
    this.#entries = new Map([[written.campaign, written], ...this.#entries]);
  }
}
