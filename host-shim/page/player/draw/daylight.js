import { TILE } from "./art/palette.js";
import { Sight } from "./sight.js";
import { newSurface } from "./sprites.js";

const SHADE = [7, 8, 24];
const OUT_OF_SIGHT_ALPHA = 68;
const UNEXPLORED_ALPHA = 190;
/** Smoothing is slow, so the shade is smoothed at this many pixels to a tile, and then enlarged. */
const STEPS = 8;

/** @typedef {{ row: number, from: number, to: number, alpha?: number }} Run No alpha if it varies. */

/** By day, what is in sight keeps the map's own colours, and a shade lies over the rest. */
export class Daylight {
  #sight = new Sight();
  #pixels = new ImageData(1, 1);
  #tiles = newSurface(1, 1);
  #smooth = newSurface(1, 1);
  /** @type {Run[]} */
  #runs = [];

  /** @param {import("./stage.js").Frame} frame */
  draw(frame) {
    const { scene, camera, explored, setting } = frame;
    const { left, top, right, bottom } = camera.tiles;
    const [width, height] = [right - left, bottom - top];
    let hasChanged = this.#pixels.width !== width || this.#pixels.height !== height;
    if (hasChanged) this.#resize(width, height);
    const { data } = this.#pixels;
    this.#sight.advance(frame, (x, y, seen) => {
      const isKnown = setting.isWhole || explored.knows(x, y);
      const alpha = isKnown ? (1 - seen) * OUT_OF_SIGHT_ALPHA : UNEXPLORED_ALPHA;
      const at = 4 * ((y - top) * width + x - left) + 3;
      hasChanged ||= data[at] !== Math.round(alpha);
      data[at] = Math.round(alpha);
    });
    if (hasChanged) this.#repaint();
    // Without a GPU, one picture over the whole scene would cost a quarter of the frame.
    scene.save();
    scene.translate(left * TILE, top * TILE);
    scene.scale(TILE / STEPS, TILE / STEPS);
    scene.fillStyle = `rgb(${SHADE})`;
    for (const { row, from, to, alpha } of this.#runs) {
      const [x, y, length] = [from * STEPS, row * STEPS, (to - from) * STEPS];
      scene.globalAlpha = (alpha ?? 255) / 255;
      if (alpha !== undefined) scene.fillRect(x, y, length, STEPS);
      else scene.drawImage(this.#smooth.canvas, x, y, length, STEPS, x, y, length, STEPS);
    }
    scene.restore();
  }

  #repaint() {
    const { width, height } = this.#pixels;
    this.#tiles.putImageData(this.#pixels, 0, 0);
    this.#smooth.clearRect(0, 0, width * STEPS, height * STEPS);
    this.#smooth.drawImage(this.#tiles.canvas, 0, 0, width * STEPS, height * STEPS);
    this.#runs = runsOf(this.#pixels).filter(({ alpha }) => alpha !== 0);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  #resize(width, height) {
    this.#pixels = new ImageData(width, height);
    for (let at = 0; at < width * height; at++) this.#pixels.data.set(SHADE, 4 * at);
    this.#tiles = newSurface(width, height);
    this.#smooth = newSurface(width * STEPS, height * STEPS);
  }
}

/**
 * Each row of tiles, cut where the shade changes. Smoothing blends a tile with all around it.
 * @param {ImageData} pixels One for each tile.
 */
function runsOf({ data, width, height }) {
  /** @type {(x: number, y: number) => number | undefined} */
  const evenAlpha = (x, y) => {
    const alpha = data[4 * (y * width + x) + 3];
    for (let row = Math.max(0, y - 1); row < Math.min(height, y + 2); row++) {
      for (let column = Math.max(0, x - 1); column < Math.min(width, x + 2); column++) {
        if (data[4 * (row * width + column) + 3] !== alpha) return undefined;
      }
    }
    return alpha;
  };
  /** @type {Run[]} */
  const runs = [];
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const [alpha, last] = [evenAlpha(column, row), runs.at(-1)];
      if (column > 0 && last && last.alpha === alpha) last.to++;
      else runs.push({ row, from: column, to: column + 1, alpha });
    }
  }
  return runs;
}
