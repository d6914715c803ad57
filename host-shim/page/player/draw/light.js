import { TILE } from "./art/palette.js";
import { keyOf, WALL } from "./explored.js";
import { Sight } from "./sight.js";
import { newSurface } from "./sprites.js";

/**
 * @typedef {[number, number, number]} Tint What a light lets through of red, green and blue.
 * @typedef {{ x: number, y: number, radius: number, tint: Tint, power: number }} Light
 * @typedef {import("./stage.js").Frame} Frame
 */

/** @type {Record<"fire" | "lantern" | "spirit", Tint>} */
export const TINTS = { fire: [1.1, 0.5, 0], lantern: [0.85, 0.52, 0.14], spirit: [0.1, 0.5, 0.6] };

const UNEXPLORED = [0.24, 0.26, 0.32];
/**
 * Unlit ground in sight is clearly brighter than ground out of it, so no monster hides in it.
 * `lamps` is how much torches and lanterns add.
 */
const SKIES = {
  dusk: { inSight: [0.82, 0.68, 0.66], outOfSight: [0.48, 0.42, 0.58], lamps: 0.45 },
  dark: { inSight: [0.48, 0.49, 0.64], outOfSight: [0.23, 0.26, 0.4], lamps: 1 },
};

/** Light is worked out on a coarse grid, which the canvas smooths as it stretches it. */
const SAMPLES = 2;
const MAX_LIGHTS = 24;
const MAX_RADIUS = 10;
const MAX_SHADOWS = 256;

/** At dusk and in the dark: torch light and fog, multiplied over everything that has been drawn so far. */
export class Lighting {
  #surface = newSurface(1, 1);
  #pixels = new ImageData(1, 1);
  #sums = new Float32Array(3);
  #sight = new Sight();
  /** @type {Map<number, Uint8Array>} Which tiles a light on a given tile reaches. */
  #shadows = new Map();
  #version = -1;

  /**
   * @param {Frame} frame
   * @param {Light[]} lights The most important first.
   */
  draw(frame, lights) {
    const { scene, camera, explored, setting } = frame;
    const sky = setting.light === "dusk" ? SKIES.dusk : SKIES.dark;
    const { left, top, right, bottom } = camera.tiles;
    this.#resize((right - left) * SAMPLES, (bottom - top) * SAMPLES);
    if (this.#version !== explored.version || this.#shadows.size > MAX_SHADOWS) {
      this.#shadows.clear();
      this.#version = explored.version;
    }
    this.#sums.fill(0);
    const shown = lights.filter((light) => camera.shows(light, light.radius));
    for (const light of shown.slice(0, MAX_LIGHTS)) this.#add(light, frame, left, top);

    this.#sight.advance(frame, (x, y, seen) => {
      const isKnown = (setting.isWhole && setting.scenery) || explored.knows(x, y);
      this.#shade(x - left, y - top, seen, isKnown ? sky : undefined);
    });

    this.#surface.putImageData(this.#pixels, 0, 0);
    scene.save();
    scene.globalCompositeOperation = "multiply";
    scene.imageSmoothingEnabled = true;
    const [width, height] = [(right - left) * TILE, (bottom - top) * TILE];
    scene.drawImage(this.#surface.canvas, left * TILE, top * TILE, width, height);
    scene.restore();
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  #resize(width, height) {
    if (this.#pixels.width === width && this.#pixels.height === height) return;
    this.#surface = newSurface(width, height, { alpha: false });
    this.#pixels = new ImageData(width, height);
    this.#pixels.data.fill(255);
    this.#sums = new Float32Array(width * height * 3);
  }

  /**
   * @param {Light} light
   * @param {Frame} frame
   * @param {number} left
   * @param {number} top
   */
  #add({ x, y, radius, tint, power }, frame, left, top) {
    const { width, height } = this.#pixels;
    const reach = Math.min(radius, MAX_RADIUS) * SAMPLES;
    const [centreX, centreY] = [(x - left) * SAMPLES - 0.5, (y - top) * SAMPLES - 0.5];
    const reached = this.#shadows.get(keyOf(x, y)) ?? castShadows(frame, x, y);
    this.#shadows.set(keyOf(x, y), reached);
    const [shiftX, shiftY] = [left - Math.floor(x), top - Math.floor(y)];
    const lastRow = Math.min(height - 1, centreY + reach);
    const lastColumn = Math.min(width - 1, centreX + reach);
    for (let row = Math.max(0, Math.ceil(centreY - reach)); row <= lastRow; row++) {
      for (let column = Math.max(0, Math.ceil(centreX - reach)); column <= lastColumn; column++) {
        const near = 1 - ((column - centreX) ** 2 + (row - centreY) ** 2) / reach ** 2;
        const dx = Math.floor(column / SAMPLES) + shiftX;
        if (near <= 0 || !reached[shadowIndex(dx, Math.floor(row / SAMPLES) + shiftY)]) continue;
        const at = (row * width + column) * 3;
        // Lights are screened and not summed, so that a crowd stays warm and never turns white.
        for (let channel = 0; channel < 3; channel++) {
          const gain = Math.max(0, tint[channel] - this.#sums[at + channel]);
          this.#sums[at + channel] += gain * Math.min(1, near * near * power);
        }
      }
    }
  }

  /**
   * @param {number} tileColumn
   * @param {number} tileRow
   * @param {number} seen
   * @param {(typeof SKIES)["dark"] | undefined} sky Nothing where the tile is not known.
   */
  #shade(tileColumn, tileRow, seen, sky) {
    const { width, data } = this.#pixels;
    for (let sample = 0; sample < SAMPLES * SAMPLES; sample++) {
      const row = tileRow * SAMPLES + Math.floor(sample / SAMPLES);
      const at = row * width + tileColumn * SAMPLES + (sample % SAMPLES);
      for (let channel = 0; channel < 3; channel++) {
        const lit = sky ? sky.inSight[channel] + sky.lamps * this.#sums[at * 3 + channel] : 0;
        const dim = sky?.outOfSight[channel] ?? 0;
        data[at * 4 + channel] = 255 * (sky ? dim + (lit - dim) * seen : UNEXPLORED[channel]);
      }
    }
  }
}

/**
 * @param {number} dx
 * @param {number} dy
 */
function shadowIndex(dx, dy) {
  return (dy + MAX_RADIUS) * (2 * MAX_RADIUS + 1) + dx + MAX_RADIUS;
}

/**
 * Marks the tiles around a light that no wall or closed door shades. This is only decoration:
 * what a player can see is the module's `sight`.
 * @param {Frame} frame
 * @param {number} x
 * @param {number} y
 */
function castShadows({ explored, setting }, x, y) {
  const reached = new Uint8Array((2 * MAX_RADIUS + 1) ** 2);
  for (let side = -MAX_RADIUS; side <= MAX_RADIUS; side += 0.5) {
    for (const edge of [-MAX_RADIUS, MAX_RADIUS]) {
      shine(side, edge);
      shine(edge, side);
    }
  }
  return reached;

  /**
   * @param {number} endX
   * @param {number} endY
   */
  function shine(endX, endY) {
    for (let step = 0; step <= MAX_RADIUS; step++) {
      const dx = Math.round((endX * step) / MAX_RADIUS);
      const dy = Math.round((endY * step) / MAX_RADIUS);
      reached[shadowIndex(dx, dy)] = 1;
      const [column, row] = [Math.floor(x) + dx, Math.floor(y) + dy];
      const wall = explored.at("wall", column, row);
      const isOpaque = wall === WALL.solid && !setting.level?.isSeeThrough(column, row);
      if (step > 0 && (isOpaque || wall === WALL.closedDoor)) return;
    }
  }
}
