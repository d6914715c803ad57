import { el, setText } from "#player/dom.js";
import { Stage } from "#player/draw/stage.js";
import { formatTime, showRole } from "../lab/bench/widgets.js";
import { progressOf, roleOf, unlabelled } from "../lab/words.js";
import { Labels } from "../party/labels.js";

/** @import { Replay, View } from "torchpass" */

const TILES_ACROSS = 17;
const CHAT_LINES = 4;

/** What one recorded player saw: the dungeon, or the party game's labels. */
export class ReplayPane {
  #replay;
  #player;
  #stage;
  #tiles;
  #labels = new Labels();
  #badge = el("span");
  #canvas = el("canvas");
  #notice = el("p", { class: "veil" });
  #chat = el("ol", { class: "replay-chat", role: "log", "aria-label": "Chat" });
  #shownChat = "";
  #progress = el("span", { class: "hint progress-line" });
  /** Running up to a fault again on every frame would hold the page. */
  #faultAtMs = Infinity;

  /**
   * @param {Replay} replay
   * @param {Replay["players"][number]} player
   * @param {import("../main.js").App["art"]} art
   */
  constructor(replay, player, art) {
    this.#replay = replay;
    this.#player = player;
    this.#stage = new Stage(this.#canvas, { art, tilesAcross: TILES_ACROSS });
    this.#tiles = {
      me: player.netId,
      tiles: (/** @type {number} */ since) => replay.tiles(player.id, since),
    };
    this.#labels.element.hidden = true;
    this.element = el(
      "section",
      { class: "card pane", "aria-label": player.name },
      el("header", null, el("h2", null, player.name), this.#progress, this.#badge),
      el("div", { class: "screen" }, this.#canvas, this.#labels.element, this.#notice),
      this.#chat,
    );
  }

  draw() {
    const { positionMs } = this.#replay;
    if (positionMs >= this.#faultAtMs) return this.#showAbsence("Stopped", "Cannot be replayed");
    const earlierFaultMs = this.#faultAtMs;
    this.#faultAtMs = positionMs;
    const view = this.#replay.view(this.#player.id);
    const { fromMs, toMs } = this.#player;
    if (view) this.#show(view, positionMs);
    else if (positionMs < fromMs) this.#showAbsence("Not yet", `Joins at ${formatTime(fromMs)}`);
    else this.#showAbsence("Gone", `Left at ${formatTime(toMs)}`);
    this.#showChat(this.#replay.chat(this.#player.id).slice(-CHAT_LINES));
    this.#faultAtMs = earlierFaultMs;
  }

  /** @param {ReturnType<Replay["chat"]>} lines */
  #showChat(lines) {
    if (JSON.stringify(lines) === this.#shownChat) return;
    this.#shownChat = JSON.stringify(lines);
    this.#chat.replaceChildren(
      ...lines.map(({ name, text }) =>
        el("li", null, el("bdi", null, name), " ", el("bdi", null, text)),
      ),
    );
  }

  /**
   * @param {View} view
   * @param {number} positionMs
   */
  #show(view, positionMs) {
    const isParty = view.ready && !view.me;
    showRole(this.#badge, roleOf(view));
    setText(this.#progress, progressOf(view, this.#player.netId));
    setText(this.#notice, view.statusLabel);
    this.#notice.hidden = view.link === "playing";
    this.#labels.element.hidden = !isParty;
    this.#canvas.hidden = !view.me;
    if (isParty) this.#labels.update(view, this.#player.netId);
    else if (view.me) this.#stage.draw(unlabelled(view), this.#tiles, positionMs);
  }

  /**
   * @param {string} role
   * @param {string} text
   */
  #showAbsence(role, text) {
    showRole(this.#badge, role);
    setText(this.#progress, "");
    setText(this.#notice, text);
    this.#notice.hidden = false;
    this.#canvas.hidden = this.#labels.element.hidden = true;
  }
}
