import { el, setText } from "../dom.js";
import { currentQuest } from "./quests.js";
import { isOver } from "./scores.js";
import { Bar, hudButton } from "./widgets.js";
import { titleOf } from "./words.js";

const NEW_GOAL_MS = 1800;

/** Where the party is, what it must do next, and the health of a boss in sight. */
export class Objective {
  #place = el("h2");
  #goal = el("p", { class: "goal", dir: "auto" });
  #detail = el("p", { class: "muted" });
  #boss = new Bar("Boss", "boss covers");
  #results;
  #art;

  /**
   * @param {import("./index.js").Player} player
   * @param {() => void} showResult
   */
  constructor({ art }, showResult) {
    this.#art = art;
    this.#results = hudButton("Results", showResult);
    const parts = [this.#boss.element, this.#place, this.#goal, this.#detail, this.#results];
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
    const isOpen = match.mode === "open";
    const hasExit = this.#art()?.levels[match.level]?.hasExit ?? true;
    const quest = isOpen || match.phase === "exploring" ? currentQuest(view) : undefined;
    if (quest && quest.text !== this.#goal.textContent) this.#drawAttention();
    setText(this.#goal, quest?.text ?? goalOf(match, hasExit));
    // An open world has no floors, and its score decides nothing.
    const floor = `Floor ${match.level + 1} of ${match.levels} · Score ${match.score}`;
    setText(this.#detail, isOpen ? (quest ? goalOf(match, hasExit) : "") : floor);
    this.#results.hidden = !isOver(view);
    const boss = view.entities?.find((entity) => entity.boss);
    this.#boss.element.hidden = !boss;
    if (!boss) return;
    const { hp = 0, maxHp = 0, title = titleOf(boss.kind), phase } = boss;
    const parts = [title, phase && `phase ${phase + 1}`, hp];
    this.#boss.set(hp, maxHp, parts.filter(Boolean).join(" · "));
  }

  /** A new goal is lit for a moment. Nothing moves, so it suits reduced motion too. */
  #drawAttention() {
    const lit = { color: "var(--on-accent)", background: "var(--accent)", textShadow: "none" };
    this.#goal.animate([lit, lit], NEW_GOAL_MS);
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
