/** @import { Item } from "../controls/commands.js" */

const MELEE_TILES = 2;

/** @param {number} value */
const rounded = (value) => Number(value.toFixed(1));

/**
 * What an item does, in figures that can be compared with another's.
 * @param {Item} item
 */
export function effectOf({ class: itemClass, weapon, heal, armourPercent }) {
  if (weapon) return weaponEffect(weapon);
  if (heal !== undefined) return `Heals ${heal} hp.`;
  if (armourPercent !== undefined) {
    return `Stops ${armourPercent}% of damage while carried. Only your best armour counts.`;
  }
  return itemClass === "key" ? "Opens one lock that it fits." : "Has no use in a fight.";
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
