import { currentQuest } from "../hud/quests.js";

/** @import { Entity } from "./explored.js" */

const LETTER = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]/u;

/**
 * Whether `name` stands in `text` as whole words. Scripts that put no spaces between words have
 * no such test, so there it counts anywhere.
 * @param {string} text In lower case.
 * @param {string} name
 */
function mentions(text, name) {
  const parts = text.split(name.toLowerCase());
  return parts
    .slice(1)
    .some((after, index) => !LETTER.test((parts[index].at(-1) ?? "") + (after[0] ?? "")));
}

/**
 * The nearest person, prop or way to another level that the current quest's text names. A person
 * or a prop wins, since a way may only lead back to a place that the text mentions in passing.
 * @param {import("torchpass").View} view
 * @param {Iterable<Entity>} landmarks Those that are remembered, and may be out of sight.
 */
export function goalOf(view, landmarks) {
  const { me, entities = [] } = view;
  const text = currentQuest(view)?.text.toLowerCase();
  if (!me || !text || view.dialogue) return undefined;
  const away = (/** @type {Entity} */ { x, y }) => Math.hypot(x - me.x, y - me.y);
  const nearest = (/** @type {Entity[]} */ named) => named.sort((a, b) => away(a) - away(b))[0];
  const things = entities.filter(({ type }) => type === "npc" || type === "prop");
  return (
    nearest(things.filter(({ name }) => name && mentions(text, name))) ??
    nearest([...landmarks].filter(({ to }) => to && mentions(text, to)))
  );
}
