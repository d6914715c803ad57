import { css, fontBase64 } from "../../../dist/player/styles.js";
import { el } from "./dom.js";

/**
 * What all the players of a page share, for as long as there is one.
 * @type {{ sheet: CSSStyleSheet, font: FontFace, users: number } | undefined}
 */
let shared;

function borrowStyles() {
  if (!shared) {
    const bytes = Uint8Array.from(atob(fontBase64), (character) => character.charCodeAt(0));
    shared = { sheet: new CSSStyleSheet(), font: new FontFace("Jersey 10", bytes), users: 0 };
    shared.sheet.replaceSync(css);
    // Browsers take no font from a shadow root's styles.
    document.fonts.add(shared.font);
  }
  shared.users++;
  return shared.sheet;
}

function returnStyles() {
  if (!shared || --shared.users > 0) return;
  document.fonts.delete(shared.font);
  shared = undefined;
}

/** One player's place in somebody's page. It keeps styles and focus from crossing either way. */
export class Frame {
  element = el("div", { class: "torchpass" });
  #host = el("div");
  root = this.#host.attachShadow({ mode: "open" });
  #wasUsedLast = false;
  #autofocus;

  /**
   * @param {Element | ShadowRoot} parent
   * @param {{ autofocus: boolean, signal: AbortSignal }} options The signal removes the frame.
   */
  constructor(parent, { autofocus, signal }) {
    this.#autofocus = autofocus;
    this.root.adoptedStyleSheets = [borrowStyles()];
    this.root.append(this.element);
    parent.append(this.#host);
    /** @param {Event} event */
    const noteUse = (event) => (this.#wasUsedLast = event.composedPath().includes(this.#host));
    document.addEventListener("focusin", noteUse, { capture: true, signal });
    document.addEventListener("pointerdown", noteUse, { capture: true, signal });
    signal.addEventListener("abort", () => {
      this.#host.remove();
      returnStyles();
    });
  }

  /** Whether the focus fell to nothing, as when its button went, and should come back here. */
  get hasLostFocus() {
    const isIdle = document.activeElement === document.body && document.hasFocus();
    return isIdle && (this.#wasUsedLast || this.#autofocus);
  }

  /** Whether the player may move the focus, without taking it from something else in the page. */
  get ownsFocus() {
    return this.root.activeElement !== null || this.hasLostFocus;
  }
}
