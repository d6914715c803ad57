import { checkSave } from "./saves.js";

/** @import { Save, Store } from "../types.js" */

/**
 * A store that lasts as long as the program.
 *
 * @returns {Store}
 */
export function memoryStore() {
  /** @type {Map<string, Save>} */
  const saves = new Map();
  return {
    async list() {
      return [...saves.values()].reverse().map(copy);
    },
    async put(save) {
      checkSave(save);
      if (save.revision < (saves.get(save.campaign)?.revision ?? 0)) return;
      saves.delete(save.campaign);
      saves.set(save.campaign, copy(save));
    },
  };
}

/** @param {Save} save */
function copy({ campaign, revision, bytes }) {
  return { campaign, revision, bytes: new Uint8Array(bytes) };
}
