import { checkSave, newestFirst, stampMs } from "./saves.js";

/** @import { Save, Store } from "../types.js" */

const SCHEMA_VERSION = 1;
const SAVES = "saves";

/**
 * A store in the browser's IndexedDB, shared by all tabs of the same origin.
 *
 * @param {string} [name] The database's name.
 * @returns {Store}
 */
export function indexedDbStore(name = "torchpass") {
  /** @type {IDBDatabase | undefined} */
  let database;
  /** @type {Promise<IDBDatabase> | undefined} */
  let opening;

  function open() {
    opening ??= openDatabase(name, () => (database = undefined))
      .then((opened) => (database = opened))
      .finally(() => (opening = undefined));
    return opening;
  }

  return {
    async list() {
      const transaction = (database ?? (await open())).transaction(SAVES);
      const request = transaction.objectStore(SAVES).getAll();
      await completed(transaction);
      return newestFirst(request.result).map(({ campaign, revision, bytes }) => ({
        campaign,
        revision,
        bytes,
      }));
    },
    async put(save) {
      checkSave(save);
      await write(database ?? (await open()), save);
    },
  };
}

/**
 * A closing page gets no callbacks, so this cannot read, compare and then write. Each revision has
 * its own key instead, and a write removes only lower ones.
 *
 * @param {IDBDatabase} database
 * @param {Save} save
 */
function write(database, { campaign, revision, bytes }) {
  const transaction = database.transaction(SAVES, "readwrite");
  const saves = transaction.objectStore(SAVES);
  saves.put({ campaign, revision, bytes: new Uint8Array(bytes), savedAtMs: stampMs() });
  saves.delete(IDBKeyRange.bound([campaign, -1], [campaign, revision], false, true));
  transaction.commit();
  return completed(transaction);
}

/**
 * @param {IDBTransaction} transaction
 * @returns {Promise<void>}
 */
function completed(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error ?? new Error("IndexedDB gave up"));
  });
}

/**
 * @param {string} name
 * @param {() => void} onClose
 * @returns {Promise<IDBDatabase>}
 */
function openDatabase(name, onClose) {
  return new Promise((resolve, reject) => {
    if (typeof indexedDB === "undefined") {
      throw new Error('there is no IndexedDB here; in Node, use fileStore from "torchpass/node"');
    }
    const request = indexedDB.open(name, SCHEMA_VERSION);
    request.onupgradeneeded = () => {
      request.result.createObjectStore(SAVES, { keyPath: ["campaign", "revision"] });
    };
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      const database = request.result;
      database.onclose = onClose;
      // Another tab that deletes or upgrades the database waits until this one lets go.
      database.onversionchange = () => {
        database.close();
        onClose();
      };
      resolve(database);
    };
  });
}
