import { FOCUSABLE, focusedNear, focusStops } from "../dom.js";
import { PAD, padReader } from "./gamepad.js";

const FORWARD = [PAD.down, PAD.right];
const BACK = [PAD.up, PAD.left];

/**
 * Lets a gamepad work the topmost dialog, or an element marked `data-menu`: the cross or the left
 * stick moves the focus, A chooses and B closes. Call what it returns for each frame.
 * @param {Document | ShadowRoot} root Its menus are left alone while the focus is outside it.
 */
export function padMenus(root) {
  const read = padReader();
  /** @type {Element | undefined} */
  let lastMenu;
  let lastLean = 0;

  return () => {
    const { pressed, left: [x, y] = [0, 0] } = read();
    const lean = Math.sign(Math.abs(x) > Math.abs(y) ? x : y);
    const menu = [...root.querySelectorAll("dialog[open], [data-menu]")].at(-1);
    // The press that opened a menu chooses nothing in it.
    if (menu && menu === lastMenu && root.activeElement) {
      if (lean !== 0 && lastLean === 0) moveFocus(menu, lean);
      for (const button of pressed) onPress(menu, button);
    }
    [lastMenu, lastLean] = [menu, lean];
  };
}

/** Does the same for the page's own menus, from the moment that it has a gamepad. */
export function drivePagePadMenus() {
  const workMenus = padMenus(document);
  function poll() {
    requestAnimationFrame(poll);
    workMenus();
  }
  addEventListener("gamepadconnected", poll, { once: true });
}

/**
 * @param {Element} menu
 * @param {number} button
 */
function onPress(menu, button) {
  const focused = focusedNear(menu);
  if (FORWARD.includes(button)) moveFocus(menu, 1);
  else if (BACK.includes(button)) moveFocus(menu, -1);
  else if (button === PAD.a && focused instanceof HTMLElement) {
    if (focused.matches(FOCUSABLE)) focused.click();
    else moveFocus(menu, 1);
  } else if ([PAD.b, PAD.start].includes(button) && menu instanceof HTMLDialogElement) menu.close();
}

/**
 * @param {Element} menu
 * @param {number} step
 */
function moveFocus(menu, step) {
  const stops = focusStops(menu);
  const current = stops.findIndex((stop) => stop === focusedNear(menu));
  // A pad's focus must show, though the browser saw no key.
  menu.classList.add("by-pad");
  stops.at(current < 0 ? 0 : (current + step) % stops.length)?.focus();
}
