import { el } from "../dom.js";
import { isOnStage } from "./mouse.js";

const DEAD_ZONE_PX = 12;
const REACH_PX = 44;

/** A stick that appears wherever a thumb lands. */
class Stick {
  /** @type {import("./index.js").Vector | undefined} */
  direction;
  knob = el("div");
  ring = el("div", { class: "stick" }, this.knob);

  /**
   * @param {PointerEvent} start
   * @param {HTMLElement} element
   */
  constructor(start, element) {
    const { left, top } = element.getBoundingClientRect();
    this.start = start;
    this.ring.style.translate = `${start.clientX - left}px ${start.clientY - top}px`;
    element.append(this.ring);
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const x = event.clientX - this.start.clientX;
    const y = event.clientY - this.start.clientY;
    const length = Math.hypot(x, y);
    const shown = Math.min(1, REACH_PX / length);
    this.direction = length > DEAD_ZONE_PX ? [x, y] : undefined;
    this.knob.style.translate = `${x * shown}px ${y * shown}px`;
  }
}

/**
 * A thumb on the left half moves. One on the right half attacks, and aims if it is dragged.
 * @param {import("./index.js").Wiring} wiring
 * @returns {() => import("./index.js").Held}
 */
export function touch({ element, signal, changed }) {
  /** @type {Map<"move" | "attack", Stick>} */
  const sticks = new Map();

  /** @param {PointerEvent} event */
  function onDown(event) {
    if (event.pointerType !== "touch") return;
    element.dataset.device = "touch";
    if (!isOnStage(event)) return;
    element.focus({ preventScroll: true });
    const { left, width } = element.getBoundingClientRect();
    const role = event.clientX < left + width / 2 ? "move" : "attack";
    if (!sticks.has(role)) sticks.set(role, new Stick(event, element));
    changed();
  }

  /** @param {PointerEvent} event */
  function onChange(event) {
    for (const [role, stick] of sticks) {
      if (stick.start.pointerId !== event.pointerId) continue;
      if (event.type === "pointermove") stick.drag(event);
      else {
        stick.ring.remove();
        sticks.delete(role);
        changed();
      }
    }
  }

  element.addEventListener("pointerdown", onDown, { signal });
  addEventListener("pointermove", onChange, { signal });
  addEventListener("pointerup", onChange, { signal });
  addEventListener("pointercancel", onChange, { signal });
  signal.addEventListener("abort", () => sticks.forEach((stick) => stick.ring.remove()));

  return () => ({
    move: sticks.get("move")?.direction,
    attack: sticks.has("attack"),
    aim: sticks.get("attack")?.direction,
  });
}
