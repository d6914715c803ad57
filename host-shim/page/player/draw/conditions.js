// What a character is under: slowed, shielded and so on. With reduced motion all of it still shows.

import { INK, PALETTE } from "./art/palette.js";
import { FLAMES } from "./art/props.js";
import { FEET_PX, ring, stand } from "./paint.js";
import { cycle, signSprite, sprite } from "./sprites.js";

/** @import { Entity } from "./explored.js" */
/** @import { Frame } from "./stage.js" */

const FLICKER_MS = 110;
const ORBIT_MS = 160;

/**
 * Draws them on a character's body, which stands at the origin.
 * @param {Frame} frame
 * @param {Entity} character
 * @param {{ girth: number, height: number }} body In art pixels.
 */
export function drawConditions({ scene, nowMs, calm }, { effects = [], facing = 0 }, body) {
  const { girth, height } = body;
  const movingMs = calm ? 0 : nowMs;
  for (const effect of effects) {
    scene.save();
    if (effect === "shield") drawBubble(scene, body);
    else if (effect === "stun") drawStars(scene, FEET_PX - height, movingMs / ORBIT_MS);
    else if (effect === "dash") drawStreaks(scene, facing, girth / 2);
    else if (effect === "slow") {
      scene.setLineDash([2, 2]);
      scene.lineWidth = 2;
      ring(scene, girth / 2 + 4, PALETTE.p);
    } else if (effect === "burn") {
      scene.translate(girth >> 2, 0);
      stand(scene, sprite(cycle(FLAMES, Math.floor(movingMs / FLICKER_MS)), { outline: false }));
    }
    scene.restore();
  }
}

/**
 * @param {CanvasRenderingContext2D} scene
 * @param {{ girth: number, height: number }} body
 */
function drawBubble(scene, { girth, height }) {
  scene.beginPath();
  scene.ellipse(0, FEET_PX - height / 2, girth / 2 + 4, height / 2 + 2, 0, 0, 2 * Math.PI);
  Object.assign(scene, { strokeStyle: INK.spirit }).stroke();
  Object.assign(scene, { fillStyle: INK.spirit, globalAlpha: 0.18 }).fill();
}

/**
 * @param {CanvasRenderingContext2D} scene
 * @param {number} y
 * @param {number} turn In radians.
 */
function drawStars(scene, y, turn) {
  scene.fillStyle = INK.gold;
  for (const share of [0, 1 / 3, 2 / 3]) {
    const angle = turn + share * 2 * Math.PI;
    scene.fillRect(Math.round(6 * Math.cos(angle)) - 1, Math.round(y + 2 * Math.sin(angle)), 2, 2);
  }
}

/**
 * @param {CanvasRenderingContext2D} scene
 * @param {number} facing
 * @param {number} fromPx
 */
function drawStreaks(scene, facing, fromPx) {
  scene.translate(0, -2);
  scene.rotate(facing + Math.PI);
  Object.assign(scene, { fillStyle: INK.text, globalAlpha: 0.8 });
  for (const side of [-4, 0, 4]) scene.fillRect(fromPx, side, side ? 12 : 20, 1);
}

/**
 * A row of signs on the screen, centred on `x` and standing on `bottom`.
 * @param {Frame} frame
 * @param {string[]} kinds Of abilities or effects.
 * @param {number} x
 * @param {number} bottom
 * @returns {number} The row's height.
 */
export function drawSigns({ screen, textScale, camera }, kinds, x, bottom) {
  // A whole number of the canvas's pixels for each of the sign's keeps it sharp.
  const zoom = Math.round(2 * textScale * camera.ratio) / camera.ratio;
  const signs = kinds.map(signSprite);
  let left = Math.round(x - (zoom * signs.reduce((sum, { width }) => sum + width, 0)) / 2);
  screen.imageSmoothingEnabled = false;
  for (const sign of signs) {
    const [width, height] = [sign.width * zoom, sign.height * zoom];
    screen.drawImage(sign, left, Math.round(bottom - height), width, height);
    left += width;
  }
  return zoom * Math.max(0, ...signs.map(({ height }) => height));
}
