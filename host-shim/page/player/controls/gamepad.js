import { focusedNear } from "../dom.js";

/** Buttons of the browser's standard mapping. */
export const PAD = {
  a: 0,
  b: 1,
  x: 2,
  y: 3,
  leftBumper: 4,
  rightBumper: 5,
  leftTrigger: 6,
  rightTrigger: 7,
  select: 8,
  start: 9,
  rightStick: 11,
  up: 12,
  down: 13,
  left: 14,
  right: 15,
};

const DEAD_ZONE = 0.3;

/** @type {Record<number, import("./commands.js").Command>} */
const PRESSES = {
  [PAD.a]: "interact",
  [PAD.b]: "rest",
  [PAD.y]: "potion",
  [PAD.leftBumper]: "swap",
  [PAD.rightBumper]: "release",
};

/** In the order of the abilities. One that a character has takes the button from `PRESSES`. */
const ABILITIES = [PAD.leftBumper, PAD.leftTrigger, PAD.rightBumper, PAD.rightStick];

function connectedPads() {
  try {
    return navigator.getGamepads().flatMap((pad) => pad ?? []);
  } catch {
    // The page's permissions policy forbids gamepads, or the browser has none on plain HTTP.
    return [];
  }
}

/**
 * On any other, the numbers could be anything, such as a trigger that rests at full tilt.
 * @param {Gamepad} pad
 */
const isStandard = (pad) => pad.mapping === "standard";

/** Whether someone is pressing a gamepad that cannot be used. */
export function isOtherPadPressed() {
  return connectedPads().some((pad) => !isStandard(pad) && pad.buttons.some((it) => it.pressed));
}

/** Returns a function that reads every connected pad as one, and tells new presses from held. */
export function padReader() {
  /** @type {Set<number>} */
  let before = new Set();
  return () => {
    const pads = connectedPads().filter(isStandard);
    const held = new Set(
      pads.flatMap((pad) => pad.buttons.flatMap((button, index) => (button.pressed ? index : []))),
    );
    const pressed = [...held].filter((button) => !before.has(button));
    before = held;
    return { held, pressed, left: tilt(pads, 0), right: tilt(pads, 2) };
  };
}

/**
 * @param {Gamepad[]} pads
 * @param {number} axis The stick's first.
 * @returns {import("./index.js").Vector | undefined}
 */
function tilt(pads, axis) {
  const pad = pads.find(({ axes }) => Math.hypot(axes[axis], axes[axis + 1]) > DEAD_ZONE);
  return pad && [pad.axes[axis], pad.axes[axis + 1]];
}

/**
 * The left stick or the cross moves. The right stick aims and attacks. In a conversation, the cross
 * picks an answer.
 * @param {import("./index.js").Wiring} wiring
 * @returns {() => import("./index.js").Held}
 */
export function gamepad({ element, press, pressAbility, isPossessing, dialogue }) {
  const read = padReader();
  let wasFocused = false;

  /**
   * @param {number} button
   * @param {import("./index.js").Vector} [aim]
   */
  function onPress(button, aim) {
    const releases = PRESSES[button] === "release" && isPossessing();
    if (!releases && pressAbility(ABILITIES.indexOf(button), aim)) return;
    if (button in PRESSES) press(PRESSES[button]);
  }

  return () => {
    const { held, pressed, left, right } = read();
    // The press that closed a menu is not also a press in the game.
    const listening = wasFocused;
    wasFocused = focusedNear(element) === element || Boolean(dialogue?.hasFocus);
    if (!listening || !wasFocused) return {};
    if (held.size > 0 || left || right) element.dataset.device = "gamepad";
    const talk = dialogue?.isOpen ? dialogue : undefined;
    for (const button of pressed) {
      if (talk && button === PAD.b) talk.leave();
      else if (talk && button === PAD.up) talk.step(-1);
      else if (talk && button === PAD.down) talk.step(1);
      else onPress(button, right);
    }
    const on = (/** @type {number} */ button) => Number(!talk && held.has(button));
    return {
      move: left ?? [on(PAD.right) - on(PAD.left), on(PAD.down) - on(PAD.up)],
      attack: held.has(PAD.x) || held.has(PAD.rightTrigger) || right !== undefined,
      aim: right,
    };
  };
}
