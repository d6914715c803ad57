/**
 * By position and not by letter, so that the keys lie the same on every layout.
 * @type {Record<string, import("./index.js").Vector>}
 */
const DIRECTIONS = {
  KeyW: [0, -1],
  KeyA: [-1, 0],
  KeyS: [0, 1],
  KeyD: [1, 0],
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};

/** @type {Record<string, import("./commands.js").Command>} */
const PRESSES = {
  KeyE: "interact",
  KeyQ: "swap",
  KeyR: "rest",
  KeyF: "potion",
  KeyG: "drop",
  KeyX: "release",
};

/**
 * Whether a key belongs to the browser or to a control, and not to the game.
 * @param {KeyboardEvent} event
 */
export function isSpokenFor(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return true;
  const target = /** @type {Element} */ (event.target);
  if (target.closest("input, select, textarea, dialog")) return true;
  return ["Space", "Enter"].includes(event.code) && target.closest("button, a") !== null;
}

/**
 * @param {import("./index.js").Wiring} wiring
 * @returns {() => import("./index.js").Held}
 */
export function keyboard({ element, signal, changed, press, pressSlot, pressAbility }) {
  /** @type {Set<string>} */
  const down = new Set();

  /**
   * A digit that has an ability reaches its bag slot with Shift.
   * @param {number} index
   * @param {boolean} isShifted
   */
  function pressDigit(index, isShifted) {
    if (isShifted || !pressAbility(index)) pressSlot(index);
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (isSpokenFor(event)) return;
    const { code } = event;
    const slot = /^Digit([1-9])$/.exec(code);
    if (code in DIRECTIONS || code === "Space") down.add(code);
    else if (!slot && !(code in PRESSES)) return;
    else if (slot && !event.repeat) pressDigit(Number(slot[1]) - 1, event.shiftKey);
    else if (!event.repeat) press(PRESSES[code]);
    event.preventDefault();
    element.dataset.device = "keyboard";
    changed();
  }

  element.addEventListener("keydown", onKeyDown, { signal });
  addEventListener("keyup", (event) => down.delete(event.code) && changed(), { signal });
  // The release of a key is never heard once the window has lost the focus.
  const releaseAll = () => {
    down.clear();
    changed();
  };
  addEventListener("blur", releaseAll, { signal });
  /** @param {FocusEvent} event */
  const onFocusOut = ({ relatedTarget }) => {
    if (!element.contains(/** @type {Node | null} */ (relatedTarget))) releaseAll();
  };
  element.addEventListener("focusout", onFocusOut, { signal });

  return () => {
    const held = [...down].flatMap((code) => (code in DIRECTIONS ? [DIRECTIONS[code]] : []));
    const along = (/** @type {number} */ axis) =>
      Math.sign(held.reduce((sum, direction) => sum + direction[axis], 0));
    return { move: [along(0), along(1)], attack: down.has("Space") };
  };
}
