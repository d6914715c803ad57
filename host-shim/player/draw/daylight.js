import { TILE } from "./art/palette.js";
import { Sight } from "./sight.js";
import { newSurface } from "./sprites.js";

const SHADE = [7, 8, 24];
const OUT_OF_SIGHT_ALPHA = 68;
const UNEXPLORED_ALPHA = 190;
/** Smoothing is slow, so the shade is smoothed at this many pixels to a tile, and then enlarged. */
const STEPS = 8;

/** By day, what is in sight keeps the map's own colours, and a shade lies over the rest. */
export class Daylight {
  #sight = new Sight();
  #pixels = new ImageData(1, 1);
  #tiles = newSurface(1, 1);
  #smooth = newSurface(1, 1);

  /** @param {import("./stage.js").Frame} frame */
  draw(frame) {
    const { scene, camera, explored, setting } = frame;
    const { left, top, right, bottom } = camera.tiles;
    const [width, height] = [right - left, bottom - top];
    if (this.#pixels.width !== width || this.#pixels.height !== height) this.#resize(width, height);
    const { data } = this.#pixels;
    this.#sight.advance(frame, (x, y, seen) => {
      const isKnown = setting.isWhole || explored.knows(x, y);
      const alpha = isKnown ? (1 - seen) * OUT_OF_SIGHT_ALPHA : UNEXPLORED_ALPHA;
      data[4 * ((y - top) * width + x - left) + 3] = alpha;
    });
    this.#tiles.putImageData(this.#pixels, 0, 0);
    this.#smooth.clearRect(0, 0, width * STEPS, height * STEPS);
    this.#smooth.drawImage(this.#tiles.canvas, 0, 0, width * STEPS, height * STEPS);
    scene.drawImage(this.#smooth.canvas, left * TILE, top * TILE, width * TILE, height * TILE);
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
