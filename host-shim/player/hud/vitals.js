import { el } from "../dom.js";
import { Inventory } from "./inventory.js";
import { Bar } from "./widgets.js";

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
    this.#health.set(me.hp, me.maxHp, `${me.hp} / ${me.maxHp}${me.resting ? " · resting" : ""}`);
    this.#cooldown.style.scale = `${me.attack.cooldown} 1`;
    if (!row) return;
    this.#experience.set(row.xp, row.xpNext, `Level ${row.level} · ${row.xp} / ${row.xpNext} xp`);
  }
}
