import { COMMANDS, quickUse, useAbility } from "./commands.js";
import { gamepad } from "./gamepad.js";
import { keyboard } from "./keyboard.js";
import { mouse } from "./mouse.js";
import { touch } from "./touch.js";

/**
 * @typedef {[number, number]} Vector
 *
 * @typedef {object} Held What a device is asking for at this moment.
 * @property {Vector} [move]
 * @property {boolean} [attack]
 * @property {Vector} [aim] Without it, the module picks the nearest monster.
 *
 * @typedef {object} Wiring What a device is given.
 * @property {HTMLElement} element
 * @property {AbortSignal} signal Ends its listeners.
 * @property {() => void} changed Sends what is held now, so that no tap falls between two frames.
 * @property {(command: import("./commands.js").Command) => void} press
 * @property {(index: number) => void} pressSlot
 * @property {(index: number, aim?: Vector) => boolean} pressAbility False if there is no such one.
 * @property {() => boolean} isPossessing
 * @property {(clientX: number, clientY: number) => Vector | undefined} aimAt
 * @property {DialogueBox} [dialogue]
 *
 * @typedef {import("../hud/dialogue.js").DialogueBox} DialogueBox
 */

/** A held attack is repeated once a tick; the module drops those that come too soon. */
const ATTACK_REPEAT_MS = 50;

/**
 * Lets keyboard, mouse, touch and gamepad drive one player while `element` has the focus.
 * `element.dataset.device` names the one used last.
 *
 * @param {HTMLElement} element
 * @param {{ toTarget(clientX: number, clientY: number): Vector }} stage
 * @param {{ act(action: import("torchpass").Action): void, view(): import("torchpass").View }} player
 * @param {DialogueBox} [dialogue] While it is open, what would interact answers it.
 * @returns {() => void} Detaches them.
 */
export function attachControls(element, stage, player, dialogue) {
  const abort = new AbortController();
  const send = sender(player);
  /** Where an ability would be aimed. @type {Vector | undefined} */
  let aimed;
  function changed() {
    const held = devices.map((read) => read());
    aimed = held.find(({ aim }) => aim)?.aim;
    send(held);
  }
  /** @param {import("torchpass").Action | undefined} action */
  const act = (action) => action && player.act(action);
  /** @type {Wiring} */
  const wiring = {
    element,
    signal: abort.signal,
    changed,
    dialogue,
    press(command) {
      if (command === "interact" && dialogue?.isOpen) dialogue.confirm();
      else act(COMMANDS[command](player.view()));
    },
    pressSlot: (index) => act(quickUse(player.view(), index)),
    pressAbility(index, aim = aimed) {
      const action = useAbility(player.view(), index, aim);
      act(action);
      return action !== undefined;
    },
    isPossessing: () => Boolean(player.view().me?.possessions.length),
    aimAt(clientX, clientY) {
      const { me } = player.view();
      const [x, y] = stage.toTarget(clientX, clientY);
      return me && unit([x - me.x, y - me.y]);
    },
  };
  const devices = [keyboard, mouse, touch, gamepad].map((device) => device(wiring));
  if (element.tabIndex < 0) element.tabIndex = 0;
  element.classList.add("controlled");

  let frame = requestAnimationFrame(function poll() {
    frame = requestAnimationFrame(poll);
    changed();
  });
  return () => {
    cancelAnimationFrame(frame);
    abort.abort();
    element.classList.remove("controlled");
  };
}

/**
 * Turns what the devices hold into actions: a move on each change, and attacks while held.
 * @param {{ act(action: import("torchpass").Action): void }} player
 */
function sender(player) {
  let sentMove = "0,0";
  let attackedAtMs = -Infinity;
  return (/** @type {Held[]} */ held) => {
    const dir = held.map(({ move }) => move && unit(move)).find(Boolean) ?? [0, 0];
    if (String(dir) !== sentMove) {
      sentMove = String(dir);
      player.act({ type: "move", dir });
    }
    const attack = held.find((device) => device.attack);
    if (attack && performance.now() - attackedAtMs >= ATTACK_REPEAT_MS) {
      attackedAtMs = performance.now();
      player.act({ type: "attack", aim: attack.aim });
    }
  };
}

/**
 * Rounded, so that a trembling stick is not a new direction on every frame.
 * @param {Vector} vector
 * @returns {Vector | undefined}
 */
function unit([x, y]) {
  const length = Math.hypot(x, y);
  if (!(length > 0)) return undefined;
  return [Math.round((x / length) * 100) / 100, Math.round((y / length) * 100) / 100];
}
