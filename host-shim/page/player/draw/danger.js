import { INK, TILE } from "./art/palette.js";

/**
 * The ground that an area attack is about to cover. It is darkest in the middle, where it hurts most.
 * @param {import("./stage.js").Frame} frame
 * @param {{ x: number, y: number, radius: number }} blast
 */
export function drawDanger({ scene }, { x, y, radius }) {
  scene.save();
  Object.assign(scene, { fillStyle: INK.danger, strokeStyle: INK.danger, globalAlpha: 0.12 });
  for (const share of [1 / 3, 2 / 3, 1]) {
    scene.beginPath();
    scene.arc(x * TILE, y * TILE, radius * share * TILE, 0, 2 * Math.PI);
    scene.fill();
  }
  Object.assign(scene, { globalAlpha: 1, lineWidth: 1 }).stroke();
  scene.restore();
}
