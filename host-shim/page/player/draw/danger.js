import { INK, TILE } from "./art/palette.js";

/** @import { Entity } from "./explored.js" */
/** @typedef {{ x: number, y: number, radius: number }} Burst */

/** One short blow needs no lane: the chevrons at the monster's feet show it. */
const ARM_TILES = 2.2;
const BODY_TILES = 1.5;
const WIDEST_LANE_TILES = 1;

/**
 * The ground that the attacks which are being wound up will cover.
 * @param {import("./stage.js").Frame} frame
 * @param {Entity[]} characters
 */
export function drawDanger({ scene }, characters) {
  scene.save();
  scene.fillStyle = INK.danger;
  for (const character of characters) {
    const { windup, blast } = character;
    if (windup?.shape === "area") {
      for (const [x, y] of windup.ends) drawBurst(scene, { x, y, radius: windup.radius });
    } else if (windup) drawLanes(scene, character, windup);
    else if (blast) drawBurst(scene, blast);
  }
  scene.restore();
}

/**
 * It is darkest in the middle, where it hurts most.
 * @param {CanvasRenderingContext2D} scene
 * @param {Burst} burst
 */
function drawBurst(scene, { x, y, radius }) {
  scene.globalAlpha = 0.12;
  for (const share of [1 / 3, 2 / 3, 1]) {
    scene.beginPath();
    scene.arc(x * TILE, y * TILE, radius * share * TILE, 0, 2 * Math.PI);
    scene.fill();
  }
  outline(scene, 1);
}

/**
 * One lane for each shot. They are filled as one shape, so that the gaps of a pattern stay plain.
 * @param {CanvasRenderingContext2D} scene
 * @param {Entity} monster
 * @param {NonNullable<Entity["windup"]>} windup
 */
function drawLanes(scene, { x, y, boss }, { ends, radius }) {
  const lengths = ends.map(([endX, endY]) => Math.hypot(endX - x, endY - y));
  if (!boss && ends.length === 1 && lengths[0] < ARM_TILES) return;
  const halfWidth = Math.min(radius, WIDEST_LANE_TILES) * TILE;
  /** @param {(length: number) => void} trace Along the x axis, from the monster. */
  function traceEach(trace) {
    scene.beginPath();
    ends.forEach(([endX, endY], shot) => {
      scene.save();
      scene.translate(x * TILE, y * TILE);
      scene.rotate(Math.atan2(endY - y, endX - x));
      trace(lengths[shot] * TILE);
      scene.restore();
    });
  }
  traceEach((length) => scene.rect(0, -halfWidth, length, 2 * halfWidth));
  scene.globalAlpha = boss ? 0.26 : 0.16;
  scene.fill();
  // The edges start further out, since a ring's would cross over the monster and hide it.
  traceEach((length) => {
    const start = Math.min(length / 2, BODY_TILES * TILE);
    scene.moveTo(start, -halfWidth);
    scene.lineTo(length, -halfWidth);
    scene.lineTo(length, halfWidth);
    scene.lineTo(start, halfWidth);
  });
  outline(scene, boss ? 0.7 : 0.4);
}

/**
 * Strokes the path in red on dark, which reads on grass and on stone alike.
 * @param {CanvasRenderingContext2D} scene
 * @param {number} opacity
 */
function outline(scene, opacity) {
  Object.assign(scene, {
    globalAlpha: opacity / 2,
    strokeStyle: INK.night,
    lineWidth: 2.5,
  }).stroke();
  Object.assign(scene, { globalAlpha: opacity, strokeStyle: INK.danger, lineWidth: 1 }).stroke();
}
