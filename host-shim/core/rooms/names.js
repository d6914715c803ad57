/** In characters. */
export const MAX_NAME_LENGTH = 32;

/** Those that could break a line, or reorder the text around the name. */
const NOT_SHOWN = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/**
 * A player's name as a room passes it on: empty if there is none, and cut if it is long. The module
 * refuses half of a surrogate pair, so one such name would fail on every peer.
 * @param {unknown} name
 */
export function shownName(name) {
  const whole = typeof name === "string" ? name.replace(NOT_SHOWN, "").trim() : "";
  return [...whole].slice(0, MAX_NAME_LENGTH).join("").trimEnd();
}
