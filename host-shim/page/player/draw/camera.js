import { TILE } from "./art/palette.js";

/** Past two device pixels to a CSS pixel, the extra sharpness is not worth its cost. */
const MAX_PIXEL_RATIO = 2;

/** About how many tiles fill the canvas when the caller does not say. */
const TILES_IN_VIEW = 420;

/** A map's pixels are enlarged one step more only if that is nearly the size that is wanted. */
const ROUNDING = 0.25;
/** Scene pixels for each art pixel, at most. */
const MAX_DETAIL = 4;

/** The camera leans this share of the way to a boss, and at most this share of the picture. */
const LEAN_SHARE = 0.4;
const MOST_LEAN = 0.17;
const LEAN_MS = 500;

/** Maps tiles to the canvas's own pixels. */
export class Camera {
  /** Canvas pixels for each CSS pixel, and for each art pixel. */
  ratio = 1;
  scale = 1;
  /** Pixels for each art pixel in the scene, and in the pictures of the level's map. */
  detail = 1;
  mapDetail = 1;
  /** The canvas's size, and its top left corner in the level, in art pixels. */
  width = 0;
  height = 0;
  left = 0;
  top = 0;
  /** From the place that it follows, in tiles. */
  #lean = [0, 0];

  /**
   * Matches the canvas's pixels to the size that CSS gave it.
   * @param {HTMLCanvasElement} canvas
   * @param {number | undefined} tilesAcross
   * @param {{ tilePixels?: number, spriteDetail: number }} art The width of the map's tiles, and
   *   the pixels that its finest sprite has for each art pixel.
   */
  fit(canvas, tilesAcross, { tilePixels = TILE, spriteDetail }) {
    this.ratio = Math.min(MAX_PIXEL_RATIO, devicePixelRatio);
    const width = Math.round(canvas.clientWidth * this.ratio);
    const height = Math.round(canvas.clientHeight * this.ratio);
    if (width === 0 || height === 0) return false;
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    const wanted = Math.sqrt((width * height) / TILES_IN_VIEW) / TILE;
    const own = (tilePixels * Math.ceil(TILE / tilePixels)) / TILE;
    // A whole number of canvas pixels for each of the map's keeps them all the same size.
    const zoom = Math.floor(wanted / own + (own === 1 ? 0.5 : ROUNDING));
    const whole = zoom > 0 ? zoom * own : Math.max(1, Math.round(wanted));
    this.scale = tilesAcross ? width / (tilesAcross * TILE) : whole;
    const finest = Math.min(MAX_DETAIL, tilesAcross ? Math.ceil(this.scale) : this.scale);
    this.mapDetail = Math.min(own, finest);
    // On a large picture, steps of half an art pixel keep the scrolling smooth.
    const usual = own === 1 && this.scale >= 3 ? 2 : this.mapDetail;
    this.detail = spriteDetail > usual ? finest : usual;
    this.width = width / this.scale;
    this.height = height / this.scale;
    return true;
  }

  /**
   * Eases towards something that should stay in the picture, or with `[0, 0]` back again.
   * @param {number[]} offset From the place that it follows, in tiles.
   * @param {number} elapsedMs
   */
  leanTowards(offset, elapsedMs) {
    this.#lean = [this.width, this.height].map((side, axis) => {
      const most = (MOST_LEAN * side) / TILE;
      const wanted = Math.max(-most, Math.min(most, LEAN_SHARE * offset[axis]));
      return wanted + (this.#lean[axis] - wanted) * Math.exp(-elapsedMs / LEAN_MS);
    });
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  centre(x, y) {
    // The camera moves by whole pixels of the scene.
    const { detail } = this;
    const onPixel = (/** @type {number} */ length) => Math.round(length * detail) / detail;
    this.left =
      onPixel(x * TILE) + onPixel(this.#lean[0] * TILE) - onPixel(Math.round(this.width / 2));
    this.top =
      onPixel(y * TILE) + onPixel(this.#lean[1] * TILE) - onPixel(Math.round(this.height / 2));
  }

  /** The tiles on screen and one more all round. `right` and `bottom` are not included. */
  get tiles() {
    const left = Math.floor(this.left / TILE) - 1;
    const top = Math.floor(this.top / TILE) - 1;
    const right = left + Math.ceil(this.width / TILE) + 3;
    return { left, top, right, bottom: top + Math.ceil(this.height / TILE) + 3 };
  }

  /**
   * @param {{ x: number, y: number }} place
   * @param {number} marginTiles
   */
  shows({ x, y }, marginTiles) {
    const margin = marginTiles * TILE;
    const [across, down] = [x * TILE - this.left, y * TILE - this.top];
    return (
      Math.min(across, down) > -margin &&
      across < this.width + margin &&
      down < this.height + margin
    );
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {[number, number]}
   */
  toCanvas(x, y) {
    return [(x * TILE - this.left) * this.scale, (y * TILE - this.top) * this.scale];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {[number, number]}
   */
  toCss(x, y) {
    const [across, down] = this.toCanvas(x, y);
    return [across / this.ratio, down / this.ratio];
  }

  /**
   * @param {number} across
   * @param {number} down
   * @returns {[number, number]}
   */
  fromCss(across, down) {
    const artPerCss = this.ratio / this.scale;
    return [(across * artPerCss + this.left) / TILE, (down * artPerCss + this.top) / TILE];
  }
}
