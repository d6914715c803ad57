import { el, setText } from "../dom.js";
import { heroIcon } from "../draw/icons.js";

/**
 * A button over the picture. A pointer does not move the focus to it, so Space still attacks.
 * @param {import("../dom.js").Child | import("../dom.js").Child[]} label
 * @param {() => unknown} onclick
 * @param {Record<string, unknown>} [props]
 */
export function hudButton(label, onclick, props) {
  const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
  return el("button", { type: "button", onclick, onmousedown, ...props }, label);
}

/**
 * One that acts as a finger lands, and not as it lifts.
 * @param {import("../dom.js").Child[]} label
 * @param {() => unknown} act
 * @param {Record<string, unknown>} [props]
 */
export function instantButton(label, act, props) {
  const onclick = (/** @type {PointerEvent} */ event) => event.pointerType || event.detail || act();
  const onpointerdown = () => button.disabled || act();
  const button = hudButton(label, act, { ...props, onclick, onpointerdown, "data-instant": "" });
  return button;
}

/**
 * A panel may open under a finger that is still on the button that asked for it. Lifting that
 * finger must choose nothing.
 * @param {HTMLElement} panel
 */
export function ignoreEarlierTouch(panel) {
  let isPressed = false;
  panel.addEventListener("pointerdown", () => (isPressed = true));
  /** @param {PointerEvent} event */
  function onClick(event) {
    if (event.pointerType === "touch" && !isPressed) event.stopPropagation();
    isPressed = false;
  }
  panel.addEventListener("click", onClick, { capture: true });
}

/**
 * The key for the device in use.
 * @param {string} key
 * @param {string} [padButton]
 */
export function keyHints(key, padButton) {
  /** @type {(device: string, text?: string) => import("../dom.js").Child} */
  const hint = (device, text) => text && el("kbd", { class: device, "aria-hidden": true }, text);
  return [hint("on-keyboard", key), hint("on-gamepad", padButton)];
}

/**
 * A member's picture, which follows its class.
 * @param {import("./index.js").Player["art"]} art
 */
export function portrait(art) {
  const element = el("span", { class: "portrait" });
  /** @type {string | undefined} */
  let shownClass;
  /**
   * @param {import("torchpass").PartyMember} member
   * @param {import("torchpass").View["classes"]} classes
   */
  function update({ netId, class: heroClass }, classes) {
    if (element.firstChild && heroClass === shownClass) return;
    shownClass = heroClass;
    element.replaceChildren(heroIcon(art(), { netId, heroClass }, classes));
    element.classList.toggle("of-class", heroClass !== undefined);
  }
  return { element, update };
}

/** A bar whose figure is also written, so that neither length nor colour has to be judged. */
export class Bar {
  #fill = el("i");
  #trail = el("i", { class: "trail" });
  #text = el("span");

  /**
   * @param {string} label
   * @param {string} look A class.
   */
  constructor(label, look) {
    const props = { class: `bar ${look}`, role: "meter", "aria-label": label };
    this.element = el("span", props, this.#trail, this.#fill, this.#text);
  }

  /**
   * @param {number} value
   * @param {number} most
   */
  set(value, most, text = `${value} / ${most}`) {
    const share = most > 0 ? Math.min(1, value / most) : 0;
    this.#fill.style.scale = this.#trail.style.scale = `${share} 1`;
    this.element.classList.toggle("low", share <= 0.3);
    this.element.ariaValueMax = String(most);
    this.element.ariaValueNow = String(value);
    setText(this.#text, text);
  }
}
