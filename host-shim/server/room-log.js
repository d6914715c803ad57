// What happens to the rooms of this process. Its servers share their rooms, and so this log.

/** Enough to tell rooms apart. The whole id would let a reader of the log in. */
const SHOWN_ID_LENGTH = 8;

/** @type {Set<(text: string) => void>} */
const listeners = new Set();

/**
 * @param {(text: string) => void} listener
 * @returns {() => void} Stops it.
 */
export function onRoomLog(listener) {
  const own = (/** @type {string} */ text) => listener(text);
  listeners.add(own);
  return () => void listeners.delete(own);
}

/**
 * @param {string} roomId
 * @param {string} text Never a player's own, which could forge a line or steer a terminal.
 */
export function logRoom(roomId, text) {
  for (const listener of listeners) listener(`Room ${roomId.slice(0, SHOWN_ID_LENGTH)}: ${text}`);
}
