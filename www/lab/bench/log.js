import { el, setText } from "#player/dom.js";
import { button, formatTime, section } from "./widgets.js";

/**
 * @import { TappedMessage } from "torchpass"
 * @import { Bench } from "./index.js"
 * @typedef {TappedMessage & { atMs: number }} Sent
 * @typedef {{ type: string }} Decoded
 */

const MAX_ROWS = 60;
/** A second of a full room's traffic, which is several times what one refresh finds. */
const MAX_UNREAD = 4000;
/** A filter that matches nothing must not decode a full room's every packet in one go. */
const SEARCH_BUDGET_MS = 6;
const MAX_SUMMARY_CHARS = 160;

/** The room's latest messages, decoded, newest first. */
export class MessageLog {
  #bench;
  #decode;
  /** @type {Sent[]} */
  #unread = [];
  #paused = false;
  #rows = el("ol", { class: "log-rows", tabIndex: 0, "aria-label": "Latest messages" });
  #empty = el("p", { class: "hint" }, "No messages yet.");
  #pause = button("Pause", () => this.#setPaused(!this.#paused), { class: "small" });
  #filter = el("input", {
    type: "search",
    placeholder: "Player or type",
    "aria-label": "Filter messages",
    oninput: () => this.#refilter(),
  });

  /**
   * @param {Bench} bench
   * @param {(bytes: Uint8Array) => Decoded} decode
   */
  constructor(bench, decode) {
    this.#bench = bench;
    this.#decode = decode;
    this.element = section(
      "Messages",
      "messages",
      [this.#filter, this.#pause],
      this.#empty,
      this.#rows,
    );
    bench.room.tap((message) => {
      if (this.#paused) return;
      if (this.#unread.length === MAX_UNREAD) this.#unread.splice(0, MAX_UNREAD / 2);
      this.#unread.push({ ...message, atMs: bench.clock.now() });
    });
  }

  update() {
    const words = this.#words();
    const endMs = performance.now() + SEARCH_BUDGET_MS;
    const rows = [];
    for (const sent of this.#unread.splice(0).reverse()) {
      const decoded = this.#decode(sent.bytes);
      const route = `${this.#bench.nameOf(sent.from)} → ${this.#bench.nameOf(sent.to)}`;
      const terms = `${route} ${decoded.type} ${sent.dropped ? "lost" : ""}`.toLowerCase();
      if (words.every((word) => terms.includes(word))) {
        rows.push(this.#row(sent, route, decoded, terms));
      }
      if (rows.length === MAX_ROWS || (words.length > 0 && performance.now() > endMs)) break;
    }
    this.#rows.prepend(...rows);
    while (this.#rows.children.length > MAX_ROWS) this.#rows.lastChild?.remove();
    this.#empty.hidden = this.#rows.children.length > 0;
  }

  #words() {
    return this.#filter.value.toLowerCase().split(/\s+/).filter(Boolean);
  }

  #refilter() {
    const words = this.#words();
    for (const row of this.#rows.querySelectorAll("li")) {
      if (!words.every((word) => row.dataset.terms?.includes(word))) row.remove();
    }
    setText(this.#empty, words.length > 0 ? "No message matches yet." : "No messages yet.");
  }

  /** @param {boolean} paused */
  #setPaused(paused) {
    this.#paused = paused;
    this.#unread = [];
    setText(this.#pause, paused ? "Resume" : "Pause");
  }

  /**
   * @param {Sent} sent
   * @param {string} route
   * @param {Decoded} decoded
   * @param {string} terms
   */
  #row(sent, route, { type, ...fields }, terms) {
    const summary = el(
      "summary",
      null,
      el("time", null, formatTime(sent.atMs)),
      el("span", { class: "route" }, route),
      el("b", null, type),
      el("span", { class: "size" }, `${sent.bytes.length} B`),
      el("span", { class: "fields" }, sent.dropped && el("em", null, "lost "), summarise(fields)),
    );
    const details = el("details", null, summary);
    // An open row would be pushed away at once, so reading one stops the log.
    summary.addEventListener("click", () => {
      if (details.open) return;
      this.#setPaused(true);
      details.replaceChildren(summary, el("pre", null, describe(sent, fields)));
      summary.focus();
    });
    return el("li", { dataset: { terms } }, details);
  }
}

/** @param {object} fields */
function summarise(fields) {
  const pairs = Object.entries(fields).map(([name, value]) => `${name} ${JSON.stringify(value)}`);
  return pairs.join(", ").replaceAll('"', "").slice(0, MAX_SUMMARY_CHARS);
}

/**
 * @param {Sent} sent
 * @param {object} fields
 */
function describe({ bytes, reliable }, fields) {
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(" ");
  return `${JSON.stringify(fields, null, 2)}\n${reliable ? "Reliable" : "Unreliable"}: ${hex}`;
}
