import { placeOf } from "../controls/commands.js";
import { choice } from "../dialog.js";
import { el, focusedNear, focusStops, setText } from "../dom.js";
import { itemIcon } from "../draw/icons.js";
import { countIn, nameOf, stackName } from "./item-words.js";
import { ignoreEarlierTouch } from "./widgets.js";
import { titleOf } from "./words.js";

/**
 * @import { Action, GameEvent, View } from "torchpass"
 * @typedef {NonNullable<View["shop"]>} Stock
 *
 * @typedef {object} Offer
 * @property {string} key
 * @property {{ kind: string, look: string, description?: string }} item
 * @property {string} name
 * @property {string} price
 * @property {Action} action
 */

/** A shop that the owner still has open this long after it was closed here is shown again. */
const REOPEN_MS = 2000;

/** The shop that the player is in, as a dialog that follows the view. Closing it leaves the shop. */
export class Shop {
  /** @type {Counter | undefined} */
  #counter;
  #closedAtMs = -Infinity;
  #player;

  /**
   * @param {{ act(action: Action): void, art: import("./index.js").Player["art"],
   *   dialogs: Pick<import("../dialogs.js").Dialogs, "open"> }} player
   */
  constructor(player) {
    this.#player = player;
  }

  /** @param {View} view */
  update(view) {
    const shop = view.autopilot ? undefined : view.shop;
    const counter = this.#counter;
    if (counter && counter.name !== shop?.name) {
      this.#counter = undefined;
      counter.dialog.close();
    }
    if (!shop) this.#closedAtMs = -Infinity;
    if (!shop || performance.now() - this.#closedAtMs < REOPEN_MS) return;
    (this.#counter ??= this.#open(shop)).update(shop, view.me?.items ?? []);
  }

  /** @param {GameEvent} event The HUD's own notices are under the dialog. */
  event({ name, data }) {
    if (name === "refused") this.#counter?.tell(data.text);
  }

  /** @param {Stock} shop */
  #open(shop) {
    const counter = new Counter(shop, this.#player);
    counter.dialog.addEventListener("close", () => {
      if (this.#counter !== counter) return;
      this.#counter = undefined;
      this.#closedAtMs = performance.now();
      this.#player.act({ type: "endTalk" });
    });
    return counter;
  }
}

/** One visit to a shop. */
class Counter {
  #purse = el("span");
  #refusal = el("p", { class: "refusal", role: "alert" });
  #buying;
  #selling;

  /**
   * @param {Stock} shop
   * @param {ConstructorParameters<typeof Shop>[0]} player
   */
  constructor(shop, { act, art, dialogs }) {
    this.name = shop.name;
    const choose = (/** @type {Action} */ action) => {
      this.tell("");
      act(action);
    };
    this.#buying = new OfferList("Buy", art(), choose);
    this.#selling = new OfferList("Sell", art(), choose);
    const money = itemIcon(art(), { kind: shop.currency, look: shop.currency });
    this.dialog = dialogs.open(
      titleOf(shop.name),
      el("p", { class: "purse", role: "status" }, money, this.#purse),
      el("div", { class: "offers" }, this.#buying.element, this.#selling.element),
      this.#refusal,
      choice("Leave"),
    );
    this.dialog.classList.add("shop");
    this.dialog.dataset.unasked = "true";
    this.dialog.addEventListener("keydown", (event) => this.#onKey(event));
    ignoreEarlierTouch(this.dialog);
    // No ware has the focus at first, or one press too many in the talk before would buy it.
    this.dialog.tabIndex = -1;
    if (this.dialog.contains(focusedNear(this.dialog))) this.dialog.focus();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    const stops = focusStops(this.dialog);
    if (event.key === "ArrowUp") stops.reverse();
    stops[(stops.findIndex((stop) => stop === event.target) + 1) % stops.length].focus();
  }

  /**
   * @param {Stock} shop
   * @param {import("torchpass").Item[]} items
   */
  update({ currency, wares }, items) {
    const money = items.find(({ kind }) => kind === currency) ?? { kind: currency };
    setText(this.#purse, `${nameOf(money)}: ${countIn(items, currency)}`);
    this.#buying.update(
      wares.map((ware) => {
        const [kind, price] = [ware.kind, String(ware.price)];
        return { key: kind, item: ware, name: nameOf(ware), price, action: { type: "buy", kind } };
      }),
    );
    this.#selling.update(
      items.flatMap((item) => {
        if (item.sellsFor === undefined) return [];
        const key = `${item.slot} ${item.index} ${item.kind}`;
        /** @type {Action} */
        const action = { type: "sell", ...placeOf(item) };
        const price = `${item.sellsFor}${item.count > 1 ? " each" : ""}`;
        return { key, item, name: stackName(item), price, action };
      }),
    );
  }

  /** @param {string} text */
  tell(text) {
    setText(this.#refusal, text);
  }
}

/** An offer that has gone keeps its place, so that a second click does not land on another. */
class OfferList {
  /** @type {Map<string, { button: HTMLButtonElement, name: HTMLElement, price: HTMLElement }>} */
  #rows = new Map();
  #verb;
  #art;
  #choose;

  /**
   * @param {string} verb
   * @param {import("../../../core/art/types.js").Art | undefined} art
   * @param {(action: Action) => void} choose
   */
  constructor(verb, art, choose) {
    this.#verb = verb;
    this.#art = art;
    this.#choose = choose;
    this.element = el("div", { role: "group", "aria-label": verb }, el("h3", null, verb));
  }

  /** @param {Offer[]} offers */
  update(offers) {
    for (const offer of offers) {
      const { button, name, price } = this.#rows.get(offer.key) ?? this.#add(offer);
      setText(name, offer.name);
      setText(price, offer.price);
      button.ariaLabel = `${this.#verb} ${offer.name} for ${offer.price}`;
    }
    for (const [key, { button }] of this.#rows) {
      // A button that is really disabled would lose the focus.
      button.ariaDisabled = String(!offers.some((offer) => offer.key === key));
    }
    this.element.hidden = this.#rows.size === 0;
  }

  /** @param {Offer} offer */
  #add({ key, item, action }) {
    const [name, price] = [el("bdi"), el("span", { class: "price" })];
    const button = el(
      "button",
      { type: "button", "aria-description": item.description },
      itemIcon(this.#art, item),
      el("span", null, name, item.description && el("small", { dir: "auto" }, item.description)),
      price,
    );
    button.addEventListener("click", () => button.ariaDisabled === "true" || this.#choose(action));
    this.#rows.set(key, { button, name, price });
    this.element.append(button);
    return { button, name, price };
  }
}
