import { el } from "#player/dom.js";
import { countOf } from "./bench/widgets.js";

/** @import { LiveLevel, State } from "./truth.js" */

const FOLLOW = "";

/** Which level of an open world the map shows. It is hidden in a run, which has only one. */
export class LevelChoice {
  #listed = "";
  element = el("select", { "aria-label": "Level", hidden: true });

  /** @param {State} state */
  list({ levels }) {
    this.element.hidden = !levels;
    const choices = (levels ?? [])
      .toSorted((a, b) => a.level - b.level)
      .map(({ level, levelName, entities }) => {
        const players = entities.filter(({ type }) => type === "player").length;
        return [String(level), `${levelName} (${countOf(players, "player")})`];
      });
    if (String(choices) === this.#listed) return;
    this.#listed = String(choices);
    const chosen = this.element.value;
    const options = [[FOLLOW, "Follow the player"], ...choices];
    this.element.replaceChildren(...options.map(([value, text]) => el("option", { value }, text)));
    this.element.value = choices.some(([value]) => value === chosen) ? chosen : FOLLOW;
  }

  /**
   * The chosen level while it is live, or else the followed one, or else the owner's.
   * @param {State} state
   * @param {number | undefined} followed
   * @returns {LiveLevel}
   */
  shown(state, followed) {
    const wanted = this.element.value === FOLLOW ? followed : Number(this.element.value);
    return state.levels?.find(({ level }) => level === wanted) ?? state;
  }
}
