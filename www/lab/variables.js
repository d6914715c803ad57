import { el, setText } from "#player/dom.js";
import { countOf, section } from "./bench/widgets.js";
import { liveLevelsOf } from "./truth.js";

/** @typedef {[whose: string, name: string, value: string]} Row */

/** 64 players may each have thousands, so the rest are found by the filter. */
const MAX_ROWS = 200;

/**
 * The story's variables and quests, as the owner has them. Hidden in a world with no scripts.
 * @param {import("./bench/index.js").Bench} bench
 * @param {import("./truth.js").Truth} truth
 */
export function variables(bench, truth) {
  const filter = el("input", { type: "search", placeholder: "Filter", "aria-label": "Filter" });
  const count = el("span", { class: "hint count" });
  const body = el("tbody");
  const titles = ["Whose", "Name", "Value"].map((title) => el("th", { scope: "col" }, title));
  const table = el("table", { class: "sheet" }, el("thead", null, el("tr", null, titles)), body);
  const scroller = el("div", { tabIndex: 0 }, table);
  const element = section("Variables", "variables", [count, filter], scroller);
  element.hidden = true;
  let shown = "";

  function update() {
    element.hidden = !truth.state?.variables;
    if (element.hidden) return;
    const wanted = filter.value.trim().toLowerCase();
    const all = rowsOf(bench, truth).filter((row) => row.join(" ").toLowerCase().includes(wanted));
    const rows = all.slice(0, MAX_ROWS);
    const total = countOf(all.length, "row");
    setText(count, rows.length < all.length ? `${rows.length} of ${total}` : total);
    if (JSON.stringify(rows) === shown) return;
    shown = JSON.stringify(rows);
    const cell = (/** @type {string} */ text) => el("td", null, el("bdi", null, text));
    body.replaceChildren(...rows.map((row) => el("tr", null, row.map(cell))));
  }
  return { element, update };
}

/**
 * @param {import("./bench/index.js").Bench} bench
 * @param {import("./truth.js").Truth} truth
 */
function rowsOf({ present }, { state }) {
  const entities = liveLevelsOf(state).flatMap((level) => level.entities);
  const players = entities.filter(({ type }) => type === "player");
  const rows = valuesOf("World", state?.variables);
  for (const { name, netId } of present) {
    const { variables, quests = [], talking } = players.find((it) => it.netId === netId) ?? {};
    if (talking) rows.push([name, "In the node", talking]);
    rows.push(...valuesOf(name, variables));
    for (const { id, text, done } of quests) rows.push([name, `Quest ${id}`, done ? "Done" : text]);
  }
  return rows;
}

/**
 * @param {string} whose
 * @param {Record<string, unknown>} [values]
 * @returns {Row[]}
 */
function valuesOf(whose, values = {}) {
  return Object.entries(values).map(([name, value]) => [whose, name, JSON.stringify(value)]);
}
