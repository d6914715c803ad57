import { titleOf } from "./words.js";

/** @import { Item } from "../controls/commands.js" */

const MELEE_TILES = 2;

/** @param {number} value */
const rounded = (value) => Number(value.toFixed(1));

/** @param {{ kind: string, title?: string }} item */
export const nameOf = ({ kind, title }) => title ?? titleOf(kind);

/**
 * With how many there are, unless it is one.
 * @param {{ kind: string, title?: string, count?: number }} item
 */
export function stackName({ count = 1, ...item }) {
  return count > 1 ? `${nameOf(item)} ×${count}` : nameOf(item);
}

/**
 * @param {Item[]} items
 * @param {string} kind
 */
export function countIn(items, kind) {
  return items.reduce((sum, item) => sum + (item.kind === kind ? item.count : 0), 0);
}

/**
 * Its creator's description, and what it does.
 * @param {Item} item
 */
export function describe(item) {
  const parts = [item.description, effectOf(item), item.quest && "Needed for a quest."];
  return (
    parts.filter(Boolean).join(" ") || (item.usable ? "Can be used." : "Has no use in a fight.")
  );
}

/**
 * In figures that can be compared with another's.
 * @param {Item} item
 */
function effectOf({ class: itemClass, weapon, heal, armourPercent }) {
  if (weapon) return weaponEffect(weapon);
  if (heal !== undefined) return `Heals ${heal} hp.`;
  if (armourPercent !== undefined) {
    return `Stops ${armourPercent}% of damage while carried. Only your best armour counts.`;
  }
  return itemClass === "key" ? "Opens one lock that it fits." : "";
}

/** @param {NonNullable<Item["weapon"]>} weapon */
function weaponEffect({ shape, damage, intervalMs, range, radius }) {
  const reach = rounded(range);
  const how = {
    hitscan: `${range > MELEE_TILES ? "Hits at once from" : "Reaches"} ${reach} tiles.`,
    projectile: `Shoots ${reach} tiles.`,
    area: `Bursts up to ${reach} tiles away, on all within ${rounded(radius)}.`,
  }[shape];
  return `${damage} damage every ${intervalMs / 1000} s. ${how}`;
}
