import "./party.css";
import { loadInspector } from "torchpass/inspect";
import { el, setText } from "#player/dom.js";
import { limitText, NAME_LIMIT, setBoxText } from "#player/text-limit.js";
import { Bench } from "../lab/bench/index.js";
import { MessageLog } from "../lab/bench/log.js";
import { Turns } from "../lab/bench/pacer.js";
import { RecordButton } from "../lab/bench/record.js";
import { button, countOf, partsFor, problemLine, setChildren } from "../lab/bench/widgets.js";
import { PlayerCard } from "./card.js";

/** @import { Seat } from "../lab/bench/seat.js" */

const FIRST_PLAYERS = 3;
/** One more than a party holds, to show what the last one is told. */
const MAX_PLAYERS = 65;
const ONE_WAY_DELAY_MS = 30;
const REFRESH_INTERVAL_MS = 60;
const REFRESH_BUDGET_MS = 6;

/**
 * The party game, with every player of one room side by side.
 * @param {HTMLElement} root
 * @param {import("../main.js").App} app
 */
export async function mount(root, { module }) {
  const inspector = await loadInspector();
  const bench = new Bench({ behaviour: "party", module, persist: true }, MAX_PLAYERS);
  bench.room.conditions.delayMs = ONE_WAY_DELAY_MS;
  const log = new MessageLog(bench, (bytes) => inspector.packet("party", bytes));
  const record = new RecordButton(bench);
  const parts = [toolbar(bench, record.element), cards(bench), log];
  const problem = problemLine();
  bench.watch({ failed: problem.show });

  root.className = "bench party";
  root.append(
    el("h1", { class: "visually-hidden" }, "Party game"),
    problem.element,
    ...parts.map((part) => part.element),
  );
  await bench.fillTo(FIRST_PLAYERS);
  const timer = setInterval(() => {
    for (const part of [...parts, record]) part.update();
  }, REFRESH_INTERVAL_MS);

  return async () => {
    clearInterval(timer);
    await bench.close();
    await record.close();
  };
}

/**
 * @param {Bench} bench
 * @param {HTMLElement} record
 */
function toolbar(bench, record) {
  const name = el("input", {
    placeholder: "Name",
    "aria-label": "New player's name",
  });
  const add = el("button", { class: "primary" }, "Add player");
  const form = el(
    "form",
    null,
    name,
    limitText(name, { ...NAME_LIMIT, characters: NAME_LIMIT.bytes }),
    add,
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void bench.add(name.value.trim());
    setBoxText(name, "");
  });
  const fill = button(`Fill to ${MAX_PLAYERS}`, () => bench.fillTo(MAX_PLAYERS));
  const handOver = button("Hand over", () => bench.handOver());
  const crash = button("Crash owner", () => bench.crash(bench.owner), { class: "danger" });
  const count = el("span", { class: "hint", role: "status" });
  return {
    element: el(
      "div",
      { class: "toolbar" },
      el("div", null, form, fill),
      el("div", null, handOver, crash, record),
      el("div", { class: "end" }, count),
    ),
    update() {
      const players = bench.present.length;
      add.disabled = fill.disabled = bench.full;
      handOver.disabled = players < 2;
      crash.disabled = players < 1;
      setText(count, `${countOf(players, "player")}, each running its own copy of the module`);
    },
  };
}

/** @param {Bench} bench */
function cards(bench) {
  /** @type {Map<Seat, PlayerCard>} */
  const bySeat = new Map();
  const element = el("div", { class: "party-cards" });
  const turns = new Turns();
  bench.watch({ event: (seat, event) => bySeat.get(seat)?.hear(event) });
  return {
    element,
    update() {
      const all = partsFor(bySeat, bench.seats, (seat) => new PlayerCard(bench, seat));
      setChildren(
        element,
        all.map((card) => card.element),
      );
      turns.take(all, REFRESH_BUDGET_MS, (card) => card.update());
    },
  };
}
