import { el, setText } from "#player/dom.js";
import { button, countOf, section } from "./bench/widgets.js";
import { LevelChoice } from "./level-choice.js";
import { drawLabel, drawShot, INK, Sheet, verdictOf } from "./overlays.js";
import { drawSight, drawThing, Terrain } from "./world-marks.js";

/**
 * @import { Bench } from "./bench/index.js"
 * @import { Overlays, Project } from "./overlays.js"
 * @import { LiveLevel, State, Truth } from "./truth.js"
 */

const CLOSE_UP_TILES = 30;
const MARGIN_PX = 6;
/** Labels nearer than this to an earlier one are left out, so that a crowd stays readable. */
const LABEL_ROOM_PX = { x: 38, y: 12 };

/** Everything that the owner holds, with what the watched players can see of it lit. */
export class WorldView {
  #bench;
  #truth;
  #overlays;
  #panes;
  #sheet = new Sheet();
  #terrain = new Terrain();
  #veil = el("div", { class: "veil" });
  #facts = el("p", { class: "hint facts" });
  #lastShot = el("span", { class: "hint last-shot" });
  #levels = new LevelChoice();
  #closeUp = false;
  #drawn = "";

  /**
   * @param {Bench} bench
   * @param {Truth} truth
   * @param {Overlays} overlays
   * @param {import("./panes.js").Panes} panes
   */
  constructor(bench, truth, overlays, panes) {
    this.#bench = bench;
    this.#truth = truth;
    this.#overlays = overlays;
    this.#panes = panes;
    const toggleZoom = () => (zoom.ariaPressed = String((this.#closeUp = !this.#closeUp)));
    /** @type {HTMLButtonElement} */
    const zoom = button("Close-up", toggleZoom, { class: "small", "aria-pressed": "false" });
    Object.assign(this.#sheet.canvas, { role: "img", ariaLabel: "Map of the whole level" });
    this.element = section(
      "The owner's world",
      "world",
      [this.#levels.element, zoom],
      el("div", { class: "screen" }, this.#sheet.canvas, this.#veil),
      this.#facts,
      el(
        "p",
        { class: "hint legend" },
        ["player", "monster", "npc or prop", "item", "door", "exit", "in sight"].map(key),
      ),
      el(
        "div",
        { class: "switches" },
        this.#switch("positions", key("Predicted"), " and ", key("true"), " position"),
        this.#switch("shots", "Shots"),
        this.#lastShot,
      ),
    );
  }

  draw() {
    const { state, live } = this.#truth;
    const { width, height, visible } = this.#sheet;
    this.#veil.hidden = live;
    setText(
      this.#veil,
      this.#bench.owner ? `${this.#bench.owner.name} is taking over` : "No owner",
    );
    const wanted = [
      state?.term,
      state?.tick,
      width,
      height,
      visible,
      this.#closeUp,
      this.#overlays.shots,
      this.#levels.element.value,
    ].join();
    if (!state || wanted === this.#drawn) return;
    this.#drawn = wanted;
    this.#levels.list(state);
    const driven = this.#panes.all.find((pane) => pane.driven);
    const level = this.#levels.shown(state, driven?.view?.match?.level);
    this.#describe(state, level);
    if (visible) this.#paint(level);
  }

  /**
   * @param {keyof Overlays} name
   * @param {...(Node | string)} label
   */
  #switch(name, ...label) {
    const box = el("input", { type: "checkbox", checked: this.#overlays[name] });
    box.addEventListener("change", () => (this.#overlays[name] = box.checked));
    return el("label", null, box, el("span", null, label));
  }

  /**
   * @param {State} state
   * @param {LiveLevel} level
   */
  #describe({ tick, confirmedTick, levels }, { levelName, entities, shots }) {
    const monsters = countOf(entities.filter(({ type }) => type === "monster").length, "monster");
    const where = levels ? ` in ${levelName}` : "";
    setText(this.#facts, `Tick ${tick}, confirmed to ${confirmedTick}. ${monsters}${where}.`);
    const driven = this.#panes.all.find((pane) => pane.driven);
    const shot = shots.findLast(({ netId }) => !driven || netId === driven.netId);
    if (shot) setText(this.#lastShot, `${this.#bench.nameOf(shot.netId)}: ${verdictOf(shot)}`);
    this.#lastShot.hidden = !this.#overlays.shots;
  }

  /** @param {LiveLevel} state */
  #paint(state) {
    const pen = this.#sheet.begin();
    const { project, tilePx } = this.#camera(state);
    this.#terrain.draw(pen, project, tilePx, state);
    drawSight(
      pen,
      project,
      tilePx,
      this.#panesOn(state).flatMap(({ view }) => (view?.ready && view.sight) || []),
    );
    const players = state.entities.filter(({ type }) => type === "player");
    const others = state.entities.filter(({ type }) => type !== "player");
    for (const thing of [...others, ...players]) drawThing(pen, project, tilePx, thing);

    const hasRoom = labelRoom();
    const { owner } = this.#bench;
    for (const seat of new Set([owner, ...this.#panes.seats])) {
      const player = players.find(({ netId }) => netId === seat?.netId);
      if (!seat || !player) continue;
      const [x, y] = project(player.x, player.y - 0.5);
      if (hasRoom(x, y - 5))
        drawLabel(pen, seat.name, x, y - 5, seat === owner ? INK.accent : INK.text);
    }
    if (!this.#overlays.shots) return;
    for (const shot of this.#truth.recentShots(state.level).reverse()) {
      const [x, y] = project(shot.to[0], shot.to[1]);
      drawShot(pen, project, shot, hasRoom(x, y + 18));
    }
  }

  /** @param {LiveLevel} state */
  #panesOn({ level }) {
    return this.#panes.all.filter(({ view }) => view?.match?.level === level);
  }

  /**
   * The whole level, or a close-up on the driven player or else the owner.
   * @param {LiveLevel} state
   */
  #camera(state) {
    const { width, height } = this.#sheet;
    const fitPx = Math.min(
      (width - 2 * MARGIN_PX) / state.width,
      (height - 2 * MARGIN_PX) / state.height,
    );
    const followed =
      this.#panesOn(state).find((pane) => pane.driven)?.view?.me ??
      state.entities.find(({ netId }) => netId === this.#bench.room.owner);
    const centre = (this.#closeUp && followed) || { x: state.width / 2, y: state.height / 2 };
    const tilePx = this.#closeUp ? Math.max(1.5 * fitPx, width / CLOSE_UP_TILES) : fitPx;
    /** @type {Project} */
    const project = (x, y) => [
      width / 2 + (x - centre.x) * tilePx,
      height / 2 + (y - centre.y) * tilePx,
    ];
    return { project, tilePx };
  }
}

/**
 * A word with its mark before it.
 * @param {string} word
 */
function key(word) {
  return el("span", { class: "key", dataset: { mark: word.toLowerCase() } }, word);
}

/** Returns what claims a place for a label, if it is free. */
function labelRoom() {
  /** @type {[number, number][]} */
  const taken = [];
  return (/** @type {number} */ x, /** @type {number} */ y) => {
    const crowded = taken.some(
      ([otherX, otherY]) =>
        Math.abs(x - otherX) < LABEL_ROOM_PX.x && Math.abs(y - otherY) < LABEL_ROOM_PX.y,
    );
    if (!crowded) taken.push([x, y]);
    return !crowded;
  };
}
