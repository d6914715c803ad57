// A session's listeners. One that throws is reported and stops neither the others nor the game.

import { wrongArgument } from "./checks.js";

/**
 * @typedef {object} SessionEvents
 * @property {import("./view-types.js").GameEvent} event
 * @property {string} log
 * @property {Error} error A trap, a refused save, a failing store or a failing listener.
 * @property {string} closed The reason: "left", "crashed", "trapped" or the transport's.
 */

const MAX_HELD = 256;

export class Listeners {
  /** @type {Record<keyof SessionEvents, Set<(value: never) => void>>} */
  #sets = { event: new Set(), log: new Set(), error: new Set(), closed: new Set() };
  /**
   * What happened before the first tick, when its listener may not have been added yet.
   *
   * @type {[keyof SessionEvents, SessionEvents[keyof SessionEvents]][]}
   */
  #held = [];
  #holding = true;

  /**
   * @template {keyof SessionEvents} Type
   * @param {Type} type
   * @param {(value: SessionEvents[Type]) => void} listener
   */
  on(type, listener) {
    if (!Object.hasOwn(this.#sets, type)) {
      throw wrongArgument("type", '"event", "log", "error" or "closed"', type);
    }
    if (typeof listener !== "function") throw wrongArgument("listener", "a function", listener);
    this.#sets[type].add(listener);
    const missed = this.#held.filter((held) => held[0] === type);
    this.#held = this.#held.filter((held) => held[0] !== type);
    for (const held of missed) this.emit(...held);
    return () => void this.#sets[type].delete(listener);
  }

  /**
   * @template {keyof SessionEvents} Type
   * @param {Type} type
   * @param {SessionEvents[Type]} value
   */
  emit(type, value) {
    const listeners = this.#sets[type];
    if (listeners.size > 0) {
      for (const listener of [...listeners]) this.#tell(type, listener, value);
    } else if (this.#holding && this.#held.length < MAX_HELD) {
      this.#held.push([type, value]);
    } else if (value instanceof Error) {
      console.error(`torchpass: ${value.message}`);
    }
  }

  /** @param {unknown} thrown */
  report(thrown) {
    this.emit("error", thrown instanceof Error ? thrown : new Error(String(thrown)));
  }

  /** Stops waiting for late listeners. */
  release() {
    if (!this.#holding) return;
    this.#holding = false;
    for (const held of this.#held.splice(0)) this.emit(...held);
  }

  /**
   * @param {keyof SessionEvents} type
   * @param {(value: never) => void} listener
   * @param {unknown} value
   */
  #tell(type, listener, value) {
    try {
      listener(/** @type {never} */ (value));
    } catch (thrown) {
      if (type === "error" || this.#sets.error.size === 0) console.error(thrown);
      else this.report(thrown);
    }
  }
}
