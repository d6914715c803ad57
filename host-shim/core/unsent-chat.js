// The lines that this player has said and the owner has not passed on. A lost connection takes
// them with it, so they are said again on the next.

/** @import { Action, Effect } from "./types.js" */

/** As many as the module holds while it waits for an owner. */
const MAX_LINES = 4;
/** A little longer than a player tries to reconnect. An older line is out of place by then. */
const MAX_AGE_MS = 90_000;

export class UnsentChat {
  /** @type {{ action: Action, saidAtMs: number }[]} */
  #lines = [];

  /**
   * @param {Action} action One that the module has taken.
   * @param {Effect[]} effects What came of it at once.
   * @param {number} nowMs
   */
  onAction(action, effects, nowMs) {
    if (action.type !== "chat" || effects.some(isRefusal)) return;
    if (this.#lines.push({ action: { ...action }, saidAtMs: nowMs }) > MAX_LINES) {
      this.#lines.shift();
    }
  }

  /**
   * Lines are answered in order, so an answer shows that the connection has carried what waited.
   *
   * @param {Effect[]} effects
   * @param {number} me
   */
  onEffects(effects, me) {
    const isOwnLine = (/** @type {Effect} */ effect) =>
      effect.type === "event" && effect.name === "chat" && effect.data.from === me;
    if (this.#lines.length > 0 && effects.some((it) => isOwnLine(it) || isAnswer(it))) {
      this.#lines = [];
    }
  }

  /** @param {number} nowMs */
  take(nowMs) {
    const fresh = this.#lines.splice(0).filter(({ saidAtMs }) => nowMs - saidAtMs < MAX_AGE_MS);
    return fresh.map(({ action }) => action);
  }
}

/** Only an owner refuses a line for these reasons. @param {Effect} effect */
const isAnswer = (effect) =>
  effect.type === "event" &&
  effect.name === "refused" &&
  effect.data.action === "chat" &&
  ["tooFast", "repeated"].includes(effect.data.reason);

/** @param {Effect} effect */
const isRefusal = (effect) =>
  effect.type === "event" && effect.name === "refused" && effect.data.action === "chat";
