import { el } from "../dom.js";
import { signIcon } from "../draw/icons.js";
import { conditionOf } from "./class-words.js";
import { Inventory } from "./inventory.js";
import { Bar } from "./widgets.js";
import { titleOf } from "./words.js";

/** The player's own health, experience, hands and bag. */
export class Vitals {
  #health = new Bar("Your health", "health big");
  #experience = new Bar("Experience", "experience");
  #cooldown = el("i", { class: "cooldown" });
  #conditions = el("div", { class: "conditions", role: "group", "aria-label": "Effects on you" });
  #inventory;
  #seat;

  /** @param {import("./index.js").Player} player */
  constructor(player) {
    const slots = el("div", {
      onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
    });
    this.#inventory = new Inventory(slots, player);
    this.#seat = player.seat;
    const bars = el("div", { class: "bars" }, this.#health.element, this.#experience.element);
    this.element = el(
      "section",
      { class: "vitals covers", hidden: true },
      bars,
      slots,
      this.#cooldown,
      this.#conditions,
    );
  }

  /** @param {import("torchpass").View} view */
  update(view) {
    const { me } = view;
    const row = view.party.find(({ netId }) => netId === this.#seat.me);
    this.element.hidden = !me;
    if (!me) return;
    this.#inventory.update(view);
    const steered = view.entities?.find((entity) => entity.steered);
    const { hp = 0, maxHp = 0 } = steered ?? me;
    const name = steered && titleOf(steered.kind);
    const parts = [name, `${hp} / ${maxHp}`, !steered && me.resting && "resting"];
    this.#health.set(hp, maxHp, parts.filter(Boolean).join(" · "));
    this.#health.element.ariaLabel = name ? `${name}'s health` : "Your health";
    this.#cooldown.style.scale = `${me.attack.cooldown} 1`;
    this.#showConditions(steered ?? me);
    if (!row) return;
    this.#experience.set(row.xp, row.xpNext, `Level ${row.level} · ${row.xp} / ${row.xpNext} xp`);
  }

  /** @param {{ effects?: string[], shield?: number }} body */
  #showConditions({ effects = [], shield = 0 }) {
    const words = effects.map((effect) =>
      effect === "shield" && shield ? `${conditionOf(effect)} ${shield}` : conditionOf(effect),
    );
    if (words.join("") === this.#conditions.textContent) return;
    const chips = effects.map((effect, index) => el("span", null, signIcon(effect), words[index]));
    this.#conditions.replaceChildren(...chips);
  }
}
