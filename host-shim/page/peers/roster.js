// A roster never changes: each of these gives a new one.

import { MAX_NET_ID } from "../../core/checks.js";

/** @import { Game, Member, Roster } from "./messages.js" */

/**
 * @param {Omit<Member, "netId">} opener
 * @param {Game} game
 * @returns {Roster}
 */
export function firstRoster(opener, game) {
  const members = [{ ...opener, netId: 1 }];
  const access = { opener: userOf(opener.id), bans: [], locked: false };
  return { type: "roster", owner: opener.id, epoch: 1, game, members, lastNetId: 1, ...access };
}

/** @param {string} id */
export const userOf = (id) => id.split(":")[0];

/**
 * @param {Roster} roster
 * @param {string} id
 */
export const memberOf = (roster, id) => roster.members.find((member) => member.id === id);

/**
 * @param {Roster} roster
 * @param {(member: Member) => boolean} stays
 * @returns {Roster}
 */
export const keeping = (roster, stays) => ({ ...roster, members: roster.members.filter(stays) });

/**
 * Adds the most junior member. NetIds count upwards, so a late packet for a leaver reaches nobody.
 * @param {Roster} roster
 * @param {Omit<Member, "netId">} newcomer
 * @returns {Roster}
 */
export function admitting(roster, newcomer) {
  let netId = roster.lastNetId;
  do netId = (netId % MAX_NET_ID) + 1;
  while (roster.members.some((member) => member.netId === netId));
  const others = roster.members.filter((member) => member.id !== newcomer.id);
  return { ...roster, members: [...others, { ...newcomer, netId }], lastNetId: netId };
}

/**
 * @param {Game} one
 * @param {Game} other
 */
export const isSameGame = (one, other) =>
  one.behaviour === other.behaviour && one.worldHash === other.worldHash;
