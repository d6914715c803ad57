import { el, setText } from "../dom.js";
import { currentQuest } from "./quests.js";
import { isOver } from "./scores.js";
import { Bar, hudButton } from "./widgets.js";
import { titleOf } from "./words.js";

/** Where the party is, what it must do next, and the health of a boss in sight. */
export class Objective {
  #place = el("h2");
  #goal = el("p", { class: "goal", dir: "auto" });
  #score = el("p", { class: "muted" });
  #boss = new Bar("Boss", "boss");
  #results;
  #art;

  /**
   * @param {import("./index.js").Player} player
   * @param {() => void} showResult
   */
  constructor({ art }, showResult) {
    this.#art = art;
    this.#results = hudButton("Results", showResult);
    const parts = [this.#place, this.#goal, this.#score, this.#boss.element, this.#results];
    this.element = el(
      "section",
      { class: "objective covers", "aria-label": "Objective", hidden: true },
      parts,
    );
  }

  /** @param {import("torchpass").View} view */
  update(view) {
    const { match } = view;
    this.element.hidden = !match;
    if (!match) return;
    setText(this.#place, match.levelName);
    const quest = match.phase === "exploring" ? currentQuest(view) : undefined;
    const hasExit = this.#art()?.levels[match.level]?.hasExit ?? true;
    setText(this.#goal, quest?.text ?? goalOf(match, hasExit));
    const floor = match.mode === "open" ? "" : `Floor ${match.level + 1} of ${match.levels} · `;
    setText(this.#score, `${floor}Score ${match.score}`);
    this.#results.hidden = !isOver(view);
    const boss = view.entities?.find((entity) => entity.boss);
    this.#boss.element.hidden = !boss;
    if (boss) this.#boss.set(boss.hp ?? 0, boss.maxHp ?? 0, titleOf(boss.kind));
  }
}

/**
 * @param {import("torchpass").Match} match
 * @param {boolean} hasExit
 */
function goalOf({ phase, wave, waves, monstersLeft, secondsLeft, level, levels, mode }, hasExit) {
  if (mode === "open" && phase === "exploring") return "";
  const last = level + 1 >= levels;
  const wayOn = last ? "Find the way out" : "Find the stairs down";
  return {
    exploring: hasExit ? wayOn : "",
    waiting: `Wave ${wave} of ${waves} in ${secondsLeft} s`,
    fighting: `Wave ${wave} of ${waves}: ${monstersLeft} left`,
    leaving: `${last ? "Getting out" : "Going down"} in ${secondsLeft} s`,
    victory: "Victory",
    wipe: "The party has fallen",
  }[phase];
}
