import { checkSave, datesOf, newestFirst, stampMs } from "../core/stores/saves.js";

/** @import { Save, Store } from "../core/types.js" */

const SCHEMA_VERSION = 1;
const SAVES = "saves";
/** What a connection gives that has died with no `close` event, as Safari's may in the background. */
const LOST_CONNECTION = ["InvalidStateError", "UnknownError"];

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

  /**
   * Makes requests in one transaction, and resolves once it is complete.
   *
   * @template Result
   * @param {IDBTransactionMode} mode
   * @param {(saves: IDBObjectStore) => Result} request
   */
  async function transact(mode, request) {
    /** @param {IDBDatabase} connection */
    async function run(connection) {
      const transaction = connection.transaction(SAVES, mode);
      const result = request(transaction.objectStore(SAVES));
      await completed(transaction);
      return result;
    }
    const connection = database ?? (await open());
    try {
      return await run(connection);
    } catch (error) {
      if (!LOST_CONNECTION.includes(Object(error).name)) throw error;
      if (database === connection) database = undefined;
      connection.close();
      return run(database ?? (await open()));
    }
  }

  const readAll = async () => (await transact("readonly", (saves) => saves.getAll())).result;

  return {
    async list() {
      const newest = newestFirst(await readAll());
      return newest.map(({ campaign, revision, bytes }) => ({ campaign, revision, bytes }));
    },
    async put(save) {
      checkSave(save);
      await transact("readwrite", (saves) => write(saves, save));
    },
    async putIf(save, storedRevision) {
      checkSave(save);
      let isUnchanged = false;
      /** @type {unknown} */
      let refusal;
      await transact("readwrite", (saves) => {
        const keys = saves.getAllKeys(revisionsUpTo(save.campaign, Infinity));
        keys.onsuccess = () => {
          const highest = /** @type {[string, number] | undefined} */ (keys.result.at(-1));
          isUnchanged = highest?.[1] === storedRevision;
          try {
            if (isUnchanged) write(saves, save);
          } catch (error) {
            // Thrown from here, it would abort the transaction with an error that names no cause.
            refusal = error;
          }
        };
      });
      if (refusal) throw refusal;
      return isUnchanged;
    },
    async remove(campaign, revision) {
      await transact("readwrite", (saves) => saves.delete(revisionsUpTo(campaign, revision)));
    },
    dates: async () => datesOf(await readAll()),
  };
}

/**
 * A closing page gets no callbacks, so this cannot read, compare and then write. Each revision has
 * its own key instead, and a write removes only lower ones.
 *
 * @param {IDBObjectStore} saves
 * @param {Save} save
 */
function write(saves, { campaign, revision, bytes }) {
  saves.put({ campaign, revision, bytes: new Uint8Array(bytes), savedAtMs: stampMs() });
  saves.delete(revisionsUpTo(campaign, revision - 1));
  saves.transaction.commit();
}

/**
 * @param {string} campaign
 * @param {number} revision
 */
function revisionsUpTo(campaign, revision) {
  return IDBKeyRange.bound([campaign, -1], [campaign, revision]);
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
