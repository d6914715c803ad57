import { TILE } from "./art/palette.js";
import { CHUNK, keyOf, WALL } from "./explored.js";
import { paintDoor, paintRock, paintStone } from "./masonry.js";
import { newSurface } from "./sprites.js";

/** @import { Explored } from "./explored.js" */
/** @import { Scenery } from "./scenery.js" */

/**
 * Paints one tile at the surface's origin, and says whether it painted anything.
 * @typedef {(surface: CanvasRenderingContext2D, explored: Explored, x: number, y: number)
 *   => boolean} Painter
 */

/** What is drawn in the built-in style. Each chunk on screen is a picture, touched up as tiles are learnt. */
export class Ground {
  /** @type {Map<number, Patch>} */
  #patches = new Map();
  #painter;
  #isOpaque;

  /** Rock, floors, walls and doors, for a level that has no picture. */
  static whole() {
    return new Ground(true, (surface, explored, x, y) => {
      paintRock(surface, explored.level, x, y);
      if (explored.knows(x, y)) paintStone(surface, explored, x, y);
      paintDoor(surface, explored, x, y);
      return true;
    });
  }

  /**
   * The doors and the explored tiles that a picture leaves out.
   * @param {Scenery} scenery
   */
  static gapsIn(scenery) {
    return new Ground(false, (surface, explored, x, y) => {
      if (!explored.knows(x, y)) return false;
      const isBare = !scenery.covers(x, y);
      if (isBare) paintStone(surface, explored, x, y);
      const hasDoor = explored.at("wall", x, y) > WALL.solid && !scenery.hasDoorTile(x, y);
      if (hasDoor) paintDoor(surface, explored, x, y);
      return isBare || hasDoor;
    });
  }

  /** Rock over the part of a picture that has not been explored. */
  static shroud() {
    return new Ground(false, (surface, explored, x, y) => {
      if (!explored.knows(x, y)) paintRock(surface, explored.level, x, y);
      return !explored.knows(x, y);
    });
  }

  /**
   * @private
   * @param {boolean} isOpaque
   * @param {Painter} painter
   */
  constructor(isOpaque, painter) {
    this.#isOpaque = isOpaque;
    this.#painter = painter;
  }

  /** @param {import("./stage.js").Frame} frame */
  draw({ scene, camera, explored }) {
    const { left, top, right, bottom } = camera.tiles;
    const shown = new Map();
    for (let y = top & -CHUNK; y < bottom; y += CHUNK) {
      for (let x = left & -CHUNK; x < right; x += CHUNK) {
        const patch = this.#patches.get(keyOf(x, y)) ?? new Patch(x, y, this.#isOpaque);
        patch.refresh(explored, this.#painter);
        if (!patch.isBlank) scene.drawImage(patch.surface.canvas, x * TILE, y * TILE);
        shown.set(keyOf(x, y), patch);
      }
    }
    this.#patches = shown;
  }
}

class Patch {
  isBlank = true;
  #version = -1;
  /** What each tile looked like when it was last painted. */
  #painted = new Float64Array(CHUNK * CHUNK);
  #hasPaint = new Uint8Array(CHUNK * CHUNK);

  /**
   * @param {number} left
   * @param {number} top
   * @param {boolean} isOpaque
   */
  constructor(left, top, isOpaque) {
    this.left = left;
    this.top = top;
    this.surface = newSurface(CHUNK * TILE, CHUNK * TILE, { alpha: !isOpaque });
  }

  /**
   * @param {Explored} explored
   * @param {Painter} painter
   */
  refresh(explored, painter) {
    if (this.#version === explored.version) return;
    this.#version = explored.version;
    this.#painted.forEach((painted, index) => {
      const [column, row] = [index % CHUNK, Math.floor(index / CHUNK)];
      const [x, y] = [this.left + column, this.top + row];
      this.#painted[index] = appearance(explored, x, y);
      if (this.#painted[index] === painted) return;
      this.surface.setTransform(1, 0, 0, 1, column * TILE, row * TILE);
      if (this.#hasPaint[index]) this.surface.clearRect(0, 0, TILE, TILE);
      this.#hasPaint[index] = Number(painter(this.surface, explored, x, y));
    });
    this.isBlank = !this.#hasPaint.includes(1);
  }
}

/**
 * Everything that a tile's picture depends on, as one number that is never 0.
 * @param {Explored} explored
 * @param {number} x
 * @param {number} y
 */
function appearance(explored, x, y) {
  if (!explored.knows(x, y)) return -1 - explored.level;
  let code = (explored.level + 1) * 3 + explored.at("floor", x, y);
  for (let dy = -1; dy <= 1; dy++) {
    for (let dx = -1; dx <= 1; dx++) {
      code =
        code * 5 +
        (explored.at("wall", x + dx, y + dy) || (explored.knows(x + dx, y + dy) ? 4 : 0));
    }
  }
  return code;
}
