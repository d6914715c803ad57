// Whom a room keeps out, and whom it may name as its owner, as its owners have told it.

import { MAX_BANS } from "../core/room-access.js";
import { isUserId } from "../core/rooms/user-id.js";

/** As many as a campaign has characters. */
const MAX_KNOWN_USERS = 1024;

export class Access {
  /** @type {string[]} */
  bans = [];
  isLocked = false;
  #isOpener;
  /** Users whom an owner has let in, the latest last. @type {Set<string>} */
  #known = new Set();

  /** @param {(userId: string) => boolean} isOpener */
  constructor(isOpener) {
    this.#isOpener = isOpener;
  }

  /** @param {string | undefined} userId */
  isOpener(userId) {
    return userId !== undefined && this.#isOpener(userId);
  }

  /** @param {string | undefined} userId */
  isBanned(userId) {
    return userId !== undefined && this.bans.includes(userId);
  }

  /**
   * An owner passes any lock, so a locked room names only those who have passed it before.
   * @param {string | undefined} userId
   */
  mayOwn(userId) {
    return !this.isLocked || this.#known.has(userId ?? "") || this.isOpener(userId);
  }

  /**
   * The opener is left off the list, or it could not come in to take the room back.
   * @param {{ bans: unknown[], locked: boolean }} report
   * @param {string[]} admitted
   * @returns {{ banned: string[], lifted: string[] }} What has changed.
   */
  update({ bans, locked }, admitted) {
    const before = this.bans;
    const userIds = [...new Set(bans.filter(isUserId))].slice(0, MAX_BANS);
    this.bans = userIds.filter((userId) => before.includes(userId) || !this.isOpener(userId));
    this.isLocked = locked;
    for (const userId of admitted) {
      this.#known.delete(userId);
      this.#known.add(userId);
    }
    for (const userId of this.#known) {
      if (this.#known.size <= MAX_KNOWN_USERS) break;
      this.#known.delete(userId);
    }
    return {
      banned: this.bans.filter((userId) => !before.includes(userId)),
      lifted: before.filter((userId) => !this.bans.includes(userId)),
    };
  }
}

/**
 * @param {any} value
 * @returns {value is import("../core/types.js").AccessReport}
 */
export const isAccessReport = (value) =>
  typeof value?.locked === "boolean" &&
  [value.bans, value.removed, value.admitted].every(Array.isArray);
