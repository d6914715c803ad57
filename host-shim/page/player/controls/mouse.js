/** The bit in a pointer event's `buttons` for each `button`: left, middle and right. */
const BUTTON_BITS = [1, 4, 2];

/**
 * Whether a pointer went down on the game itself, and not on a control that lies over it.
 * @param {Event} event
 */
export function isOnStage({ target, currentTarget }) {
  return (
    target === currentTarget || (target instanceof HTMLCanvasElement && !target.closest("button"))
  );
}

/**
 * The left button attacks towards the pointer, and the right one interacts. Abilities go towards
 * the pointer too, until the player next attacks with Space.
 * @param {import("./index.js").Wiring} wiring
 * @returns {() => import("./index.js").Held}
 */
export function mouse({ element, signal, changed, press, aimAt }) {
  /** @type {PointerEvent | undefined} */
  let held;
  /** The pointer's last move, while the player aims with it. @type {PointerEvent | undefined} */
  let pointer;

  /** @param {PointerEvent} event */
  function onDown(event) {
    if (event.pointerType === "touch" || !isOnStage(event)) return;
    // While one button is held, a browser tells of another's press or release as a move.
    if (!(event.buttons & BUTTON_BITS[event.button])) return;
    element.focus({ preventScroll: true });
    element.dataset.device = "keyboard";
    if (event.button === 2) press("interact");
    if (event.button !== 0) return;
    held = pointer = event;
    changed();
  }

  /** @param {PointerEvent} event */
  function onChange(event) {
    if (event.pointerId === held?.pointerId) held = event.buttons & 1 ? event : undefined;
    if (event.pointerId === pointer?.pointerId) pointer = event;
  }

  element.addEventListener("pointerdown", onDown, { signal });
  element.addEventListener("pointermove", onDown, { signal });
  element.addEventListener("contextmenu", (event) => isOnStage(event) && event.preventDefault(), {
    signal,
  });
  addEventListener("pointermove", onChange, { signal });
  addEventListener("pointerup", onChange, { signal });
  addEventListener("pointercancel", onChange, { signal });
  addEventListener("blur", () => (held = undefined), { signal });
  element.addEventListener(
    "keydown",
    ({ code }) => code === "Space" && !held && (pointer = undefined),
    { signal },
  );

  return () => {
    if (!pointer || (!held && element.dataset.device !== "keyboard")) return {};
    return { attack: held !== undefined, aim: aimAt(pointer.clientX, pointer.clientY) };
  };
}
