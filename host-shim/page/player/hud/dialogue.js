import { el, focusedNear } from "../dom.js";
import { ignoreEarlierTouch, keyHints } from "./widgets.js";

/**
 * @typedef {NonNullable<import("torchpass").View["dialogue"]>} Dialogue
 * @typedef {{ button: HTMLButtonElement, option?: number }} Answer
 */

/** @type {Record<string, number>} */
const STEPS = { ArrowUp: -1, ArrowDown: 1 };
const NUMBERED_OPTIONS = 9;

/**
 * The conversation that the player is in. It is not modal: a trap or a boss may speak in the middle
 * of a fight, and walking away is a way to leave.
 */
export class DialogueBox {
  #line = el("p", { class: "line" });
  #list = el("div", { class: "answers" });
  /** It is always in the page, since a screen reader misses a live region that has just appeared. */
  #reading = el("p", { class: "visually-hidden", "aria-live": "polite", "aria-atomic": true });
  /** @type {Answer[]} Those that can be chosen. */
  #answers = [];
  #selected = 0;
  #shown = "";
  #box;
  #game;
  #player;

  /**
   * @param {HTMLElement} game It holds the box, and has the keys.
   * @param {{ act(action: import("torchpass").Action): void, isFighting?(): boolean }} player
   */
  constructor(game, player) {
    this.#game = game;
    this.#player = player;
    const leave = el("button", { type: "button", class: "leave", onclick: () => this.leave() }, [
      ...keyHints("Esc", "B"),
      "Leave",
    ]);
    const props = { class: "dialogue covers", role: "dialog", "aria-label": "Conversation" };
    const body = el("div", { class: "said" }, this.#line, this.#list);
    this.#box = el("section", { ...props, hidden: true }, body, leave);
    ignoreEarlierTouch(this.#box);
    game.append(this.#box, this.#reading);
    // It comes before the game's own keys, which leave alone those that it takes.
    game.addEventListener("keydown", (event) => this.#onKey(event), { capture: true });
  }

  get isOpen() {
    return !this.#box.hidden;
  }

  get hasFocus() {
    return this.#box.contains(focusedNear(this.#game));
  }

  /** @param {import("torchpass").View} view */
  update({ dialogue, autopilot }) {
    const shown = (!autopilot && JSON.stringify(dialogue)) || "";
    if (shown === this.#shown) return;
    this.#shown = shown;
    const isGameFocused = focusedNear(this.#game) === this.#game;
    // Space would stop attacking, and answer what has not been read.
    const takesFocus = this.hasFocus || (isGameFocused && !this.#player.isFighting?.());
    if (this.hasFocus) this.#game.focus({ preventScroll: true });
    this.#box.hidden = !shown;
    this.#reading.textContent = dialogue && shown ? readingOf(dialogue) : "";
    if (!dialogue || !shown) return;
    this.#show(dialogue);
    if (takesFocus) this.#answers[0].button.focus({ preventScroll: true });
  }

  /** Gives the selected answer. */
  confirm() {
    this.#answers[this.#selected].button.click();
  }

  /** @param {number} by */
  step(by) {
    const { button } = /** @type {Answer} */ (
      this.#answers.at((this.#selected + by) % this.#answers.length)
    );
    button.focus();
  }

  leave() {
    this.#player.act({ type: "endTalk" });
  }

  /** @param {Dialogue} dialogue */
  #show({ speaker, text, options = [] }) {
    this.#line.hidden = !speaker && !text;
    this.#line.replaceChildren(
      el("bdi", { class: "speaker" }, speaker),
      el("span", { dir: "auto" }, text),
    );
    /** @type {Answer[]} */
    const all = options.map(({ text, available }, option) => {
      const hints = option < NUMBERED_OPTIONS ? keyHints(String(option + 1)) : [];
      const button = this.#button([...hints, el("bdi", null, text)], option);
      button.disabled = !available;
      return { button, option };
    });
    if (!options.some(({ available }) => available)) {
      all.push({ button: this.#button([...keyHints("E", "A"), "Continue"]) });
    }
    this.#answers = all.filter(({ button }) => !button.disabled);
    this.#list.replaceChildren(...all.map(({ button }) => button));
    this.#line.parentElement?.scrollTo(0, 0);
    this.#select(this.#answers[0].button);
  }

  /**
   * @param {import("../dom.js").Child[]} label
   * @param {number} [option]
   */
  #button(label, option) {
    const button = el("button", { type: "button" }, label);
    button.addEventListener("click", () => this.#player.act({ type: "choose", option }));
    button.addEventListener("focus", () => this.#select(button));
    return button;
  }

  /** @param {HTMLButtonElement} chosen */
  #select(chosen) {
    this.#selected = this.#answers.findIndex(({ button }) => button === chosen);
    for (const { button } of this.#answers) button.classList.toggle("selected", button === chosen);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const target = /** @type {Element} */ (event.target);
    const isBrowsers = event.ctrlKey || event.metaKey || event.altKey;
    if (!this.isOpen || isBrowsers || target.closest("input")) return;
    const act = this.#actionFor(event, target);
    // A key that is held must not answer questions that have not been read.
    const isHeld = event.repeat && (act || (event.code === "Space" && this.hasFocus));
    if (act || isHeld) event.preventDefault();
    if (!isHeld) act?.();
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Element} target
   * @returns {(() => void) | undefined}
   */
  #actionFor({ code, key }, target) {
    if (key === "Escape") return () => this.leave();
    if (key === "Enter" && target instanceof HTMLButtonElement) return () => target.click();
    if (key === "Enter" || code === "KeyE") return () => this.confirm();
    if (this.#answers[0].option === undefined) return undefined;
    if (code in STEPS) return () => this.step(STEPS[code]);
    const digit = /^(?:Digit|Numpad)([1-9])$/.exec(code);
    if (!digit) return undefined;
    return () =>
      this.#answers.find(({ option }) => option === Number(digit[1]) - 1)?.button.click();
  }
}

/** @param {Dialogue} dialogue */
function readingOf({ speaker, text, options = [] }) {
  const offers = options.map(
    ({ text, available }, index) => `${index + 1}: ${text}${available ? "" : " (unavailable)"}`,
  );
  return [speaker ? `${speaker}: ${text}` : text, ...offers].join("\n");
}
