// The layers of a picture, each ready to say which pieces it has in a box.

import { Brush, inBox, objectPiece, overlap, pieceOf } from "./pieces.js";
import { FLIP_DIAGONAL } from "./tiles.js";

/** @import { Box, Piece } from "./pieces.js" */
/** @import { Tile, Tiles } from "./tiles.js" */
/** @import { Layer, MapArt, Picture } from "./types.js" */

/** Under the characters or over them. @typedef {"below" | "above"} Side */

/** What one layer may put in one box. Only a map made to stall the page comes near it. */
const MAX_PIECES = 1 << 14;

export class PictureLayer {
  /** @type {{ piece: Piece, above: boolean }[]} Its tile objects, or its image. */
  #loose = [];
  /** How far its tiles reach, from the top left corners of their cells. */
  #reach = { left: 0, top: 0, right: 0, bottom: 0 };
  /** @type {Uint32Array[]} The grids of the layers under it that are above characters. */
  #roofs;
  #layer;
  #picture;
  #size;
  #tiles;

  /**
   * @param {MapArt} map
   * @param {Picture} picture
   * @param {number} index
   * @param {Tiles} tiles
   */
  constructor({ width, height }, picture, index, tiles) {
    const layer = (this.#layer = picture.layers[index]);
    this.#picture = picture;
    this.#size = { width, height };
    this.#tiles = tiles;
    this.brush = new Brush(layer);
    this.parallax = layer.parallax;
    this.blend = layer.blend;
    // What Tiled stacks on a roof stays on it.
    const under = layer.above === undefined ? picture.layers.slice(0, index) : [];
    const roofs = under.filter(({ above }) => above);
    this.#roofs = roofs.flatMap(({ gids }) => (gids ? [gids] : []));
    /** @type {Set<Side>} The sides on which it may have pieces. */
    this.sides = new Set();
    if (layer.gids) this.#survey(layer.gids);
    for (const object of layer.objects ?? []) this.#addObject(object);
    if (layer.image) this.#addImage(tiles.ofImage(layer.image), layer.above ?? roofs.length > 0);
    for (const { above } of this.#loose) this.sides.add(above ? "above" : "below");
  }

  /**
   * The pieces that touch a box, in the order of drawing.
   * @param {Box} box
   * @param {Side} side
   * @returns {Piece[]}
   */
  piecesIn(box, side) {
    if (!this.sides.has(side)) return [];
    if (this.#layer.gids) return this.#cellsIn(this.#layer.gids, box, side === "above");
    const wanted = this.#loose.filter(({ piece, above }) => {
      return above === (side === "above") && overlap(piece, box);
    });
    return wanted
      .slice(0, MAX_PIECES)
      .map(({ piece }) => (piece.repeats ? clip(piece, box) : piece));
  }

  /** @param {Uint32Array} gids */
  #survey(gids) {
    const reach = this.#reach;
    const distinct = new Set();
    for (let at = 0; at < gids.length; at++) if (gids[at] !== gids[at - 1]) distinct.add(gids[at]);
    for (const gid of distinct) {
      const tile = this.#tiles.of(gid);
      if (!tile) continue;
      const piece = this.#cellPiece(tile, gid, 0, 0);
      reach.left = Math.min(reach.left, piece.left);
      reach.top = Math.min(reach.top, piece.top);
      reach.right = Math.max(reach.right, piece.right);
      reach.bottom = Math.max(reach.bottom, piece.bottom);
      this.sides.add(this.#layer.above || tile.above ? "above" : "below");
    }
    if (this.#roofs.length > 0) this.sides.add("above");
  }

  /**
   * @param {Uint32Array} gids
   * @param {Box} box
   * @param {boolean} wantsAbove
   */
  #cellsIn(gids, box, wantsAbove) {
    const { tileWidth, tileHeight, renderOrder } = this.#picture;
    const { width, height } = this.#size;
    const { left, top, right, bottom } = this.#reach;
    const columns = span((box.left - right) / tileWidth, (box.right - left) / tileWidth, width);
    const rows = span((box.top - bottom) / tileHeight, (box.bottom - top) / tileHeight, height);
    if (renderOrder.startsWith("left")) columns.reverse();
    if (renderOrder.endsWith("up")) rows.reverse();
    const pieces = [];
    for (const y of rows) {
      for (const x of columns) {
        const at = y * width + x;
        const tile = this.#tiles.of(gids[at]);
        if (!tile || this.#isAbove(tile, at) !== wantsAbove) continue;
        const piece = this.#cellPiece(tile, gids[at], x, y);
        if (overlap(piece, box) && pieces.push(piece) === MAX_PIECES) return pieces;
      }
    }
    return pieces;
  }

  /**
   * @param {Tile} tile
   * @param {number} at
   */
  #isAbove(tile, at) {
    return this.#layer.above || (tile.above ?? this.#roofs.some((gids) => gids[at] !== 0));
  }

  /**
   * @param {Tile} tile
   * @param {number} gid
   * @param {number} x
   * @param {number} y
   */
  #cellPiece(tile, gid, x, y) {
    const { tileWidth, tileHeight } = this.#picture;
    const [offsetX, offsetY] = this.#layer.offset;
    const [, , width, height] = tile.tileset?.fitsGrid
      ? [0, 0, tileWidth, tileHeight]
      : tile.cut.part;
    const [left, bottom] = [x * tileWidth + offsetX, (y + 1) * tileHeight + offsetY];
    const piece = pieceOf(tile, inBox(tile, gid, left, bottom, width, height));
    const isTall = (gid & FLIP_DIAGONAL ? width : height) > tileHeight;
    piece.upright = isTall && this.#standsUp(piece, tile.above);
    return piece;
  }

  /** @param {import("./types.js").TileObject} object */
  #addObject(object) {
    const tile = this.#tiles.of(object.gid);
    if (!tile) return;
    const piece = objectPiece(tile, object);
    const above = object.above ?? tile.above;
    piece.upright = this.#standsUp(piece, above);
    this.#loose.push({ piece, above: above ?? this.#layer.above ?? false });
  }

  /**
   * @param {Tile | undefined} tile
   * @param {boolean} above
   */
  #addImage(tile, above) {
    if (!tile) return;
    const [, , width, height] = tile.cut.part;
    const { offset, repeat: [across, down] = [] } = this.#layer;
    const piece = pieceOf(tile, [width, 0, 0, height, ...offset]);
    if (across) Object.assign(piece, { repeats: true, left: -Infinity, right: Infinity });
    if (down) Object.assign(piece, { repeats: true, top: -Infinity, bottom: Infinity });
    this.#loose.push({ piece, above });
  }

  /**
   * On a floor, only what is taller than it is wide is taken to stand: a tree, and not a rug.
   * @param {Piece} piece
   * @param {boolean | undefined} above
   */
  #standsUp({ left, top, right, bottom }, above) {
    if ((above ?? this.#layer.above) === false) return false;
    return !this.#layer.floor || bottom - top > right - left;
  }
}

/**
 * The whole numbers between two that are also below `count`.
 * @param {number} from
 * @param {number} to
 * @param {number} count
 */
function span(from, to, count) {
  const numbers = [];
  for (let at = Math.max(0, Math.floor(from)); at < Math.min(count, to); at++) numbers.push(at);
  return numbers;
}

/**
 * @param {Piece} piece
 * @param {Box} box
 */
function clip(piece, box) {
  return {
    ...piece,
    left: Math.max(piece.left, box.left),
    top: Math.max(piece.top, box.top),
    right: Math.min(piece.right, box.right),
    bottom: Math.min(piece.bottom, box.bottom),
  };
}

/**
 * What a canvas calls one of Tiled's blend modes.
 * @param {string} mode
 */
export function compositeOf(mode) {
  const name = mode === "normal" ? "source-over" : mode === "add" ? "lighter" : mode;
  return /** @type {GlobalCompositeOperation} */ (name);
}
