// What a character has been confirmed to own, and whether any of it has gone.

/**
 * @import { View } from "torchpass"
 * @typedef {{ level: number, xp: number, items: string[] }} Holding
 */

/** These vanish in ordinary play, so a missing one proves nothing. */
const SPENT_CLASSES = ["potion", "key"];

/**
 * A view shows level, xp and items only once they are confirmed.
 * @param {View | undefined} view
 * @param {number | undefined} netId Whose view it is.
 * @param {View} [ownersView] It may show a reward that is still on its way to the player.
 * @returns {Holding | undefined}
 */
export function holdingIn(view, netId, ownersView) {
  const [own, owners] = [view, ownersView].map((seen) =>
    seen?.party.find((row) => row.netId === netId),
  );
  if (!own || !view?.me) return undefined;
  const { level, xp } = owners && isBehind(own, owners) ? owners : own;
  const lasting = view.me.items.filter((item) => !SPENT_CLASSES.includes(item.class));
  return { level, xp, items: lasting.map((item) => item.kind).sort() };
}

/**
 * Names what `after` lacks.
 * @param {Holding} before
 * @param {Holding} after
 * @param {string[]} passedOn Kinds that are now on the floor or in other hands.
 */
export function lossesBetween(before, after, passedOn) {
  const items = without(before.items, [...after.items, ...passedOn]);
  if (!isBehind(after, before)) return items;
  const progress =
    after.level < before.level ? `level ${before.level}` : `${before.xp - after.xp} xp`;
  return [progress, ...items];
}

/**
 * What is left of `kinds` after taking one away for each of `taken`.
 * @param {string[]} kinds
 * @param {string[]} taken
 */
export function without(kinds, taken) {
  const left = [...kinds];
  for (const kind of taken) if (left.includes(kind)) left.splice(left.indexOf(kind), 1);
  return left;
}

/**
 * Xp starts again at each level.
 * @param {{ level: number, xp: number }} one
 * @param {{ level: number, xp: number }} other
 */
export function isBehind(one, other) {
  return one.level === other.level ? one.xp < other.xp : one.level < other.level;
}
