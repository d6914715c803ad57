// What a room of peers does with its game's word on who is kept out.

import { isUserId } from "../../core/rooms/user-id.js";
import { userOf } from "./roster.js";

/** @import { AccessReport } from "../../core/types.js" */
/** @import { Roster } from "./messages.js" */

/**
 * The roster without those who are kicked or banned. The opener is left off its bans, or it could
 * not come in to take the room back.
 * @param {Roster} roster
 * @param {AccessReport} report
 * @returns {Roster}
 */
export function restricted(roster, { bans: userIds, locked, removed, admitted }) {
  const spared = [roster.opener, userOf(roster.owner)];
  const bans = userIds.filter((userId) => isUserId(userId) && !spared.includes(userId));
  const members = roster.members
    .filter(
      ({ id, netId }) =>
        id === roster.owner || !(removed.includes(netId) || bans.includes(userOf(id))),
    )
    .map((member) => {
      const isLetIn = !locked || admitted.includes(member.netId);
      return member.isWaiting && isLetIn ? { ...member, isWaiting: false } : member;
    });
  return { ...roster, members, bans, locked };
}
