import { TILE } from "./art/palette.js";
import { newSurface } from "./sprites.js";

/** @typedef {import("./stage.js").Frame} Frame */

/** A thing's feet are this many art pixels below its position, so that its body is over it. */
export const FEET_PX = 5;

/**
 * Runs `paint` with the origin at a place in the level, on a whole pixel.
 * @param {Frame} frame
 * @param {{ x: number, y: number }} place
 * @param {() => void} paint
 */
export function at({ scene, detail }, { x, y }, paint) {
  scene.save();
  scene.translate(Math.round(x * TILE * detail) / detail, Math.round(y * TILE * detail) / detail);
  paint();
  scene.restore();
}

/**
 * Draws a sprite centred on the origin, with its bottom edge at `bottom`.
 * @param {CanvasRenderingContext2D} scene
 * @param {HTMLCanvasElement} picture
 * @param {number} [bottom]
 */
export function stand(scene, picture, bottom = FEET_PX) {
  scene.drawImage(picture, -(picture.width >> 1), bottom - picture.height);
}

/**
 * @param {CanvasRenderingContext2D} scene
 * @param {number} width
 */
export function shadow(scene, width) {
  const half = width >> 1;
  scene.fillStyle = "#0d0b1460";
  scene.fillRect(-half, FEET_PX - 2, 2 * half, 2);
  scene.fillRect(2 - half, FEET_PX, 2 * half - 4, 1);
}

/**
 * A ring on the floor around a thing's feet.
 * @param {CanvasRenderingContext2D} scene
 * @param {number} radius
 * @param {string} colour
 */
export function ring(scene, radius, colour) {
  scene.strokeStyle = colour;
  scene.beginPath();
  scene.ellipse(0, FEET_PX - 1, radius, radius / 2, 0, 0, 2 * Math.PI);
  scene.stroke();
}

/** @type {Map<string, HTMLCanvasElement>} */
const glows = new Map();

/**
 * Adds a soft disc of light at the origin.
 * @param {CanvasRenderingContext2D} scene
 * @param {string} colour As #rrggbb.
 * @param {number} radius
 * @param {number} strength
 */
export function glow(scene, colour, radius, strength) {
  const disc = glows.get(colour) ?? newGlow(colour);
  glows.set(colour, disc);
  scene.save();
  scene.globalCompositeOperation = "lighter";
  scene.globalAlpha = strength;
  scene.drawImage(disc, -radius, -radius, 2 * radius, 2 * radius);
  scene.restore();
}

/** @param {string} colour */
function newGlow(colour) {
  const surface = newSurface(64, 64);
  const gradient = surface.createRadialGradient(32, 32, 0, 32, 32, 32);
  gradient.addColorStop(0, colour);
  gradient.addColorStop(0.4, `${colour}55`);
  gradient.addColorStop(1, `${colour}00`);
  surface.fillStyle = gradient;
  surface.fillRect(0, 0, 64, 64);
  return surface.canvas;
}

/**
 * Outlined text, centred, which reads on any ground.
 * @param {CanvasRenderingContext2D} screen
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {{ colour: string, sizePx: number }} style
 */
export function caption(screen, text, x, y, { colour, sizePx }) {
  screen.font = `${sizePx}px "Jersey 10", system-ui, sans-serif`;
  screen.textAlign = "center";
  screen.lineJoin = "round";
  screen.lineWidth = 3;
  screen.strokeStyle = "#0d0b14";
  screen.fillStyle = colour;
  screen.strokeText(text, Math.round(x), Math.round(y));
  screen.fillText(text, Math.round(x), Math.round(y));
}
