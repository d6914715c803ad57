import { el, setText } from "#player/dom.js";
import { formatBytes, section } from "./bench/widgets.js";

export const FIRST_OPTIONS = { maxPacketBytes: 1200, standbys: 2 };

/** 11,000 is VRChat's cap. The slider's last stop is no cap. */
const UPLOAD_CAPS = [1000, 2000, 4000, 8000, 11_000, 16_000, 32_000, 64_000, 128_000];
/** An arrow key changes a slider once a step, and only the last step should restart the room. */
const RESTART_DELAY_MS = 300;

/**
 * A real line that is slow also wavers, and one that loses packets also repeats and reorders some.
 * @param {number} roundTripMs
 * @param {number} lossPercent
 * @returns {import("torchpass").Conditions}
 */
function conditionsFor(roundTripMs, lossPercent) {
  const loss = lossPercent / 100;
  return {
    delayMs: 0.45 * roundTripMs,
    jitterMs: 0.1 * roundTripMs,
    loss,
    duplication: loss / 2,
    reordering: loss / 2,
  };
}

/**
 * The sliders for the network, which act at once, and for the start options.
 * @param {import("./bench/index.js").Bench} bench
 */
export function settings(bench) {
  const delay = slider(
    "Round trip",
    { min: 0, max: 600, step: 10, value: 100 },
    (ms) => `${ms} ms`,
  );
  const loss = slider("Loss", { min: 0, max: 40, value: 1 }, (percent) => `${percent}%`);
  const packet = slider(
    "Packet size",
    { min: 508, max: 1400, step: 4, value: FIRST_OPTIONS.maxPacketBytes },
    (bytes) => `${bytes} B`,
  );
  const cap = slider(
    "Upload cap",
    { min: 0, max: UPLOAD_CAPS.length, value: UPLOAD_CAPS.length },
    (stop) =>
      stop in UPLOAD_CAPS ? `${formatBytes(UPLOAD_CAPS[stop]).replace(".0", "")}/s` : "None",
  );
  const standbys = slider("Standbys", { min: 0, max: 4, value: FIRST_OPTIONS.standbys }, String);

  function changeNetwork() {
    bench.room.conditions = conditionsFor(delay.input.valueAsNumber, loss.input.valueAsNumber);
  }

  changeNetwork();

  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  function restartSoon() {
    clearTimeout(timer);
    const options = {
      maxPacketBytes: packet.input.valueAsNumber,
      uploadBytesPerSecond: UPLOAD_CAPS.at(cap.input.valueAsNumber),
      standbys: standbys.input.valueAsNumber,
    };
    timer = setTimeout(() => bench.restart(options), RESTART_DELAY_MS);
  }

  const note = el("span", { class: "hint" }, "↻ restarts from the save");
  const live = el("div", { oninput: changeNetwork }, delay.element, loss.element);
  const atStart = el(
    "div",
    { class: "at-start", onchange: restartSoon },
    packet.element,
    cap.element,
    standbys.element,
  );
  return section("Network", "settings", [note], live, atStart);
}

/**
 * @param {string} label
 * @param {{ min: number, max: number, step?: number, value: number }} range
 * @param {(value: number) => string} format
 */
function slider(label, range, format) {
  const input = el("input", { type: "range", "aria-label": label, ...range });
  const reading = el("b");
  const show = () => setText(reading, (input.ariaValueText = format(input.valueAsNumber)));
  input.addEventListener("input", show);
  show();
  return { input, element: el("label", null, el("span", null, label), input, reading) };
}
