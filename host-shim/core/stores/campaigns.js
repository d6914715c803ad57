import { checkMethods, messageOf, wrongArgument } from "../checks.js";
import { compareSaves, isAboutSave, readSave } from "./reader.js";
import { Shelf, sideKey } from "./shelf.js";

/** @import { Store } from "../types.js" */
/** @import { SaveSummary } from "./reader.js" */

/**
 * @typedef {object} Campaign
 * @property {string} id What `join` takes as `campaign`.
 * @property {string} [name] The player's own. It is plain text.
 * @property {number} [savedAtMs] As `Date.now()`, if the store keeps dates.
 * @property {Uint8Array} bytes The save, which is also the file to export.
 * @property {SaveSummary} [summary]
 * @property {string} [error] Why there is no summary.
 * @property {Uint8Array} [earlier] An earlier revision of the save.
 */

const MAX_NAME_LENGTH = 64;

/** The campaigns in a store, for a page that lets its player manage them. */
export class Campaigns {
  #store;
  #module;

  /**
   * @param {Store} store
   * @param {WebAssembly.Module} module
   */
  constructor(store, module) {
    checkMethods("store", store, ["list", "put"]);
    if (!(module instanceof WebAssembly.Module)) {
      throw wrongArgument("module", "what `await loadModule()` returns", module);
    }
    this.#store = store;
    this.#module = module;
  }

  /**
   * The last played first.
   *
   * @returns {Promise<Campaign[]>}
   */
  async list() {
    const shelf = await this.#open();
    const dates = await this.#store.dates?.();
    return shelf.campaigns.map(({ campaign: id, bytes }) => {
      const name = shelf.get(sideKey(id, "name"));
      return {
        id,
        name: name && new TextDecoder().decode(name.bytes.subarray(1)),
        savedAtMs: dates?.get(id),
        bytes,
        ...this.#describe(bytes),
        earlier: shelf.get(sideKey(id, "earlier"))?.bytes,
      };
    });
  }

  /**
   * @param {string} id
   * @param {string} name Up to 64 characters. An empty one takes the name away.
   */
  async rename(id, name) {
    if (typeof name !== "string" || [...name.trim()].length > MAX_NAME_LENGTH) {
      throw wrongArgument("name", `a string of up to ${MAX_NAME_LENGTH} characters`, name);
    }
    const shelf = await this.#openAt(id);
    const key = sideKey(id, "name");
    if (name.trim() === "") return shelf.remove(shelf.get(key));
    // Without the "=", the name "removed" would read as the shelf's marker for a removed entry.
    await shelf.putAside(key, new TextEncoder().encode(`=${name.trim()}`));
  }

  /**
   * Deletes a campaign for good, with its name and its earlier revision. A session that is playing
   * it will store it again.
   *
   * @param {string} id
   */
  async delete(id) {
    const shelf = await this.#openAt(id);
    for (const key of [sideKey(id, "earlier"), sideKey(id, "name"), sideKey(id, "room"), id]) {
      await shelf.remove(shelf.get(key));
    }
  }

  /**
   * Adds an exported save. It replaces only a save whose every reward it holds.
   *
   * @param {Uint8Array} bytes
   * @returns {Promise<{ id: string, outcome: "added" | "replaced" | "alreadyHeld" | "keptBeside" }>}
   */
  async import(bytes) {
    const { campaign } = readSave(this.#module, bytes);
    const shelf = await this.#open();
    const same = shelf.campaigns.find(
      (stored) => compareSaves(this.#module, bytes, stored.bytes) === "same",
    );
    if (same) return { id: same.campaign, outcome: "alreadyHeld" };
    const save = { campaign, revision: 0, bytes };
    const { key, outcome } = await shelf.place(save, { keepEarlier: true });
    return { id: key, outcome };
  }

  async #open() {
    const shelf = new Shelf(this.#store, this.#module);
    await shelf.read();
    // A full store must still be listed, so that its player can delete something.
    await shelf.recover().catch(() => {});
    return shelf;
  }

  /** @param {string} id */
  async #openAt(id) {
    const shelf = await this.#open();
    if (shelf.campaigns.some(({ campaign }) => campaign === id)) return shelf;
    throw new Error(`the store has no campaign ${JSON.stringify(id)}`);
  }

  /** @param {Uint8Array} bytes */
  #describe(bytes) {
    try {
      return { summary: readSave(this.#module, bytes) };
    } catch (error) {
      if (!isAboutSave(error)) throw error;
      return { error: messageOf(error) };
    }
  }
}
