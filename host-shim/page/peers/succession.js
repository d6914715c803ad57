// Who takes part in an election, whose turn it is, and how large a side is.

import { memberOf } from "./roster.js";

/** @import { Member, Roster, Status } from "./messages.js" */
/** @import { Side } from "./neighbours.js" */

/**
 * Sorts the guests whom this peer still hears. A witness has an owner whom this peer cannot follow,
 * so the fault may be in this peer's link. The others are electors.
 * @param {Roster} roster
 * @param {Map<string, Status>} heard
 * @param {Side[]} sides
 */
export function fellowGuests(roster, heard, sides) {
  const fellows = roster.members.filter(({ id }) => id !== roster.owner && heard.has(id));
  const isWitness = (/** @type {Member} */ { id }) => {
    const { owner, lost } = /** @type {Status} */ (heard.get(id));
    return !lost && owner !== id && !sides.some((side) => side.roster.owner === owner);
  };
  const electors = fellows.filter((member) => !isWitness(member));
  return { fellows, electors, hasWitness: electors.length < fellows.length };
}

/**
 * How many turns pass before `id` may claim the room: one for each more senior candidate. Nobody
 * who waits at a lock ever may.
 * @param {string} id
 * @param {Roster} left Those who take part in the election.
 * @param {boolean} goesLast
 */
export function turnsBefore(id, left, goesLast) {
  if (memberOf(left, id)?.isWaiting) return Infinity;
  const queue = left.members.filter(({ isWaiting }) => !isWaiting);
  return goesLast ? queue.length : queue.findIndex((member) => member.id === id);
}

/**
 * The size of a peer's own side. It counts the silent, so that in doubt nobody moves.
 * @param {Roster} roster
 * @param {Side} rival
 */
export function sizeWithout(roster, rival) {
  return roster.members.filter(({ id }) => !rival.followers.includes(id)).length;
}
