/** @import { View } from "torchpass" */

/**
 * What a player takes itself to be. Just after a handover, two may both say "Owner".
 * @param {View} view
 */
export function roleOf(view) {
  if (view.role === "owner") return view.link === "changingHands" ? "Taking over" : "Owner";
  return view.standby ? "Standby" : "Guest";
}

/**
 * @param {View} view
 * @param {number | undefined} netId Whose view it is.
 */
export function progressOf(view, netId) {
  const own = view.party.find((member) => member.netId === netId);
  return own ? `Level ${own.level}, ${own.xp} xp` : "";
}

/**
 * The stage calls a player on autopilot "You", which is wrong of a pane that is only watched.
 * @param {View} view
 * @returns {View}
 */
export function unlabelled(view) {
  return { ...view, autopilot: false };
}
