import { el, setText } from "#player/dom.js";
import { CHAT_LIMIT, limitText, setBoxText } from "#player/text-limit.js";
import { button, showRole } from "../lab/bench/widgets.js";
import { Labels } from "./labels.js";

/**
 * @import { Action, GameEvent } from "torchpass"
 * @import { Bench } from "../lab/bench/index.js"
 * @import { Seat } from "../lab/bench/seat.js"
 */

const MAX_CHAT_LINES = 40;

/** One player of the party game: its two labels, its two buttons and its chat. */
export class PlayerCard {
  #bench;
  #seat;
  #labels = new Labels();
  #badge = el("span");
  #netId = el("span", { class: "hint" });
  #lines = el("ol", { class: "chat-lines", role: "log", "aria-label": "Chat" });
  #say = el("input", {
    placeholder: "Say something",
    "aria-label": "Message",
    enterKeyHint: "send",
  });
  #controls = el("fieldset");
  #lastSaid = "";
  /** @type {{ session: unknown, level: number, xp: number } | undefined} As it was last shown. */
  #character;
  #promote;
  #rejoin;

  /**
   * @param {Bench} bench
   * @param {Seat} seat
   */
  constructor(bench, seat) {
    this.#bench = bench;
    this.#seat = seat;
    this.#promote = button("Make owner", () => bench.handOver(seat), { class: "small" });
    this.#rejoin = button("Rejoin", () => bench.rejoin(seat), { class: "small" });
    const remove = button("Remove", () => bench.remove(seat), { class: "small" });
    this.#controls.append(
      el(
        "div",
        { class: "clicks" },
        button("Attack", () => this.#act({ type: "attack" }), { class: "primary" }),
        button("Rest", () => this.#act({ type: "rest" })),
      ),
      this.#lines,
      this.#chatForm(),
    );
    this.element = el(
      "section",
      { class: "card player", "aria-label": seat.name },
      el("header", null, el("h2", null, seat.name), this.#netId, this.#badge),
      this.#labels.element,
      this.#controls,
      el("footer", null, this.#promote, this.#rejoin, remove),
    );
    this.update();
  }

  update() {
    const { present, netId } = this.#seat;
    const view = this.#seat.view();
    if (!view) return;
    this.#labels.update(view, netId);
    this.#noteCharacter(view);
    const role = view.role === "owner" ? "Owner" : view.ready ? "Guest" : "Waiting";
    showRole(this.#badge, present ? role : "Crashed");
    setText(this.#netId, `#${netId}`);
    this.#controls.disabled = !present;
    this.#promote.hidden = !present || this.#seat === this.#bench.owner;
    this.#rejoin.hidden = present;
    this.#rejoin.disabled = this.#bench.full;
  }

  /** @param {GameEvent} event */
  hear({ name, data }) {
    if (name === "chat")
      this.#addLine(el("bdi", null, data.name), " ", el("span", null, data.text));
    else if (name === "refused" || name === "warning") this.#addLine(el("em", null, data.text));
    if (name === "warning" && data.code === "notRestored") this.#character = undefined;
    if (name === "refused" && data.action === "chat" && !this.#say.value) {
      setBoxText(this.#say, this.#lastSaid);
    }
  }

  /**
   * An owner knows only the characters that it has seen, so one that returns may get a new one.
   * @param {import("torchpass").View} view
   */
  #noteCharacter({ ready, party }) {
    const { session, netId } = this.#seat;
    const row = party.find((member) => member.netId === netId);
    if (!ready || !row) return;
    const before = this.#character;
    this.#character = { session, level: row.level, xp: row.xp };
    if (!before || before.session === session) return;
    if (row.level > before.level || (row.level === before.level && row.xp >= before.xp)) return;
    const lost = `level ${before.level} with ${before.xp} xp`;
    this.#addLine(
      el("em", null, `This owner could not restore your character, which was ${lost}.`),
    );
  }

  /** @param {...(Node | string)} content */
  #addLine(...content) {
    // The list is laid out bottom up, which keeps the newest line in view without measuring.
    this.#lines.prepend(el("li", null, content));
    if (this.#lines.children.length > MAX_CHAT_LINES) this.#lines.lastChild?.remove();
  }

  #chatForm() {
    const form = el(
      "form",
      null,
      this.#say,
      limitText(this.#say, CHAT_LIMIT),
      el("button", null, "Send"),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const text = (this.#lastSaid = this.#say.value.trim());
      setBoxText(this.#say, "");
      if (text) this.#act({ type: "chat", text });
    });
    return form;
  }

  /** @param {Action} action */
  #act(action) {
    this.#seat.session?.act(action);
    this.update();
  }
}
