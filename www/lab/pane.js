import { attachControls } from "#player/controls/index.js";
import { openDialog } from "#player/dialog.js";
import { el, setText } from "#player/dom.js";
import { Stage } from "#player/draw/stage.js";
import { DialogueBox } from "#player/hud/dialogue.js";
import { Inventory } from "#player/hud/inventory.js";
import { Shop } from "#player/hud/shop.js";
import { button, countOf, showRole } from "./bench/widgets.js";
import { KnownMap } from "./known-map.js";
import { drawPositions, drawShot, Sheet } from "./overlays.js";
import { progressOf, roleOf, unlabelled } from "./words.js";

/**
 * @import { GameEvent, Session, View } from "torchpass"
 * @import { Seat } from "./bench/seat.js"
 *
 * @typedef {object} Surroundings
 * @property {import("./bench/index.js").Bench} bench
 * @property {import("./truth.js").Truth} truth
 * @property {import("./overlays.js").Overlays} overlays
 * @property {import("../main.js").App["art"]} art
 */

const TILES_ACROSS = 15;
const MAP_CHECK_INTERVAL_MS = 1000;
const REFUSAL_SHOWN_MS = 2500;

/** One connection's own view. Its bot plays, unless the pane has the focus. */
export class Pane {
  #seat;
  #session;
  #around;
  #stage;
  #map;
  #inventory;
  #dialogue;
  #shop;
  #canvas = el("canvas");
  #sheet = new Sheet();
  #badge = el("span");
  #driver = el("span", { class: "driver" }, "Bot");
  #progress = el("span", { class: "hint progress-line" });
  #veilText = el("span");
  #rejoin = button("Rejoin", () => this.#around.bench.rejoin(this.#seat), { class: "small" });
  #veil = el("div", { class: "veil" }, this.#veilText, this.#rejoin);
  #refusal = el("p", { class: "refusal", role: "status" });
  #footer = el("p", { class: "hint footer" });
  #screen = el("div", { class: "screen", tabIndex: 0, role: "application" });
  #mapCheckedAtMs = -Infinity;
  #refusedAtMs = 0;
  /** @type {(() => void) | undefined} */
  #detach;
  /**
   * The view that was drawn last.
   * @type {View | undefined}
   */
  view;

  /**
   * @param {Seat} seat
   * @param {Session} session
   * @param {Surroundings} around
   */
  constructor(seat, session, around) {
    this.#seat = seat;
    this.#session = session;
    this.#around = around;
    this.#stage = new Stage(this.#canvas, { art: around.art, tilesAcross: TILES_ACROSS });
    this.#map = new KnownMap(session);
    const bag = el("div");
    const player = {
      act: session.act.bind(session),
      art: () => around.art,
      dialogs: { open: openDialog },
    };
    this.#inventory = new Inventory(bag, player);
    this.#shop = new Shop(player);
    this.#screen.ariaLabel = `Play as ${seat.name}`;
    this.#screen.append(this.#canvas, this.#sheet.canvas, this.#driver, this.#refusal, bag);
    this.#dialogue = new DialogueBox(this.#screen, player);
    this.#listenForFocus();
    this.element = el(
      "section",
      { class: "card pane", "aria-label": seat.name },
      el("header", null, el("h2", null, seat.name), this.#progress, this.#badge),
      el("div", { class: "frame" }, this.#screen, this.#veil),
      this.#footer,
    );
  }

  get netId() {
    return this.#session.me;
  }

  get driven() {
    return this.#detach !== undefined;
  }

  /** @param {GameEvent} event */
  hear(event) {
    const { name, data } = event;
    this.#shop.event(event);
    if (this.#sheet.visible) this.#stage.event(name, data);
    if (name !== "refused" || !this.driven) return;
    setText(this.#refusal, data.text);
    this.#refusedAtMs = performance.now();
  }

  draw() {
    const view = (this.view = this.#session.view());
    this.#label(view);
    this.#dialogue.update(view);
    this.#shop.update(view);
    if (!this.#seat.present) return this.release();
    if (this.driven && view.me) setText(this.#footer, describePosition(view.me));
    else this.#checkMap(view);
    this.#inventory.update(view);
    if (!this.#sheet.visible) return;
    this.#stage.draw(unlabelled(view), this.#session, this.#around.bench.clock.now());
    this.#drawOverlays(view);
  }

  /** Gives the player back to its bot. */
  release() {
    if (!this.#detach) return;
    this.#detach();
    this.#detach = undefined;
    this.#session.act({ type: "move", dir: [0, 0] });
    this.#setBot(true);
  }

  #drive() {
    if (this.driven) return;
    this.#setBot(false);
    this.#detach = attachControls(this.#screen, this.#stage, this.#session, this.#dialogue);
  }

  /** @param {boolean} on */
  #setBot(on) {
    this.#session.act({ type: "autopilot", on });
    this.element.classList.toggle("driven", !on);
    setText(this.#driver, on ? "Bot" : "You");
  }

  #listenForFocus() {
    const screen = this.#screen;
    screen.addEventListener("focusin", () => this.#drive());
    screen.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !event.defaultPrevented)
        /** @type {HTMLElement} */ (event.target).blur();
    });
    screen.addEventListener("focusout", ({ relatedTarget }) => {
      // An item's menu is a dialog outside the pane, but using it is still playing.
      const menu = relatedTarget instanceof Element && relatedTarget.closest("dialog");
      if (menu) menu.addEventListener("close", () => screen.focus(), { once: true });
      else if (!screen.contains(/** @type {Node | null} */ (relatedTarget))) this.release();
    });
  }

  /** @param {View} view */
  #label(view) {
    const { bench } = this.#around;
    const { present, frozenUntilMs } = this.#seat;
    const frozenS = Math.ceil((frozenUntilMs - bench.clock.now()) / 1000);
    showRole(this.#badge, present ? roleOf(view) : "Crashed");
    setText(this.#progress, progressOf(view, this.#session.me));
    let notice = view.link === "playing" ? "" : view.statusLabel;
    if (frozenS > 0) notice = `Frozen for ${frozenS} s`;
    setText(this.#veilText, present ? notice : "Crashed");
    this.#veil.hidden = present && !notice;
    this.#rejoin.hidden = present;
    this.#rejoin.disabled = !present && bench.full;
    if (performance.now() - this.#refusedAtMs > REFUSAL_SHOWN_MS) setText(this.#refusal, "");
  }

  /** @param {View} view */
  #checkMap(view) {
    const { truth } = this.#around;
    if (!truth.live || !view.ready) return;
    if (performance.now() - this.#mapCheckedAtMs < MAP_CHECK_INTERVAL_MS) return;
    this.#mapCheckedAtMs = performance.now();
    this.#map.update();
    const level = truth.liveLevel(this.#map.level);
    if (!level) return setText(this.#footer, "Changing level");
    const { walls, doors, wrong } = this.#map.compare(level.rows, view.sight);
    const verdict = wrong === 0 ? "all right" : `${wrong} stale`;
    setText(this.#footer, `Knows ${countOf(walls, "wall")}, ${countOf(doors, "door")}: ${verdict}`);
  }

  /** @param {View} view */
  #drawOverlays({ me, match }) {
    const { overlays, truth } = this.#around;
    const pen = this.#sheet.begin();
    if (!me) return;
    const scale = this.#sheet.width / this.#canvas.width;
    /** @type {import("./overlays.js").Project} */
    const project = (x, y) => {
      const [left, top] = this.#stage.toCanvas(x, y);
      return [left * scale, top * scale];
    };
    if (overlays.positions) drawPositions(pen, project, me);
    if (!overlays.shots) return;
    const own = truth.recentShots(match?.level).filter((shot) => shot.netId === this.netId);
    for (const shot of own) drawShot(pen, project, shot, shot === own.at(-1));
  }
}

/** @param {import("torchpass").Me} me */
function describePosition({ x, y, trueX, trueY }) {
  const pair = (/** @type {number[]} */ ...values) =>
    values.map((value) => value.toFixed(1)).join(", ");
  return `Predicted ${pair(x, y)}; true ${pair(trueX, trueY)}`;
}
