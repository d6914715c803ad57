/** @import { View } from "torchpass" */
/** @import { Player } from "./index.js" */

/** Notices who has joined the party and who has left the room. */
export class ComingsAndGoings {
  /** By netId. One who was there first has no name until the party lists it. @type {Map<number, string | undefined>} */
  #known = new Map();
  /** @type {number | undefined} */
  #me;
  #seat;

  /** @param {Player["seat"]} seat */
  constructor(seat) {
    this.#seat = seat;
  }

  /**
   * @param {View} view
   * @returns {{ name: string, hasLeft: boolean }[]} What has changed since the last call.
   */
  update({ party }) {
    const { me, players = [] } = this.#seat;
    const present = new Set(players.map(({ netId }) => netId));
    // After a reconnection the others may have new netIds too.
    if (me !== this.#me) this.#known = new Map([...present].map((netId) => [netId, undefined]));
    this.#me = me;
    const changes = [];
    for (const [netId, name] of this.#known) {
      if (present.has(netId)) continue;
      this.#known.delete(netId);
      if (name !== undefined) changes.push({ name, hasLeft: true });
    }
    for (const { netId, name } of party.filter(({ netId }) => present.has(netId))) {
      if (!this.#known.has(netId)) changes.push({ name, hasLeft: false });
      this.#known.set(netId, name);
    }
    return changes;
  }
}
