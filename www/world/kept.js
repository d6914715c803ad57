// A dropped world outlasts a reload of its tab. Other tabs go on showing the server's.

import { inDatabase } from "../database.js";

const DATABASE = "torchpass-dropped-worlds";
const TAB_KEY = "torchpass.dropped-world";

/** A tab that closes cannot remove its world, so the oldest make way. */
const MAX_KEPT = 4;

/** @param {Uint8Array} world */
export async function keepWorld(world) {
  const earlier = forgetWorld();
  const droppedAtMs = Date.now();
  await inDatabase(DATABASE, (worlds) => {
    if (earlier) worlds.delete(earlier);
    worlds.put(world, droppedAtMs);
    const keys = worlds.getAllKeys();
    keys.onsuccess = () => keys.result.slice(0, -MAX_KEPT).forEach((key) => worlds.delete(key));
    return keys;
  });
  sessionStorage.setItem(TAB_KEY, String(droppedAtMs));
}

/** @returns {Promise<Uint8Array | undefined>} Throws if this tab had one that is now gone. */
export async function keptWorld() {
  const key = keyOfTab();
  if (!key) return undefined;
  const world = await inDatabase(DATABASE, (worlds) => worlds.get(key));
  if (!world) throw new Error("the browser no longer has it");
  return world;
}

/** Returns the key of the world that this tab had. */
export function forgetWorld() {
  const key = keyOfTab();
  if (key) sessionStorage.removeItem(TAB_KEY);
  return key;
}

function keyOfTab() {
  try {
    return Number(sessionStorage.getItem(TAB_KEY));
  } catch {
    // Storage is blocked, so nothing was kept.
    return 0;
  }
}
