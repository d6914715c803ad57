import { TILE } from "./art/palette.js";

/** Past two device pixels to a CSS pixel, the extra sharpness is not worth its cost. */
const MAX_PIXEL_RATIO = 2;

/** About how many tiles fill the canvas when the caller does not say. */
const TILES_IN_VIEW = 420;

/** Maps tiles to the canvas's own pixels. */
export class Camera {
  /** Canvas pixels for each CSS pixel, and for each art pixel. */
  ratio = 1;
  scale = 1;
  /** The canvas's size, and its top left corner in the level, in art pixels. */
  width = 0;
  height = 0;
  left = 0;
  top = 0;

  /**
   * Matches the canvas's pixels to the size that CSS gave it.
   * @param {HTMLCanvasElement} canvas
   * @param {number | undefined} tilesAcross
   */
  fit(canvas, tilesAcross) {
    this.ratio = Math.min(MAX_PIXEL_RATIO, devicePixelRatio);
    const width = Math.round(canvas.clientWidth * this.ratio);
    const height = Math.round(canvas.clientHeight * this.ratio);
    if (width === 0 || height === 0) return false;
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    // A whole number keeps every art pixel the same size.
    const whole = Math.max(1, Math.round(Math.sqrt((width * height) / TILES_IN_VIEW) / TILE));
    this.scale = tilesAcross ? width / (tilesAcross * TILE) : whole;
    this.width = width / this.scale;
    this.height = height / this.scale;
    return true;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} detail Scene pixels for each art pixel; the camera moves by whole ones.
   */
  centre(x, y, detail) {
    this.left = Math.round(x * TILE * detail) / detail - Math.round(this.width / 2);
    this.top = Math.round(y * TILE * detail) / detail - Math.round(this.height / 2);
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
