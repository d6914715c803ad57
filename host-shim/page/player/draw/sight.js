// How far each tile on screen is in the player's sight, easing in and out as that changes.

import { inSight, keyOf } from "./explored.js";

/** @import { Frame } from "./stage.js" */

const FADE_MS = 160;
/** Under the sky, a house whose wall is in sight is not cut in two: its light fades this deep. */
const WALL_DEPTH = 7;

export class Sight {
  /** @type {Map<number, number>} */
  #seen = new Map();
  /** @type {Map<number, number>} */
  #litWalls = new Map();
  /** @type {{ level?: object, sight?: string }} What `#litWalls` was worked out for. */
  #litFor = {};

  /**
   * @param {Frame} frame
   * @param {(x: number, y: number, seen: number) => void} visit Gets each of the camera's tiles,
   *   with a number from 0, out of sight, to 1.
   */
  advance({ camera, view, setting, elapsedMs }, visit) {
    const { left, top, right, bottom } = camera.tiles;
    const litFor = {
      level: setting.isWhole ? setting.level : undefined,
      sight: JSON.stringify(view.sight),
    };
    if (litFor.level !== this.#litFor.level || litFor.sight !== this.#litFor.sight) {
      this.#litWalls = wallsBehind(view.sight, litFor.level);
      this.#litFor = litFor;
    }
    // The view may still hold a thing whose tile has just left sight. It must not go dark.
    const occupied = new Set(view.entities?.map(({ x, y, hp }) => hp !== undefined && keyOf(x, y)));
    const step = elapsedMs / FADE_MS;
    const seen = new Map();
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const key = keyOf(x, y);
        const isVisible = inSight(view.sight, x, y) || occupied.has(key);
        const wanted = isVisible ? 1 : (this.#litWalls.get(key) ?? 0);
        const before = this.#seen.get(key) ?? 0;
        const amount = Math.max(before - step, Math.min(before + step, wanted));
        if (amount > 0) seen.set(key, amount);
        visit(x, y, amount);
      }
    }
    this.#seen = seen;
  }
}

/**
 * The light on the solid tiles behind those in sight. Nothing can stand there, so lighting them
 * misleads nobody.
 * @param {import("torchpass").View["sight"]} sight
 * @param {import("../../../core/art/level.js").Level | undefined} level
 */
function wallsBehind(sight, level) {
  /** @type {Map<number, number>} */
  const lit = new Map();
  if (!sight || !level) return lit;
  /** @type {{ x: number, y: number, depth: number }[]} */
  const queue = [];
  /** @type {(x: number, y: number, depth: number) => void} */
  const reach = (x, y, depth) => {
    if (!level.isWall(x, y) || lit.has(keyOf(x, y))) return;
    lit.set(keyOf(x, y), 1 - depth / (WALL_DEPTH + 1));
    if (depth < WALL_DEPTH) queue.push({ x, y, depth });
  };
  for (let y = sight.y; y < sight.y + sight.size; y++) {
    for (let x = sight.x; x < sight.x + sight.size; x++) if (inSight(sight, x, y)) reach(x, y, 0);
  }
  for (const { x, y, depth } of queue) {
    reach(x - 1, y, depth + 1);
    reach(x + 1, y, depth + 1);
    reach(x, y - 1, depth + 1);
    reach(x, y + 1, depth + 1);
  }
  return lit;
}
