// A piece is one tile, tile object or image where Tiled would draw it, in the map's pixels.

import { surfaceOf } from "./images.js";
import { cutAt, FLIP_DIAGONAL, FLIP_X, FLIP_Y } from "./tiles.js";

/** @import { Cut, Tile } from "./tiles.js" */
/** @import { TileObject } from "./types.js" */

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */
/** @typedef {[number, number, number, number, number, number]} Matrix */

/**
 * @typedef {Box & { tile: Tile, matrix: Matrix, opacity: number, upright?: boolean,
 *   repeats?: boolean }} Piece `matrix` takes a square of side 1 to its place. An upright one hides
 *   whoever stands behind its foot. One that repeats fills its whole box.
 */

/** Past this, a layer forgets its tinted tiles and makes them anew. */
const MAX_TINTED_PIXELS = 16 << 20;

/**
 * A tile in a box, by that box's bottom left corner.
 * @param {Tile} tile
 * @param {number} gid For its flip bits.
 * @param {number} left
 * @param {number} bottom
 * @param {number} width
 * @param {number} height
 * @returns {Matrix}
 */
export function inBox({ cut, tileset }, gid, left, bottom, width, height) {
  const [, , ownWidth, ownHeight] = cut.part;
  let [scaleX, scaleY] = [width / ownWidth, height / ownHeight];
  if (tileset?.keepsAspect) scaleX = scaleY = Math.min(scaleX, scaleY);
  const [offsetX, offsetY] = tileset?.offset ?? [0, 0];
  const [across, down] = [ownWidth * scaleX, ownHeight * scaleY];
  const [signX, signY] = [gid & FLIP_X ? -1 : 1, gid & FLIP_Y ? -1 : 1];
  const isTurned = gid & FLIP_DIAGONAL;
  const middleX = left + (isTurned ? height : width) / 2 + offsetX * scaleX;
  const middleY = bottom - (isTurned ? width : height) / 2 + offsetY * scaleY;
  const [a, b, c, d] = isTurned
    ? [0, across * signY, down * signX, 0]
    : [across * signX, 0, 0, down * signY];
  return [a, b, c, d, middleX - (a + c) / 2, middleY - (b + d) / 2];
}

/**
 * @param {Tile} tile
 * @param {TileObject} object
 */
export function objectPiece(tile, { gid, at, size, anchor, rotation, opacity }) {
  const [width, height] = size;
  const [left, bottom] = [-anchor[0] * width, (1 - anchor[1]) * height];
  const [a, b, c, d, x, y] = inBox(tile, gid, left, bottom, width, height);
  const angle = (rotation * Math.PI) / 180;
  /** @type {(x: number, y: number) => [number, number]} */
  const turn = (x, y) => [
    x * Math.cos(angle) - y * Math.sin(angle),
    x * Math.sin(angle) + y * Math.cos(angle),
  ];
  const [cornerX, cornerY] = turn(x, y);
  return pieceOf(tile, [...turn(a, b), ...turn(c, d), at[0] + cornerX, at[1] + cornerY], opacity);
}

/**
 * @param {Tile} tile
 * @param {Matrix} matrix
 * @returns {Piece}
 */
export function pieceOf(tile, matrix, opacity = 1) {
  // On whole pixels, or a canvas would blur its edges.
  matrix[4] = Math.round(matrix[4]);
  matrix[5] = Math.round(matrix[5]);
  const [a, b, c, d, x, y] = matrix;
  return {
    tile,
    matrix,
    opacity,
    left: x + Math.min(0, a) + Math.min(0, c),
    right: x + Math.max(0, a) + Math.max(0, c),
    top: y + Math.min(0, b) + Math.min(0, d),
    bottom: y + Math.max(0, b) + Math.max(0, d),
  };
}

/**
 * @param {Box} a
 * @param {Box} b
 */
export function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** Paints pieces with one layer's opacity and tint. */
export class Brush {
  /** @type {Map<Cut, HTMLCanvasElement>} */
  #tinted = new Map();
  #tintedPixels = 0;
  #colour;
  #opacity;

  /** @param {{ opacity: number, tint: number[] }} style */
  constructor({ opacity, tint: [red, green, blue, alpha] }) {
    const channels = [red, green, blue].map((share) => Math.round(share * 255));
    this.#colour = channels.some((channel) => channel < 255) ? `rgb(${channels})` : undefined;
    this.#opacity = opacity * alpha;
  }

  /**
   * @param {CanvasRenderingContext2D} surface In the map's pixels.
   * @param {Piece} piece
   * @param {number} nowMs
   */
  paint(surface, piece, nowMs, strength = 1) {
    const cut = cutAt(piece.tile, nowMs);
    if (!cut) return;
    const tinted = this.#colour && this.#tint(cut, this.#colour);
    const source = tinted || cut.bitmap;
    const [left, top, width, height] = tinted ? [0, 0, tinted.width, tinted.height] : cut.part;
    const [a, b, c, d, x, y] = piece.matrix;
    surface.globalAlpha = this.#opacity * piece.opacity * strength;
    if (piece.repeats) {
      const pattern = /** @type {CanvasPattern} */ (surface.createPattern(source, "repeat"));
      pattern.setTransform({ e: x, f: y });
      surface.fillStyle = pattern;
      surface.fillRect(piece.left, piece.top, piece.right - piece.left, piece.bottom - piece.top);
    } else if (a > 0 && d > 0 && b === 0 && c === 0) {
      surface.drawImage(source, left, top, width, height, x, y, a, d);
    } else {
      surface.save();
      surface.transform(a, b, c, d, x, y);
      surface.drawImage(source, left, top, width, height, 0, 0, 1, 1);
      surface.restore();
    }
    surface.globalAlpha = 1;
  }

  /**
   * @param {Cut} cut
   * @param {string} colour
   */
  #tint(cut, colour) {
    const known = this.#tinted.get(cut);
    if (known) return known;
    const surface = surfaceOf(cut.bitmap, cut.part);
    const { canvas } = surface;
    surface.globalCompositeOperation = "multiply";
    surface.fillStyle = colour;
    surface.fillRect(0, 0, canvas.width, canvas.height);
    // Multiplying filled what was clear.
    surface.globalCompositeOperation = "destination-in";
    surface.drawImage(cut.bitmap, -cut.part[0], -cut.part[1]);
    if (this.#tintedPixels > MAX_TINTED_PIXELS) {
      this.#tinted.clear();
      this.#tintedPixels = 0;
    }
    this.#tintedPixels += canvas.width * canvas.height;
    this.#tinted.set(cut, canvas);
    return canvas;
  }
}
