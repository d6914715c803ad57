import { placeOf } from "../controls/commands.js";
import { choice } from "../dialog.js";
import { el } from "../dom.js";
import { itemIcon } from "../draw/icons.js";
import { describe, nameOf, stackName } from "./item-words.js";

/**
 * @typedef {import("torchpass").View} View
 * @typedef {import("torchpass").Action} Action
 * @typedef {import("../controls/commands.js").Item} Item
 */

/** Two hands and the bag. Choosing an item opens a menu of what can be done with it. */
export class Inventory {
  #element;
  #act;
  #art;
  #dialogs;
  #shown = "";
  /** @type {View | undefined} */
  #view;

  /**
   * @param {HTMLElement} element
   * @param {{ act(action: Action): void, art?: import("./index.js").Player["art"],
   *   dialogs: Pick<import("../dialogs.js").Dialogs, "open"> }} player
   */
  constructor(element, { act, art, dialogs }) {
    this.#art = art;
    this.#element = element;
    this.#act = act;
    this.#dialogs = dialogs;
    element.classList.add("inventory");
    element.role = "group";
    element.ariaLabel = "Hands and bag";
  }

  /** @param {View} view */
  update(view) {
    this.#view = view;
    const { items = [], bagSlots = 0, abilities = [] } = view.me ?? {};
    const shown = JSON.stringify([items, bagSlots, abilities.length]);
    if (shown === this.#shown) return;
    this.#shown = shown;

    const inHand = (/** @type {string} */ hand) => items.find((item) => item.slot === hand);
    const bag = Array.from({ length: bagSlots }, (_, index) => {
      const item = items.find((held) => held.slot === "bag" && held.index === index);
      // The first digits use abilities, and reach the bag with Shift.
      const key = `${index < abilities.length ? "⇧" : ""}${index + 1}`;
      return this.#slot(`Bag ${index + 1}`, key, item);
    });
    const hands = [
      this.#slot("Left hand", "L", inHand("left")),
      this.#slot("Right hand", "R", inHand("right")),
    ];
    const focused = [...this.#element.querySelectorAll("button")].findIndex((button) =>
      button.matches(":focus"),
    );
    this.#element.replaceChildren(
      el("div", { class: "hands" }, hands),
      el("div", { class: "bag" }, bag),
    );
    this.#element.querySelectorAll("button")[focused]?.focus();
  }

  /**
   * @param {string} place
   * @param {string} mark
   * @param {Item | undefined} item
   */
  #slot(place, mark, item) {
    const label = `${place}: ${item ? stackName(item) : "empty"}`;
    return el(
      "button",
      {
        type: "button",
        class: "slot",
        title: item ? `${label}. ${describe(item)}` : label,
        "aria-label": label,
        disabled: !item,
        onclick: () => item && this.#openMenu(item),
      },
      item && itemIcon(this.#art?.(), item),
      el("span", null, mark),
      item && item.count > 1 && el("b", null, item.count),
    );
  }

  /** @param {Item} item */
  #openMenu(item) {
    const choices = [...movesOf(item), ...giftsOf(item, this.#view)].map(([label, action]) =>
      choice(label, () => this.#act(action)),
    );
    const drop = !item.quest && choice("Drop", () => this.#act({ type: "drop", ...placeOf(item) }));
    const menu = this.#dialogs.open(
      stackName(item),
      el("p", { dir: "auto" }, describe(item)),
      el("div", { class: "choices" }, choices, drop, choice("Close")),
    );
    menu.classList.add("item-menu", "narrow");
    menu.querySelector("h2")?.prepend(itemIcon(this.#art?.(), item));
  }
}

/** Says what each kind of carried item does, side by side. */
export function itemList() {
  const element = el("dl", { class: "item-list" });
  let shown = "";
  /** @param {View} view */
  function update({ me }) {
    const effects = new Map(me?.items.map((item) => [nameOf(item), describe(item)]));
    if (String([...effects]) === shown) return;
    shown = String([...effects]);
    element.replaceChildren(
      ...[...effects].flatMap(([title, effect]) => [el("dt", null, title), el("dd", null, effect)]),
    );
  }
  return { element, update };
}

/**
 * @param {Item} item
 * @returns {[string, Action][]}
 */
function movesOf(item) {
  const { slot, index = 0 } = item;
  /** @type {[string, Action][]} */
  const moves =
    slot === "bag"
      ? [
          ["Hold in right hand", { type: "equip", index, hand: "right" }],
          ["Hold in left hand", { type: "equip", index, hand: "left" }],
        ]
      : [
          ["Put in bag", { type: "stow", hand: slot }],
          ["Swap hands", { type: "swap" }],
        ];
  const use = item.class === "potion" ? "Drink" : item.usable && "Use";
  if (use) moves.unshift([use, { type: "use", ...placeOf(item) }]);
  return moves;
}

const GIFT_CHOICES = 3;

/**
 * Offers the nearest players in sight. Whether one is within reach is the owner's to say.
 * @param {Item} item
 * @param {View | undefined} view
 * @returns {[string, Action][]}
 */
function giftsOf({ slot, quest }, view) {
  const me = view?.me;
  if (slot === "bag" || quest || !me) return [];
  return (view.entities ?? [])
    .filter((entity) => entity.type === "player")
    .sort((a, b) => Math.hypot(a.x - me.x, a.y - me.y) - Math.hypot(b.x - me.x, b.y - me.y))
    .slice(0, GIFT_CHOICES)
    .map(({ id, name }) => [`Give to ${name}`, { type: "give", entity: id, hand: slot }]);
}
