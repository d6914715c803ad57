const VALUES = "values";

/**
 * Runs one transaction on a small IndexedDB database of keys and values, and resolves once it is
 * stored. It rejects where storage is blocked or full.
 * @template Result
 * @param {string} name
 * @param {(values: IDBObjectStore) => IDBRequest<Result>} work Returns the request to answer with.
 * @returns {Promise<Result>}
 */
export async function inDatabase(name, work) {
  const opening = indexedDB.open(name);
  opening.onupgradeneeded = () => opening.result.createObjectStore(VALUES);
  await new Promise((resolve, reject) => {
    opening.onsuccess = resolve;
    opening.onerror = () => reject(opening.error);
  });
  const transaction = opening.result.transaction(VALUES, "readwrite");
  opening.result.close();
  const request = work(transaction.objectStore(VALUES));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}
