// Draws the sprites that a world brings.

import { canvasOf, frameOf, isDirectional } from "../../../core/art/sprites.js";
import { TILE } from "./art/palette.js";
import { FEET_PX } from "./paint.js";

/** @import { Posture, Thing } from "../../../core/art/sprites.js" */
/** @import { Frame } from "./stage.js" */

/**
 * One frame of a sprite, with its size in art pixels. It has no canvas until its image is decoded.
 * @typedef {{ canvas: HTMLCanvasElement | undefined, width: number, height: number, pose: string,
 *   mirrored: boolean, isDirectional: boolean }} Figure
 */

/**
 * @param {Pick<Frame, "cast" | "nowMs">} frame
 * @param {Thing} thing
 * @param {Posture} [posture]
 * @returns {Figure | undefined} Nothing if the thing has no sprite of its own.
 */
export function figureOf({ cast, nowMs }, thing, posture = {}) {
  const sprite = cast.spriteOf(thing);
  if (!sprite) return undefined;
  const { frame, pose, mirrored } = frameOf(sprite, posture, nowMs);
  const { width, height } = cast.sizeOf(sprite, frame, thing.type);
  return {
    canvas: canvasOf(frame),
    width: width * TILE,
    height: height * TILE,
    pose,
    mirrored,
    isDirectional: isDirectional(sprite),
  };
}

/**
 * Draws a figure centred on the origin, with its bottom edge at `bottom`.
 * @param {Pick<Frame, "scene" | "detail">} frame
 * @param {Figure} figure
 */
export function standFigure({ scene, detail }, figure, bottom = FEET_PX) {
  const { canvas, width, height, mirrored } = figure;
  if (!canvas) return;
  const onPixel = (/** @type {number} */ length) => Math.round(length * detail) / detail;
  scene.save();
  if (mirrored) scene.scale(-1, 1);
  scene.imageSmoothingEnabled = canvas.height > height * detail + 0.5;
  scene.drawImage(canvas, onPixel(-width / 2), onPixel(bottom - height), width, height);
  scene.restore();
}

/**
 * Draws an attack's figure about the origin, pointing along `angle`. An image points to the right.
 * @param {Frame} frame
 * @param {Thing} attack
 * @param {number} angle
 * @returns {boolean} Whether the attack has a sprite of its own.
 */
export function aimFigure(frame, attack, angle) {
  const figure = figureOf(frame, attack, { facing: angle, moving: true });
  if (!figure) return false;
  if (!figure.isDirectional) frame.scene.rotate(angle);
  const mirrored = figure.isDirectional && figure.mirrored;
  standFigure(frame, { ...figure, mirrored }, figure.height / 2);
  return true;
}
