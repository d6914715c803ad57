import { el } from "../dom.js";
import { Inventory } from "./inventory.js";
import { Bar } from "./widgets.js";
import { titleOf } from "./words.js";

/** The player's own health, experience, hands and bag. */
export class Vitals {
  #health = new Bar("Your health", "health big");
  #experience = new Bar("Experience", "experience");
  #cooldown = el("i", { class: "cooldown" });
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
    if (!row) return;
    this.#experience.set(row.xp, row.xpNext, `Level ${row.level} · ${row.xp} / ${row.xpNext} xp`);
  }
}
