/** In characters. */
export const MAX_NAME_LENGTH = 32;

/**
 * A player's name as a room passes it on: empty if there is none, and cut if it is long. The module
 * refuses half of a surrogate pair, so one such name would fail on every peer.
 * @param {unknown} name
 */
export function shownName(name) {
  const whole = typeof name === "string" ? name.replace(/[\p{Cc}\p{Cs}]/gu, "").trim() : "";
  return [...whole].slice(0, MAX_NAME_LENGTH).join("").trimEnd();
}
