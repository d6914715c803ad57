/**
 * @typedef {import("torchpass").View} View
 * @typedef {import("torchpass").Action} Action
 * @typedef {import("torchpass").Item} Item
 * @typedef {keyof typeof COMMANDS} Command
 */

/**
 * What one press asks for, on any device. The module decides whether it happens.
 * @satisfies {Record<string, (view: View) => Action | undefined>}
 */
export const COMMANDS = {
  interact: () => ({ type: "interact" }),
  swap: () => ({ type: "swap" }),
  rest: () => ({ type: "rest" }),
  release(view) {
    const steered = view.me?.possessions.find((held) => held.steering);
    return { type: "release", entity: steered?.entity };
  },
  potion(view) {
    const potion = view.me?.items.find((item) => item.class === "potion");
    return potion && { type: "use", ...placeOf(potion) };
  },
  drop(view) {
    const holdsRight = view.me?.items.some((item) => item.slot === "right");
    return { type: "drop", hand: holdsRight ? "right" : "left" };
  },
};

/**
 * How an action names the place of an item.
 * @param {Item} item
 * @returns {{ index: number } | { hand: "left" | "right" }}
 */
export function placeOf(item) {
  return item.slot === "bag" ? { index: item.index ?? 0 } : { hand: item.slot };
}

/**
 * A bag slot's number key drinks a potion or uses what can be used, and takes anything else in hand.
 * @param {View} view
 * @param {number} index
 * @returns {Action | undefined}
 */
export function quickUse(view, index) {
  const item = view.me?.items.find((held) => held.slot === "bag" && held.index === index);
  if (!item) return undefined;
  if (item.class === "potion" || item.usable) return { type: "use", index };
  return { type: "equip", index, hand: item.class === "weapon" ? "right" : "left" };
}

/** The key and the gamepad's button of each ability, in order. */
export const ABILITY_KEYS = [
  ["1", "LB"],
  ["2", "LT"],
  ["3", "RB"],
  ["4", "RS"],
];

/**
 * @param {View} view
 * @param {number} index
 * @param {[number, number]} [aim]
 * @returns {Action | undefined} Nothing if the character has no such ability.
 */
export function useAbility({ me }, index, aim) {
  const ability = me?.abilities?.[index];
  if (!ability) return undefined;
  // A dodge goes the way that the player is walking, and not at what it is shooting.
  const isDodge = ability.kind === "dash" && me.moving;
  return { type: "ability", index, aim: isDodge ? undefined : aim };
}
