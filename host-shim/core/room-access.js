// Passes the dungeon's kicks, bans and lock on to a transport that can act on them.
//
// A room may outlast the copy of the game that holds a ban, as when a friend comes back first with
// an older save. So the room keeps each ban until an owner lifts it, and the owner's view lists both.

/** @import { Transport } from "./types.js" */
/** @import { View } from "./view-types.js" */

/** The module's own limit. */
export const MAX_BANS = 256;

export class RoomAccess {
  #transport;
  /** Users whose bans the game has been asked to lift. @type {Set<string>} */
  #lifting = new Set();

  /** @param {Transport} transport */
  constructor(transport) {
    this.#transport = transport;
  }

  /**
   * Takes the module's `access` event.
   *
   * @param {View} view The module's own.
   * @param {{ removed: number[], admitted: number[] }} players
   */
  report({ bans, locked = false }, { removed, admitted }) {
    if (!bans) return;
    const inGame = bans.map(({ userId }) => userId);
    const kept = (this.#transport.bans ?? []).filter((userId) => !this.#lifting.has(userId));
    this.#lifting = new Set(inGame.filter((userId) => this.#lifting.has(userId)));
    const all = [...new Set([...inGame, ...kept])].slice(0, MAX_BANS);
    this.#transport.setAccess?.({ bans: all, locked, removed, admitted });
  }

  /**
   * Takes an `unban` action. True if only the room had that ban, so that the game need not hear.
   *
   * @param {string} userId
   * @param {View} view The module's own.
   */
  lift(userId, view) {
    if (!view.bans || view.link === "removed" || !this.#transport.bans?.includes(userId)) {
      return false;
    }
    this.#lifting.add(userId);
    if (view.bans.some((ban) => ban.userId === userId)) return false;
    this.report(view, { removed: [], admitted: [] });
    return true;
  }

  /**
   * Adds the bans that only the room has to an owner's view.
   *
   * @param {View} view
   */
  complete(view) {
    const { bans } = view;
    if (!bans || !this.#transport.bans?.length) return view;
    const listed = new Set(bans.map(({ userId }) => userId));
    for (const userId of this.#transport.bans) {
      if (!listed.has(userId)) bans.push({ userId, name: "" });
    }
    return view;
  }
}
