import { el, focusStops } from "./dom.js";

/** A dialog may open by itself under a finger or a pointer that is still attacking. */
const STRAY_TAP_MS = 800;

/**
 * The dialogs of one player. Each blocks that player and nothing else: the browser's own modal
 * dialogs would block the whole page, another player on it included.
 */
export class Dialogs {
  /** @type {{ dialog: HTMLDialogElement, veil: HTMLElement, opener: Element | null }[]} */
  #stack = [];
  #frame;
  #game;

  /**
   * @param {import("./frame.js").Frame} frame
   * @param {HTMLElement} game What lies under the dialogs.
   */
  constructor(frame, game) {
    this.#frame = frame;
    this.#game = game;
  }

  get isOpen() {
    return this.#stack.length > 0;
  }

  /** Whether a dialog is open that a lone player's game should wait for. */
  get wantsPause() {
    return this.#stack.some(({ dialog }) => dialog.dataset.pauses === "true");
  }

  /**
   * Opens a dialog, which removes itself when closed. Escape closes it, and so does a tap beside
   * it. In its `dataset`, `key` may name another key that does, `pauses` asks the game to wait,
   * and `unasked` says that the player did not open it.
   * @param {string} title
   * @param {...(import("./dom.js").Child | import("./dom.js").Child[])} content
   */
  open(title, ...content) {
    const props = { "aria-label": title, open: true, tabIndex: -1 };
    const dialog = el("dialog", props, el("h2", null, title), ...content);
    const veil = el("div", { class: "veil" }, dialog);
    dialog.addEventListener("close", () => this.#settle());
    dialog.addEventListener("keydown", (event) => this.#onKey(event, dialog));
    let lastTapMs = performance.now();
    veil.addEventListener("mousedown", (event) => {
      if (event.target !== veil) return;
      // The browser would leave the keys with nobody.
      event.preventDefault();
      const isStray = dialog.dataset.unasked && performance.now() - lastTapMs < STRAY_TAP_MS;
      lastTapMs = performance.now();
      if (!isStray) dialog.close();
      this.#settle();
      this.focus();
    });
    this.#stack.push({ dialog, veil, opener: this.#frame.root.activeElement });
    this.#frame.element.append(veil);
    this.#settle();
    return dialog;
  }

  closeAll() {
    for (const { dialog } of this.#stack) dialog.close();
    this.#settle();
  }

  /** Gives the keys to the topmost dialog, or else to the game. */
  focus() {
    const dialog = this.#stack.at(-1)?.dialog;
    if (dialog?.contains(this.#frame.root.activeElement)) return;
    const first = dialog && focusStops(dialog)[0];
    (first ?? dialog ?? this.#game).focus({ preventScroll: true });
  }

  /** Removes what has closed, and leaves only the topmost layer in reach. */
  #settle() {
    const ownsFocus = this.#frame.ownsFocus;
    const closed = this.#stack.filter(({ dialog }) => !dialog.open);
    const wasOnTop = closed.some((layer) => layer === this.#stack.at(-1));
    this.#stack = this.#stack.filter(({ dialog }) => dialog.open);
    for (const { veil } of closed) veil.remove();
    this.#game.inert = this.isOpen;
    for (const layer of this.#stack) layer.veil.inert = layer !== this.#stack.at(-1);
    if (!ownsFocus) return;
    const opener = wasOnTop ? closed[0].opener : undefined;
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    if (this.isOpen || !this.#frame.root.activeElement) this.focus();
  }

  /**
   * @param {KeyboardEvent} event
   * @param {HTMLDialogElement} dialog
   */
  #onKey(event, dialog) {
    const isOwnKey = event.code === dialog.dataset.key && !event.ctrlKey && !event.metaKey;
    if (event.key === "Escape" || isOwnKey) {
      event.preventDefault();
      if (!event.repeat) dialog.close();
    } else if (event.key === "Tab") {
      const stops = focusStops(dialog);
      if (event.shiftKey) stops.reverse();
      if (stops.at(-1) !== event.target) return;
      event.preventDefault();
      stops[0].focus();
    } else return;
    this.#settle();
  }
}
