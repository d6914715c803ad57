import { el, setText } from "#player/dom.js";
import { button, picker } from "./bench/widgets.js";
import { DRILL_CRASHES } from "./drill.js";
import { FREEZE_MS } from "./roster.js";

/** @type {[string, number][]} */
const SPEEDS = [
  ["Paused", 0],
  ["¼ speed", 0.25],
  ["Normal speed", 1],
  ["4× speed", 4],
];

/**
 * What can be done to the room as a whole.
 * @param {import("./bench/index.js").Bench} bench
 * @param {object} parts
 * @param {import("./drill.js").Drill} parts.drill
 * @param {import("./panes.js").Panes} parts.panes
 * @param {import("./bench/record.js").RecordButton} parts.record
 * @param {Uint8Array | undefined} parts.world The page's own.
 */
export function toolbar(bench, { drill, panes, record, world }) {
  const drillLabel = `Crash ${DRILL_CRASHES} times`;
  const crash = button("Crash owner", () => bench.crash(bench.owner), { class: "primary" });
  const crashMany = button(drillLabel, () => (drill.running ? drill.stop() : drill.start()));
  const freeze = button("Freeze owner", () => bench.owner && bench.freeze(bench.owner, FREEZE_MS));
  const handOver = button("Hand over", () => bench.handOver());
  const joinLate = button("Join late", () => panes.joinLate());
  const fill = button(`Fill to ${bench.capacity}`, () => bench.fillTo(bench.capacity));
  const speed = picker("Speed", SPEEDS, (chosen) => (bench.pacer.speed = chosen), 1);
  /** @type {[string, Uint8Array | undefined][]} */
  const worlds = [
    ["Loaded world", world],
    ["Generated dungeon", undefined],
  ];
  const where = picker("World", worlds, (chosen) =>
    bench.restart({ world: chosen }, { fresh: true }),
  );
  return {
    element: el(
      "div",
      { class: "toolbar" },
      el("div", { role: "group", "aria-label": "The owner" }, crash, crashMany, freeze, handOver),
      el("div", { role: "group", "aria-label": "The room" }, joinLate, fill, record.element),
      el("div", { class: "end" }, world && where, speed),
    ),
    update() {
      const players = bench.present.length;
      crash.disabled = freeze.disabled = players < 1;
      handOver.disabled = players < 2;
      crashMany.disabled = players < 2 && !drill.running;
      joinLate.disabled = fill.disabled = bench.full;
      setText(crashMany, drill.running ? "Stop crashing" : drillLabel);
      record.update();
    },
  };
}
