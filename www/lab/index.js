import "./lab.css";
import { loadInspector } from "torchpass/inspect";
import { el } from "#player/dom.js";
import { Bench } from "./bench/index.js";
import { MessageLog } from "./bench/log.js";
import { everyFrame, Turns } from "./bench/pacer.js";
import { RecordButton } from "./bench/record.js";
import { problemLine } from "./bench/widgets.js";
import { charts } from "./charts.js";
import { Drill } from "./drill.js";
import { handovers } from "./handovers.js";
import { Ledger } from "./ledger.js";
import { Panes } from "./panes.js";
import { roster } from "./roster.js";
import { FIRST_OPTIONS, settings } from "./settings.js";
import { toolbar } from "./toolbar.js";
import { Traffic } from "./traffic.js";
import { Truth } from "./truth.js";
import { variables } from "./variables.js";
import { WorldView } from "./world-view.js";

const FIRST_PLAYERS = 4;
const MAX_PLAYERS = 64;
/** One panel is refreshed at a time, so that no frame pays for them all. */
const PANEL_INTERVAL_MS = 40;

/**
 * The lab: one dungeon room on this page, with its workings shown.
 * @param {HTMLElement} root
 * @param {import("../main.js").App} app
 */
export async function mount(root, app) {
  const inspector = await loadInspector();
  const { module, world } = app;
  const bench = new Bench({ behaviour: "dungeon", module, world, ...FIRST_OPTIONS }, MAX_PLAYERS);
  const problem = problemLine();
  bench.watch({
    joined: (seat) => seat.session?.act({ type: "autopilot", on: true }),
    event: (_, { name, data }) => name === "warning" && problem.show(data.text),
    restarting: () => (problem.element.hidden = true),
    failed: problem.show,
  });

  const truth = new Truth(bench, inspector);
  const ledger = new Ledger(bench, truth);
  const drill = new Drill(bench, ledger);
  const record = new RecordButton(bench);
  const overlays = { positions: true, shots: true };
  const panes = new Panes(bench, truth, overlays, app);
  const worldView = new WorldView(bench, truth, overlays, panes);
  const panels = {
    toolbar: toolbar(bench, { drill, panes, record, world }),
    charts: charts(bench, new Traffic(bench, () => panes.seats)),
    handovers: handovers(ledger, drill),
    roster: roster(bench, truth, panes),
    variables: variables(bench, truth),
    log: new MessageLog(bench, (bytes) => inspector.packet("dungeon", bytes)),
  };

  root.className = "bench lab";
  root.append(
    el("h1", { class: "visually-hidden" }, "Lab"),
    panels.toolbar.element,
    problem.element,
    el("div", { class: "views" }, worldView.element, panes.element),
    panels.variables.element,
    el("div", { class: "dials" }, settings(bench), panels.charts.element, panels.handovers.element),
    el("div", { class: "lists" }, panels.roster.element, panels.log.element),
  );
  await bench.fillTo(FIRST_PLAYERS);

  const turns = new Turns();
  const refresh = () => turns.take(Object.values(panels), 0, (panel) => panel.update());
  const timer = setInterval(refresh, PANEL_INTERVAL_MS);
  const stopDrawing = everyFrame(() => {
    bench.pacer.pump();
    truth.update();
    panes.draw();
    worldView.draw();
  });

  return async () => {
    clearInterval(timer);
    stopDrawing();
    panes.close();
    await bench.close();
    await record.close();
  };
}
