// How a stored campaign is put to its player.

/** @import { Campaign, SavedCharacter } from "torchpass" */

const MAX_COMPANIONS = 3;

/** @param {Campaign} campaign */
export function titleOf({ id, name }) {
  // A second history of one campaign has a number after the id.
  return name ?? `Campaign ${id.slice(0, 4)}${id.match(/-\d+$/)?.[0] ?? ""}`;
}

/** @param {SavedCharacter} character */
export const nameOf = ({ name }) => name || "Someone";

/** @param {SavedCharacter} character */
export const isBot = ({ userId }) => userId.startsWith("bot:");

/**
 * The player's level, the party's place, the companions and the date.
 * @param {Campaign} campaign
 * @param {string} userId
 */
export function describe({ summary, error, savedAtMs }, userId) {
  const date =
    savedAtMs !== undefined &&
    new Date(savedAtMs).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  if (!summary) return [`Kept, but cannot be opened: ${error}`, date].filter(Boolean).join(" · ");
  const mine = summary.characters.find((character) => character.userId === userId);
  const others = summary.characters.filter((character) => character !== mine);
  return [mine && `Level ${mine.level}`, summary.levelName, companions(others), date]
    .filter(Boolean)
    .join(" · ");
}

/** @param {SavedCharacter[]} others */
function companions(others) {
  const people = others.filter((character) => !isBot(character));
  if (people.length === 0) return others.length > 0 ? "with bots" : "alone";
  // A save lists whoever played last at its end.
  const names = people.slice(-MAX_COMPANIONS).map(nameOf);
  if (people.length > names.length) names.push(`${people.length - names.length} more`);
  return `with ${new Intl.ListFormat("en").format(names)}`;
}
