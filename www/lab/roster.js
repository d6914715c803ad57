import { el, setText } from "#player/dom.js";
import { button, partsFor, section, setChildren, showRole } from "./bench/widgets.js";

/**
 * @import { Bench } from "./bench/index.js"
 * @import { Seat } from "./bench/seat.js"
 * @import { Panes } from "./panes.js"
 * @import { Truth } from "./truth.js"
 */

/** Longer than any timeout of the handover, so that the room has to go on without the player. */
export const FREEZE_MS = 6000;

/**
 * Everyone in the room, with the role that the owner gives each.
 * @param {Bench} bench
 * @param {Truth} truth
 * @param {Panes} panes
 */
export function roster(bench, truth, panes) {
  /** @type {Map<Seat, ReturnType<typeof row>>} */
  const rows = new Map();
  const count = el("span", { class: "hint count" });
  const list = el("ul");
  return {
    element: section("Players", "roster", [count], list),
    update() {
      const { owner, full } = bench;
      const standbys = (truth.live && truth.state?.standbys) || [];
      const parts = partsFor(rows, bench.seats, (seat) => row(bench, panes, seat));
      bench.seats.forEach((seat, index) => {
        const guest = standbys.some((netId) => netId === seat.netId) ? "Standby" : "Guest";
        parts[index].update(seat === owner ? "Owner" : seat.present ? guest : "Crashed", full);
      });
      setChildren(
        list,
        parts.map((part) => part.element),
      );
      setText(count, `${bench.present.length} of ${bench.capacity}`);
    },
  };
}

/**
 * @param {Bench} bench
 * @param {Panes} panes
 * @param {Seat} seat
 */
function row(bench, panes, seat) {
  const small = (/** @type {string} */ label, /** @type {() => unknown} */ act) =>
    button(label, act, { class: "small" });
  const badge = el("span");
  const watch = small("Watch", () => panes.show(seat));
  const promote = small("Make owner", () => bench.handOver(seat));
  const freeze = small("Freeze", () => bench.freeze(seat, FREEZE_MS));
  const crash = small("Crash", () => bench.crash(seat));
  const rejoin = small("Rejoin", () => bench.rejoin(seat));
  const actions = el("div", null, watch, promote, freeze, crash, rejoin);
  let shown = "";
  return {
    element: el("li", { "aria-label": seat.name }, el("b", null, seat.name), badge, actions),
    /**
     * @param {string} role
     * @param {boolean} full
     */
    update(role, full) {
      const frozen = seat.frozenUntilMs > bench.clock.now();
      const watched = panes.seats.includes(seat);
      const wanted = [role, full, frozen, watched].join();
      if (wanted === shown) return;
      shown = wanted;
      showRole(badge, role);
      watch.hidden = watched || !seat.present;
      promote.hidden = role === "Owner" || !seat.present;
      freeze.hidden = crash.hidden = !seat.present;
      freeze.disabled = frozen;
      setText(freeze, frozen ? "Frozen" : "Freeze");
      rejoin.hidden = seat.present;
      rejoin.disabled = full;
    },
  };
}
