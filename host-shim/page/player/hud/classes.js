import { choice } from "../dialog.js";
import { el, setText } from "../dom.js";
import { abilityIcon, heroIcon } from "../draw/icons.js";
import { describeAbility } from "./class-words.js";
import { stackName } from "./item-words.js";

/** @import { HeroClass } from "./class-words.js" */
/** @import { Player, View } from "./index.js" */

/** The game runs this long under the dialog of a newcomer, so that its party has arrived. */
const ARRIVAL_MS = 1000;

/** The dialog of classes. It opens by itself, once, for a character that has none. */
export class ClassPicker {
  /** @type {HTMLDialogElement | undefined} */
  #dialog;
  /** @type {ReturnType<typeof classCard>[]} */
  #cards = [];
  #note = el("p", { class: "muted" });
  #hasOffered = false;
  #pausesAtMs = 0;
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  /** @param {View} view */
  update(view) {
    const { me, classes, autopilot, ready } = view;
    const needsOne = classes && ready && me?.canChooseClass && !me.class && !autopilot;
    if (needsOne && !this.#hasOffered && !this.#player.dialogs.isOpen) this.open({ unasked: true });
    if (!this.#dialog?.open) return;
    this.#dialog.dataset.pauses = String(performance.now() >= this.#pausesAtMs);
    for (const card of this.#cards) card.update(view);
    setText(this.#note, noteOf(view));
  }

  open({ unasked = false } = {}) {
    const view = this.#player.view();
    this.#hasOffered = true;
    this.#pausesAtMs = unasked ? performance.now() + ARRIVAL_MS : 0;
    this.#cards = (view.classes ?? []).map((it, index) => classCard(it, index, this.#player));
    const buttons = this.#cards.map(({ element }) => element);
    for (const card of this.#cards) card.update(view);
    const hasOne = view.me?.class !== undefined;
    const dialog = (this.#dialog = this.#player.dialogs.open(
      hasOne ? "Change class" : "Choose a class",
      this.#note,
      el("div", { class: "class-cards" }, buttons),
      hasOne && choice("Close"),
    ));
    dialog.classList.add("classes");
    Object.assign(dialog.dataset, { key: "KeyC" }, unasked && { unasked: "true" });
    dialog.addEventListener("keydown", (event) => onKey(event, buttons));
    this.update(view);
  }
}

/** @param {View} view */
function noteOf({ me }) {
  if (!me?.class) return "You can change it later, in a safe place.";
  return me.canChooseClass
    ? "You keep your level and your items."
    : "You can change class only in a safe place, away from any fight.";
}

/** @type {Record<string, number>} */
const STEPS = {
  ArrowLeft: -1,
  ArrowUp: -1,
  KeyA: -1,
  KeyW: -1,
  ArrowRight: 1,
  ArrowDown: 1,
  KeyD: 1,
  KeyS: 1,
};

/**
 * A digit chooses, and the keys that walk move from card to card.
 * @param {KeyboardEvent} event
 * @param {HTMLButtonElement[]} buttons
 */
function onKey(event, buttons) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const digit = /^(?:Digit|Numpad)([1-9])$/.exec(event.code);
  const stops = buttons.filter(({ disabled }) => !disabled);
  const at = stops.findIndex((stop) => stop === event.target);
  if (digit) buttons[Number(digit[1]) - 1]?.click();
  else if (event.code in STEPS) stops.at((at + STEPS[event.code]) % stops.length)?.focus();
  else return;
  event.preventDefault();
}

/**
 * @param {HeroClass} heroClass
 * @param {number} index
 * @param {Player} player
 */
function classCard({ name, title, description, hp, speed, items, abilities }, index, player) {
  const { art, act, view, seat } = player;
  const takers = el("small", { class: "takers" });
  const isMine = () => view().me?.class === name;
  const element = choice("", () => isMine() || act({ type: "chooseClass", name }), {
    class: "class-card",
  });
  const figures = [`${hp} hp`, `speed ${Number(speed.toFixed(1))}`, ...items.map(stackName)];
  const lines = abilities.map((ability) =>
    el(
      "span",
      { class: "learns" },
      abilityIcon(art(), ability),
      el(
        "span",
        null,
        el("bdi", null, ability.title),
        ability.level > 1 && el("em", null, ` Lv\u00a0${ability.level}`),
      ),
      el("small", { dir: "auto" }, describeAbility(ability)),
    ),
  );
  element.append(
    heroIcon(art(), { heroClass: name }, view().classes),
    el(
      "span",
      { class: "name" },
      el("bdi", null, title),
      index < 9 && el("kbd", { "aria-hidden": true }, index + 1),
      takers,
    ),
    el("small", { class: "role", dir: "auto" }, description),
    el("small", { class: "figures" }, figures.join(" · ")),
    el("span", { class: "learned" }, lines),
  );
  return {
    element,
    /** @param {View} view */
    update({ me, party }) {
      const others = party.filter((it) => it.class === name && it.netId !== seat.me).length;
      setText(takers, isMine() ? "Yours" : others > 0 ? `${others} in the party` : "");
      element.ariaCurrent = String(isMine());
      element.disabled = !isMine() && !me?.canChooseClass;
    },
  };
}
