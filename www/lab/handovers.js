import { el, setText } from "#player/dom.js";
import { titleOf } from "#player/hud/words.js";
import { countOf, partsFor, section, setChildren } from "./bench/widgets.js";
import { isSettled } from "./ledger.js";

/**
 * @import { Holding } from "./holdings.js"
 * @import { Audit, Handover, Ledger } from "./ledger.js"
 */

const INVITATION =
  "Crash the owner. Each character's confirmed level, xp and gear are compared before and after.";

/**
 * The ledger, in words.
 * @param {Ledger} ledger
 * @param {import("./drill.js").Drill} drill
 */
export function handovers(ledger, drill) {
  /** @type {Map<Handover, ReturnType<typeof entry>>} */
  const entries = new Map();
  const tally = el("span", { class: "tally", role: "status" });
  const hint = el("p", { class: "hint" });
  const list = el("ol");
  return {
    element: section("Handovers", "handovers", [tally], hint, list),
    update() {
      const all = ledger.handovers;
      const parts = partsFor(entries, all, entry);
      for (const part of parts) part.update();
      setChildren(
        list,
        parts.map((part) => part.element),
      );
      setText(hint, all.length === 0 && !drill.running ? INVITATION : drill.status);
      hint.hidden = !hint.textContent;
      const settled = all.filter(isSettled).length;
      const failed = all.filter(hasLosses).length;
      tally.dataset.verdict = failed > 0 ? "lost" : "kept";
      if (failed > 0) setText(tally, `${failed} of ${all.length} lost something`);
      else setText(tally, settled > 0 ? `${settled} checked, nothing confirmed lost` : "");
    },
  };
}

/** @param {Handover} handover */
function hasLosses({ audits }) {
  return audits.some(({ losses }) => losses.length > 0);
}

/** @param {Handover} handover */
function entry(handover) {
  const summary = el("summary");
  const list = el("ul");
  const details = el("details", null, summary, list);
  const element = el("li", null, details);
  return {
    element,
    update() {
      const sound = handover.notice ? "restarted" : "kept";
      element.dataset.verdict = hasLosses(handover) ? "lost" : isSettled(handover) ? sound : "open";
      setText(summary, headline(handover));
      const lines = details.open ? handover.audits.map(describeAudit) : [];
      if (lines.join("") === list.textContent) return;
      list.replaceChildren(...lines.map((line) => el("li", null, line)));
    },
  };
}

/** @param {Handover} handover */
function headline({ how, from, midFight, wasLast, resumed, audits, notice }) {
  const cause = `${from} ${how === "crash" ? "crashed" : "handed over"}${midFight ? " mid-fight" : ""}.`;
  if (!resumed)
    return `${cause} ${wasLast ? "Nobody is left. Rejoin to check the save." : "Changing hands…"}`;
  const checked = audits.filter(({ after }) => after);
  const losers = checked.filter(({ losses }) => losses.length > 0);
  const away = audits.length - checked.length;
  const outcome =
    losers.length > 0
      ? `${countOf(losers.length, "player")} lost rewards.`
      : `${countOf(checked.length, "player")} lost nothing${away > 0 ? `; ${away} still to check` : ""}.`;
  const led = `${resumed.by} led in ${(resumed.afterMs / 1000).toFixed(2)} s.`;
  return [cause, led, outcome, notice].filter(Boolean).join(" ");
}

/** @param {Audit} audit */
function describeAudit({ seat, before, after, losses }) {
  const now = after ? describeHolding(after) : "checked when back";
  const lost = losses.length > 0 ? `. Lost ${losses.join(", ")}` : "";
  return `${seat.name}: ${describeHolding(before)} → ${now}${lost}`;
}

/** @param {Holding} holding */
function describeHolding({ level, xp, items }) {
  return [`level ${level}`, `${xp} xp`, ...items.map((kind) => titleOf(kind).toLowerCase())].join(
    ", ",
  );
}
