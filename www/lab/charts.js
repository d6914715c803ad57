import { el, setText } from "#player/dom.js";
import { formatBytes, section } from "./bench/widgets.js";
import { INK, Sheet } from "./overlays.js";
import { HISTORY_S, HISTORY_SAMPLES } from "./traffic.js";

/**
 * @typedef {object} Series
 * @property {string} title
 * @property {keyof import("./traffic.js").Sample} field
 * @property {string} colour
 * @property {number} leastTop The scale never shrinks below this, so that noise looks small.
 * @property {(value: number) => string} format
 * @property {"uploadBytesPerSecond" | "maxPacketBytes"} [limit] The start option that bounds it.
 */

const perSecond = (/** @type {number} */ bytes) => `${formatBytes(bytes)}/s`;

/** @type {Series[]} */
const SERIES = [
  {
    title: "Owner's upload",
    field: "uploadBytes",
    colour: INK.accent,
    leastTop: 1000,
    format: perSecond,
    limit: "uploadBytesPerSecond",
  },
  {
    title: "To each guest",
    field: "guestBytes",
    colour: INK.info,
    leastTop: 500,
    format: perSecond,
  },
  {
    title: "Largest packet",
    field: "largestPacketBytes",
    colour: INK.good,
    leastTop: 100,
    format: (bytes) => `${bytes} B`,
    limit: "maxPacketBytes",
  },
  {
    title: "Corrections",
    field: "corrections",
    colour: INK.magic,
    leastTop: 5,
    format: (count) => `${count}/s`,
  },
];

/** Below this share of the chosen speed, the user is told that the room is running slow. */
const KEEPING_UP = 0.85;

/**
 * @param {import("./bench/index.js").Bench} bench
 * @param {import("./traffic.js").Traffic} traffic
 */
export function charts(bench, traffic) {
  const all = SERIES.map(chart);
  const pace = el("span", { class: "hint pace" });
  const grid = el(
    "div",
    null,
    all.map(({ element }) => element),
  );
  return {
    element: section("Traffic", "charts", [pace], grid),
    update() {
      const { history } = traffic;
      SERIES.forEach(({ field, limit }, index) => {
        const values = history.map((sample) => sample[field]);
        all[index].update(values, limit && bench.options[limit]);
      });
      const speed = 1000 / (history.at(-1)?.realMs ?? 0);
      const slow = speed < KEEPING_UP * bench.pacer.speed;
      setText(
        pace,
        slow ? `Slowed to ${speed.toFixed(1)}× by this machine` : `Last ${HISTORY_S} s`,
      );
    },
  };
}

/** @param {Series} series */
function chart({ title, colour, leastTop, format }) {
  const sheet = new Sheet();
  const now = el("b");
  const peak = el("span", { class: "peak" });
  const caption = el("figcaption", null, el("span", null, title), now);
  return {
    element: el(
      "figure",
      { "aria-label": title },
      caption,
      el("div", { class: "screen" }, sheet.canvas, peak),
    ),
    /**
     * @param {number[]} values
     * @param {number | undefined} limit
     */
    update(values, limit) {
      const highest = Math.max(0, ...values);
      setText(now, format(values.at(-1) ?? 0));
      setText(peak, `peak ${format(highest)}${limit ? `, limit ${format(limit)}` : ""}`);
      if (sheet.visible)
        plot(sheet, values, Math.max(leastTop, highest, limit ?? 0), colour, limit);
    },
  };
}

/** Kept free above the line, for the figures. */
const HEADROOM_PX = 17;

/**
 * @param {Sheet} sheet
 * @param {number[]} values
 * @param {number} top
 * @param {string} colour
 * @param {number | undefined} limit
 */
function plot(sheet, values, top, colour, limit) {
  const { width, height } = sheet;
  const pen = sheet.begin();
  const xOf = (/** @type {number} */ index) =>
    width * (1 - (values.length - 1 - index) / (HISTORY_SAMPLES - 1));
  const yOf = (/** @type {number} */ value) => height - 1 - (value / top) * (height - HEADROOM_PX);
  pen.beginPath();
  values.forEach((value, index) => pen.lineTo(xOf(index), yOf(value)));
  pen.lineWidth = 1.5;
  pen.strokeStyle = colour;
  pen.stroke();
  pen.lineTo(width, height);
  pen.lineTo(xOf(0), height);
  pen.fillStyle = `${colour}28`;
  pen.fill();
  if (!limit) return;
  pen.fillStyle = INK.bad;
  for (let x = 0; x < width; x += 6) pen.fillRect(x, Math.round(yOf(limit)), 3, 1);
}
