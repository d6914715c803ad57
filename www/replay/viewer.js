import { el, messageOf, setText } from "#player/dom.js";
import { everyFrame, Turns } from "../lab/bench/pacer.js";
import * as widgets from "../lab/bench/widgets.js";
import { download } from "./latest.js";
import { ReplayPane } from "./pane.js";

/**
 * @import { Replay } from "torchpass"
 * @import { RecordingFile } from "./latest.js"
 * @typedef {Replay["players"][number]} Player
 */

const { button, countOf, formatBytes, formatTime, partsFor, picker, setChildren } = widgets;

const MAX_PANES = 6;
const DRAW_BUDGET_MS = 8;
const SCRUB_STEP_MS = 50;
/** A frame after a stall, or after the tab was hidden, must not skip part of the recording. */
const MAX_FRAME_MS = 250;
/** @type {[string, number][]} */
const SPEEDS = [
  ["¼ speed", 0.25],
  ["Normal speed", 1],
  ["4× speed", 4],
];

/** A recording's players side by side, over a scrub bar. */
export class Viewer {
  #replay;
  #art;
  #failed;
  /** @type {Map<Player, ReplayPane>} */
  #panes = new Map();
  #turns = new Turns();
  #grid = el("div", { class: "replay-panes" });
  #time = el("output", { class: "replay-time", "aria-live": "off" });
  #play = button("Pause", () => this.#setPlaying(!this.#playing), { class: "primary play-pause" });
  #scrub = el("input", { type: "range", "aria-label": "Position", step: SCRUB_STEP_MS });
  #playing = true;
  #speed = 1;
  #firstShown = 0;
  /** @type {number | undefined} */
  #drawnAtMs;
  close = everyFrame((nowMs) => this.#frame(nowMs));

  /**
   * @param {Replay} replay
   * @param {RecordingFile} file
   * @param {{ art: import("../main.js").App["art"], pick(): void, failed(text: string): void }} page
   */
  constructor(replay, file, { art, pick, failed }) {
    this.#replay = replay;
    this.#art = art;
    this.#failed = failed;
    // Rounded up to a step, or the bar could not reach the end.
    this.#scrub.max = String(Math.ceil(replay.durationMs / SCRUB_STEP_MS) * SCRUB_STEP_MS);
    this.#scrub.addEventListener("input", () => {
      this.#setPlaying(false);
      replay.seek(this.#scrub.valueAsNumber);
    });
    const names = new Set(replay.players.map((player) => player.name));
    const facts = `${countOf(names.size, "player")}, ${formatBytes(file.bytes.length)}`;
    this.element = el(
      "div",
      { class: "viewer" },
      el(
        "div",
        { class: "toolbar" },
        el(
          "div",
          { class: "file" },
          el("b", null, file.name),
          el("span", { class: "hint" }, facts),
        ),
        el(
          "div",
          { class: "end" },
          names.size > MAX_PANES && button("Other players", () => (this.#firstShown += MAX_PANES)),
          button("Download", () => download(file)),
          button("Open another", pick),
        ),
      ),
      this.#grid,
      el(
        "div",
        { class: "transport" },
        this.#play,
        el("div", { class: "scrub" }, this.#scrub, departures(replay)),
        this.#time,
        picker("Speed", SPEEDS, (speed) => (this.#speed = speed), 1),
      ),
    );
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    if (playing && this.#replay.positionMs >= this.#replay.durationMs) this.#replay.seek(0);
    this.#playing = playing;
    setText(this.#play, playing ? "Pause" : "Play");
  }

  /** @param {number} nowMs */
  #frame(nowMs) {
    const replay = this.#replay;
    const elapsedMs = Math.min(nowMs - (this.#drawnAtMs ?? nowMs), MAX_FRAME_MS);
    this.#drawnAtMs = nowMs;
    if (this.#playing) {
      replay.seek(replay.positionMs + elapsedMs * this.#speed);
      this.#scrub.valueAsNumber = replay.positionMs;
      if (replay.positionMs >= replay.durationMs) this.#setPlaying(false);
    }
    const time = `${formatTime(replay.positionMs)} / ${formatTime(replay.durationMs)}`;
    setText(this.#time, time);
    this.#scrub.ariaValueText = time;

    const make = (/** @type {Player} */ player) => new ReplayPane(replay, player, this.#art);
    const panes = partsFor(this.#panes, this.#shownPlayers(), make);
    setChildren(
      this.#grid,
      panes.map((pane) => pane.element),
    );
    this.#turns.take(panes, DRAW_BUDGET_MS, (pane) => this.#draw(pane));
  }

  /** @param {ReplayPane} pane */
  #draw(pane) {
    try {
      pane.draw();
    } catch (error) {
      this.#setPlaying(false);
      this.#failed(`This recording does not replay as it was made. ${messageOf(error)}`);
    }
  }

  /**
   * Each join is a player of its own to a recording. Those of one name that follow each other
   * share a place here, which shows the one that is present or else the one that left last.
   */
  #shownPlayers() {
    const { players, positionMs } = this.#replay;
    /** @type {Player[]} */
    const places = [];
    for (const player of players) {
      const place = places.findIndex(
        ({ name, toMs }) => name === player.name && toMs <= player.fromMs,
      );
      if (place === -1) places.push(player);
      else if (player.fromMs <= positionMs) places[place] = player;
    }
    if (this.#firstShown >= places.length) this.#firstShown = 0;
    return places.slice(this.#firstShown, this.#firstShown + MAX_PANES);
  }
}

/** Enough for a long session; more would only overlap. */
const MAX_MARKS = 100;

/**
 * A mark under the bar wherever a player left or crashed.
 * @param {Replay} replay
 */
function departures({ players, durationMs }) {
  const early = players.filter(({ toMs }) => toMs < durationMs - MAX_FRAME_MS);
  const marks = early.slice(0, MAX_MARKS).map(({ name, toMs }) => {
    const style = { left: `${(100 * toMs) / durationMs}%` };
    return el("i", { style, title: `${name} left at ${formatTime(toMs)}` });
  });
  return el("div", { class: "marks" }, marks);
}
