import { el } from "../dom.js";

const MAX_LINES = 50;
/** The owner's own limit; it is set here only so that nothing typed is cut off unseen. */
const MAX_LENGTH = 200;
const FRESH_MS = 12_000;

/** The last few things said, and a line to type in. While it is open, all the lines show. */
export class Chat {
  #log = el("div", { class: "log", role: "log", "aria-label": "Chat" });
  #input = el("input", { "aria-label": "Message", maxLength: MAX_LENGTH, enterKeyHint: "send" });
  #scope = el("button", { type: "button", title: "Who hears it" }, "To party");
  #form = el("form", { class: "field covers", hidden: true }, this.#input, this.#scope);
  #nearby = false;
  element = el("section", { class: "chat" }, this.#log, this.#form);

  /**
   * @param {import("./index.js").Player} player
   * @param {() => void} focusGame
   */
  constructor({ act }, focusGame) {
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      const text = this.#input.value.trim();
      if (text) act({ type: "chat", text, scope: this.#nearby ? "nearby" : "party" });
      this.#input.value = "";
      focusGame();
    });
    this.#form.addEventListener("keydown", (event) => {
      event.stopPropagation();
      if (event.key === "Escape" && !event.isComposing) focusGame();
    });
    this.#form.addEventListener("focusout", ({ relatedTarget }) => {
      if (!this.#form.contains(/** @type {Node | null} */ (relatedTarget))) this.#show(false);
    });
    this.#scope.addEventListener("mousedown", (event) => event.preventDefault());
    this.#scope.addEventListener("click", () => {
      this.#nearby = !this.#nearby;
      this.#scope.textContent = this.#nearby ? "To nearby" : "To party";
      this.#input.focus();
    });
  }

  open() {
    this.#show(true);
    this.#input.focus();
  }

  /** @param {boolean} open */
  #show(open) {
    this.#form.hidden = !open;
    this.element.classList.toggle("open", open);
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  /** @param {{ name: string, text: string, scope: string }} message */
  add({ name, text, scope }) {
    const speaker = el("b", null, el("bdi", null, name), scope === "nearby" && " (nearby)", ": ");
    const line = el("p", null, speaker, el("bdi", null, text));
    this.#log.append(line);
    if (this.#log.childElementCount > MAX_LINES) this.#log.firstElementChild?.remove();
    this.#log.scrollTop = this.#log.scrollHeight;
    setTimeout(() => line.classList.add("old"), FRESH_MS);
  }
}
