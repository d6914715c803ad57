import { TILE } from "./art/palette.js";
import { CHUNK, keyOf } from "./explored.js";
import { paintDoor, paintRock, paintStone } from "./masonry.js";
import { newSurface } from "./sprites.js";

/**
 * @typedef {import("./explored.js").Explored} Explored
 * @typedef {import("./tileset.js").TiledLevel} TiledLevel
 */

/** Floors, walls and doors. Each chunk on screen is a picture, touched up as tiles are learnt. */
export class Ground {
  /** @type {Map<number, Patch>} */
  #patches = new Map();

  /**
   * @param {CanvasRenderingContext2D} scene
   * @param {import("./camera.js").Camera} camera
   * @param {Explored} explored
   * @param {TiledLevel | undefined} tiled
   */
  draw(scene, camera, explored, tiled) {
    const { left, top, right, bottom } = camera.tiles;
    const shown = new Map();
    for (let y = top & -CHUNK; y < bottom; y += CHUNK) {
      for (let x = left & -CHUNK; x < right; x += CHUNK) {
        let patch = this.#patches.get(keyOf(x, y));
        if (!patch || patch.tiled !== tiled) patch = new Patch(x, y, tiled);
        patch.refresh(explored);
        scene.drawImage(patch.surface.canvas, x * TILE, y * TILE, CHUNK * TILE, CHUNK * TILE);
        shown.set(keyOf(x, y), patch);
      }
    }
    this.#patches = shown;
  }
}

class Patch {
  #version = -1;
  /** What each tile looked like when it was last painted. */
  #painted = new Float64Array(CHUNK * CHUNK);
  /** @type {HTMLCanvasElement | undefined} */
  #pictures;

  /**
   * @param {number} left
   * @param {number} top
   * @param {TiledLevel | undefined} tiled
   */
  constructor(left, top, tiled) {
    this.left = left;
    this.top = top;
    this.tiled = tiled;
    this.detail = tiled?.detail ?? 1;
    this.surface = this.#newSurface({ alpha: false });
    if (tiled) {
      const pictures = this.#newSurface();
      pictures.scale(this.detail, this.detail);
      pictures.translate(-left * TILE, -top * TILE);
      tiled.paint(pictures, left, top, CHUNK);
      this.#pictures = pictures.canvas;
    }
  }

  /** @param {CanvasRenderingContext2DSettings} [settings] */
  #newSurface(settings) {
    const side = CHUNK * TILE * this.detail;
    const surface = newSurface(side, side, settings);
    surface.imageSmoothingEnabled = false;
    return surface;
  }

  /** @param {Explored} explored */
  refresh(explored) {
    if (this.#version === explored.version) return;
    this.#version = explored.version;
    this.#painted.forEach((painted, index) => {
      const x = this.left + (index % CHUNK);
      const y = this.top + Math.floor(index / CHUNK);
      this.#painted[index] = appearance(explored, x, y);
      if (this.#painted[index] !== painted) this.#paint(explored, x, y);
    });
  }

  /**
   * @param {Explored} explored
   * @param {number} x
   * @param {number} y
   */
  #paint(explored, x, y) {
    const { surface, detail } = this;
    const side = TILE * detail;
    const [left, top] = [(x - this.left) * side, (y - this.top) * side];
    surface.setTransform(detail, 0, 0, detail, left, top);
    paintRock(surface, explored.level, x, y);
    if (!explored.knows(x, y)) return;
    if (!this.tiled?.covers(x, y)) paintStone(surface, explored, x, y);
    if (this.#pictures) surface.drawImage(this.#pictures, left, top, side, side, 0, 0, TILE, TILE);
    paintDoor(surface, explored, x, y);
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
