import "./labels.css";
import { el, setText } from "#player/dom.js";

/** The party game's two labels as the module wrote them, under the player's own progress. */
export class Labels {
  #level = el("b", { class: "level" });
  #xpText = el("span", { class: "hint" });
  #xp = el("progress", { "aria-label": "Experience", value: 0 });
  #party = el("pre", { class: "party-label", tabIndex: 0, "aria-label": "Party" });
  #status = el("p", { class: "status-label", role: "status" });
  element = el(
    "div",
    { class: "labels" },
    el("div", { class: "progress" }, this.#level, this.#xp, this.#xpText),
    this.#party,
    this.#status,
  );

  /**
   * @param {import("torchpass").View} view
   * @param {number | undefined} netId Whose view it is.
   */
  update(view, netId) {
    const own = view.party.find((member) => member.netId === netId);
    setText(this.#level, own ? `Level ${own.level}` : "No place yet");
    setText(this.#xpText, own ? `${own.xp} / ${own.xpNext} xp` : "");
    this.#xp.value = own ? own.xp / own.xpNext : 0;
    setText(this.#party, view.partyLabel);
    setText(this.#status, view.statusLabel);
  }
}
