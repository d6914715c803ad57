const SECRETS = "secrets";

/**
 * The secret that makes this browser's character its own. It is kept in IndexedDB, as the saves
 * are: any game on the origin may clear localStorage, and the saves would then have no owner.
 * @param {string} database
 * @param {string} audience Who learns it, or sees it proved. Each has a secret of its own.
 * @returns {Promise<{ secret: string, isKept: boolean }>} Not kept where storage is blocked.
 */
export async function keptSecret(database, audience) {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    return { secret: await keepFirst(database, audience, fresh), isKept: true };
  } catch {
    return { secret: fresh, isKept: false };
  }
}

/**
 * One transaction reads and writes, so that two new tabs agree.
 * @param {string} name
 * @param {string} key
 * @param {string} fresh
 * @returns {Promise<string>}
 */
async function keepFirst(name, key, fresh) {
  const opening = indexedDB.open(name);
  opening.onupgradeneeded = () => opening.result.createObjectStore(SECRETS);
  await new Promise((resolve, reject) => {
    opening.onsuccess = resolve;
    opening.onerror = () => reject(opening.error);
  });
  const transaction = opening.result.transaction(SECRETS, "readwrite");
  opening.result.close();
  const secrets = transaction.objectStore(SECRETS);
  const stored = secrets.get(key);
  stored.onsuccess = () => stored.result ?? secrets.put(fresh, key);
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(stored.result ?? fresh);
    transaction.onabort = () => reject(transaction.error);
  });
}
