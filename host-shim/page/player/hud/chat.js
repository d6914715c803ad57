import { el } from "../dom.js";
import { CHAT_LIMIT, limitText, setBoxText } from "../text-limit.js";

const MAX_LINES = 50;
const FRESH_MS = 12_000;

/** The last few things said, and a line to type in. While it is open, all the lines show. */
export class Chat {
  #log = el("div", { class: "log", role: "log", "aria-label": "Chat" });
  #input = el("input", { "aria-label": "Message", enterKeyHint: "send" });
  #scope = el("button", { type: "button", title: "Who hears it" }, "To party");
  #counter = limitText(this.#input, CHAT_LIMIT);
  #form = el(
    "form",
    { class: "field covers", hidden: true },
    this.#input,
    this.#counter,
    this.#scope,
  );
  #lastSent = "";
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
      this.#lastSent = text;
      setBoxText(this.#input, "");
      if (text) act({ type: "chat", text, scope: this.#nearby ? "nearby" : "party" });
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

  /** Puts a line that was refused back in the box. */
  giveBack() {
    if (!this.#input.value) setBoxText(this.#input, this.#lastSent);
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
