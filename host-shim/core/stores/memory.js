import { checkSave, datesOf, stampMs } from "./saves.js";

/** @import { Save, Store } from "../types.js" */

/**
 * A store that lasts as long as the program.
 *
 * @returns {Store}
 */
export function memoryStore() {
  /** @type {Map<string, Save & { savedAtMs: number }>} */
  const saves = new Map();

  /** @param {Save} save */
  function write(save) {
    saves.delete(save.campaign);
    saves.set(save.campaign, { ...copy(save), savedAtMs: stampMs() });
  }

  return {
    async list() {
      return [...saves.values()].reverse().map(copy);
    },
    async put(save) {
      checkSave(save);
      if (save.revision >= (saves.get(save.campaign)?.revision ?? 0)) write(save);
    },
    async putIf(save, storedRevision) {
      checkSave(save);
      const isUnchanged = saves.get(save.campaign)?.revision === storedRevision;
      if (isUnchanged) write(save);
      return isUnchanged;
    },
    async remove(campaign, revision) {
      if ((saves.get(campaign)?.revision ?? 0) <= revision) saves.delete(campaign);
    },
    async dates() {
      return datesOf([...saves.values()]);
    },
  };
}

/** @param {Save} save */
function copy({ campaign, revision, bytes }) {
  return { campaign, revision, bytes: new Uint8Array(bytes) };
}
