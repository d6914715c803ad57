import { Recorder } from "torchpass";
import { choice, openDialog } from "#player/dialog.js";
import { el, setText } from "#player/dom.js";
import { download, keepRecording, markUnsaved } from "../../replay/latest.js";
import { button, formatBytes, formatTime } from "./widgets.js";

/** @import { Bench } from "./index.js" */

/** The button that records a room, and the choice of what to do with the recording. */
export class RecordButton {
  #bench;
  /** @type {Recorder | undefined} */
  #recorder;
  #startedAtMs = 0;
  element = button("Record", () => (this.#recorder ? this.#stop() : this.#start()), {
    class: "record",
    title: "A recording begins with the room, so this restarts it from its save",
  });

  /** @param {Bench} bench */
  constructor(bench) {
    this.#bench = bench;
  }

  update() {
    if (this.#recorder?.full && !this.element.disabled) void this.#stop();
    const time = formatTime(this.#bench.clock.now() - this.#startedAtMs).slice(0, -2);
    setText(this.element, this.#recorder ? `Stop recording ${time}` : "Record");
    this.element.classList.toggle("recording", this.#recorder !== undefined);
  }

  /** Keeps a recording that is still running, for when the user leaves the page. */
  async close() {
    const recorder = this.#recorder;
    this.#recorder = undefined;
    if (!recorder) return undefined;
    try {
      return keepRecording(await recorder.finish());
    } finally {
      markUnsaved(recorder, false);
    }
  }

  async #start() {
    if (this.#bench.present.length === 0) return;
    const record = new Recorder();
    this.element.disabled = true;
    this.#startedAtMs = this.#bench.clock.now();
    await this.#bench.restart({ record });
    this.#recorder = record;
    markUnsaved(record, true);
    this.element.disabled = false;
  }

  async #stop() {
    const full = this.#recorder?.full;
    const time = formatTime(this.#bench.clock.now() - this.#startedAtMs);
    const recording = await this.close();
    if (!recording) return;
    // Sessions stay with their recorder until they end.
    void this.#bench.restart({ record: undefined });
    openDialog(
      "Recording ready",
      full && el("p", null, "It reached its size limit, so it stops here."),
      el("p", null, `${time} of play, ${formatBytes(recording.bytes.length)}.`),
      el(
        "p",
        { class: "muted" },
        "Unless you download it, it goes with this page or the next recording.",
      ),
      el(
        "div",
        { class: "row" },
        choice("Watch it", () => (location.hash = "replay"), { class: "primary" }),
        choice("Download", () => download(recording)),
        choice("Close"),
      ),
    );
  }
}
