import { el } from "../dom.js";

/** @import { View } from "torchpass" */
/** @typedef {NonNullable<NonNullable<View["me"]>["quests"]>[number]} Quest */

/**
 * The open quest that was given or reworded last.
 * @param {Pick<View, "me">} view
 */
export const currentQuest = ({ me }) => me?.quests?.findLast(({ done }) => !done);

/**
 * A line for each quest that is new, reworded or done.
 * @param {Quest[]} before
 * @param {Quest[]} now
 */
export function questNews(before, now) {
  const known = new Map(before.map((quest) => [quest.id, quest]));
  return now.flatMap(({ id, text, done }) => {
    const old = known.get(id);
    if (done) return old?.done ? [] : `Quest done: ${text}`;
    if (!old || old.done) return `New quest: ${text}`;
    return old.text === text ? [] : `Quest: ${text}`;
  });
}

/** The player's quests, open and done, the latest first. */
export function questLog() {
  const element = el("div", { class: "quest-log" });
  let shown = "";
  /** @param {View} view */
  function update({ me }) {
    const quests = me?.quests?.toReversed() ?? [];
    if (JSON.stringify(quests) === shown) return;
    shown = JSON.stringify(quests);
    const [open, done] = [false, true].map((isDone) => quests.filter((it) => it.done === isDone));
    element.replaceChildren(...listOf("To do", open), ...listOf("Done", done));
    if (quests.length === 0) element.append(el("p", { class: "muted" }, "You have no quests yet."));
  }
  return { element, update };
}

/**
 * @param {string} title
 * @param {Quest[]} quests
 */
function listOf(title, quests) {
  if (quests.length === 0) return [];
  const lines = quests.map(({ text, done }) =>
    el("li", { class: done ? "muted" : undefined, dir: "auto" }, text),
  );
  return [el("h3", null, title), el("ul", { "aria-label": title }, lines)];
}
