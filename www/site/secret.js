import { inDatabase } from "../database.js";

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
    // One transaction reads and writes, so that two new tabs agree.
    const kept = await inDatabase(database, (secrets) => {
      const stored = secrets.get(audience);
      stored.onsuccess = () => stored.result ?? secrets.put(fresh, audience);
      return stored;
    });
    return { secret: kept ?? fresh, isKept: true };
  } catch {
    return { secret: fresh, isKept: false };
  }
}
