// Which of two sides of the same size gives way. Honest owners reach the same answer, and one that
// lies about its rank gains nothing over a peer that knows better.

import { memberOf } from "./roster.js";

/** @import { Roster } from "./messages.js" */
/** @import { Side } from "./neighbours.js" */

/**
 * The lower rank wins: the earlier claim to the room, and then the senior player.
 * @typedef {{ epoch: number, netId: number, id: string }} Rank
 */

/** Far more than a room's players. A peer that is forgotten counts as a stranger. */
const MAX_REMEMBERED = 1024;

/**
 * @param {Rank} one
 * @param {Rank} other
 */
function isBefore(one, other) {
  if (one.epoch !== other.epoch) return one.epoch < other.epoch;
  return one.netId !== other.netId ? one.netId < other.netId : one.id < other.id;
}

export class Ties {
  /** The best rank that each peer this one has played with could truly have. @type {Map<string, Rank>} */
  #bestRanks = new Map();

  /**
   * Notes the players of a room that another peer owns.
   * @param {Roster} roster
   */
  meet(roster) {
    for (const { id } of roster.members) {
      if (!this.#bestRanks.has(id)) this.#remember({ epoch: 0, netId: 0, id });
    }
  }

  /**
   * Notes that `id` has said that it follows `roster`. A claim of its own must come later.
   * @param {string} id
   * @param {Roster} roster
   */
  sawFollow(id, roster) {
    const member = memberOf(roster, id);
    const epoch = roster.epoch + (id === roster.owner ? 0 : 1);
    if (member) this.#remember({ epoch, netId: member.netId, id });
  }

  /**
   * @param {Side} rival
   * @param {Rank} myRank
   * @param {boolean} wasAway Whether the room may have gone on without this peer.
   */
  losesTo(rival, myRank, wasAway) {
    if (wasAway !== rival.wasAway) return wasAway;
    const { owner: id, epoch } = rival.roster;
    const claimed = { epoch, netId: memberOf(rival.roster, id)?.netId ?? 0, id };
    if (wasAway) return isBefore(claimed, myRank);
    const best = this.#bestRanks.get(id);
    return best !== undefined && isBefore(best, myRank) && isBefore(claimed, myRank);
  }

  /** @param {Rank} rank */
  #remember(rank) {
    this.#bestRanks.delete(rank.id);
    this.#bestRanks.set(rank.id, rank);
    const [oldest] = this.#bestRanks.keys();
    if (this.#bestRanks.size > MAX_REMEMBERED) this.#bestRanks.delete(oldest);
  }
}
