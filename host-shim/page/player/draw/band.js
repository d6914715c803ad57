// Layers that move and blend as one, kept as pictures of the squares that are on screen.

import { compositeOf } from "../../../core/art/layers.js";
import { overlap } from "../../../core/art/pieces.js";
import { cutAt } from "../../../core/art/tiles.js";
import { cycle, newSurface } from "./sprites.js";

/** @import { PictureLayer, Side } from "../../../core/art/layers.js" */
/** @import { Box, Piece } from "../../../core/art/pieces.js" */
/** @import { Picture } from "../../../core/art/types.js" */

/** @typedef {{ layer: Pick<PictureLayer, "brush">, pieces: Piece[] }} Stroke */

/** A square's side in tiles. A larger one would take too much of a frame to paint. */
const SIDE = 8;
/** Past this many, bands that no longer fit are not kept as pictures, and are painted directly. */
const MAX_KEPT_BANDS = 12;
/** Squares animate this far behind, in turn, so that no one frame repaints a whole lake. */
const LAGS_MS = [0, 17, 34];

export class Band {
  /** @type {Map<string, Square>} */
  #squares = new Map();
  /** How far parallax moves it at present, in the map's pixels. */
  shift = { x: 0, y: 0 };
  #cellPixels = 0;
  #picture;
  #side;
  #isKept;
  /** @type {string[] | undefined} The colours that its squares are painted over. */
  #backing;

  /**
   * The bands of one side of the characters, from the bottom up.
   * @param {Picture} picture
   * @param {PictureLayer[]} layers
   * @param {Side} side
   */
  static of(picture, layers, side) {
    /** @type {Band[]} */
    const bands = [];
    for (const layer of layers.filter(({ sides }) => sides.has(side))) {
      const last = bands.at(-1);
      if (last?.takes(layer)) last.layers.push(layer);
      else bands.push(new Band(picture, layer, side, bands.length < MAX_KEPT_BANDS));
    }
    return bands;
  }

  /**
   * @private
   * @param {Picture} picture
   * @param {PictureLayer} layer
   * @param {Side} side
   * @param {boolean} isKept
   */
  constructor(picture, layer, side, isKept) {
    this.#picture = picture;
    this.#side = side;
    this.#isKept = isKept;
    this.layers = [layer];
    this.parallax = layer.parallax;
    this.blend = layer.blend;
  }

  /**
   * Makes the lowest band opaque, which is far quicker to draw. False if it cannot be.
   * @param {string[]} colours What lies under it.
   */
  back(colours) {
    const isFixed = this.parallax.every((factor) => factor === 1);
    if (this.blend === "normal" && isFixed) this.#backing = colours;
    return this.#backing !== undefined;
  }

  /** @param {PictureLayer} layer */
  takes({ blend, parallax }) {
    const bothPlain = blend === "normal" && this.blend === "normal";
    return bothPlain && String(parallax) === String(this.parallax);
  }

  /**
   * Paints the squares that have come into view and one more beside it, and drops the rest.
   * @param {Box} view
   * @param {number} cellPixels A tile's side in a square's picture.
   * @param {number} nowMs
   */
  prepare(view, cellPixels, nowMs) {
    const { parallaxOrigin, tileWidth, tileHeight } = this.#picture;
    const middle = [(view.left + view.right) / 2, (view.top + view.bottom) / 2];
    const [x, y] = middle.map(
      (at, axis) => (1 - this.parallax[axis]) * (at - parallaxOrigin[axis]),
    );
    this.shift = { x: Math.round(x), y: Math.round(y) };
    if (cellPixels !== this.#cellPixels) this.#squares.clear();
    this.#cellPixels = cellPixels;
    if (!this.#isKept) return;

    const shown = this.#unshifted(view);
    const near = grown(shown, 2 * tileWidth, 2 * tileHeight);
    const kept = new Map();
    let spare = 1;
    for (const { key, box, lagMs } of this.#squaresIn(near)) {
      const ownMs = Math.max(0, nowMs - lagMs);
      let square = this.#squares.get(key);
      const isShown = overlap(box, shown);
      if (!square && (isShown || spare-- > 0)) {
        const look = { pixels: SIDE * cellPixels, backing: this.#backing };
        square = new Square(box, this.#strokesIn(box), look, ownMs);
      }
      if (isShown) square?.animate(ownMs);
      if (square) kept.set(key, square);
    }
    this.#squares = kept;
  }

  /**
   * @param {CanvasRenderingContext2D} surface In the map's pixels.
   * @param {Box} view
   * @param {number} nowMs
   */
  draw(surface, view, nowMs, strength = 1) {
    const shown = this.#unshifted(view);
    surface.save();
    surface.translate(this.shift.x, this.shift.y);
    surface.globalCompositeOperation = compositeOf(this.blend);
    if (!this.#isKept) paint(surface, this.#strokesIn(shown), nowMs, strength);
    surface.globalAlpha = strength;
    for (const { canvas, box } of this.#squares.values()) {
      if (!canvas || !overlap(box, shown)) continue;
      surface.drawImage(canvas, box.left, box.top, box.right - box.left, box.bottom - box.top);
    }
    surface.restore();
  }

  /**
   * The pieces that show in a box, each still to be moved by `shift`.
   * @param {Box} box
   */
  strokesAt(box) {
    return this.#strokesIn(this.#unshifted(box));
  }

  /**
   * Like `strokesAt`, for the pieces that stand up, and quick enough to ask for each character.
   * @param {Box} box
   */
  uprightsAt(box) {
    const squares = [...this.#squares.values()];
    const near = squares.filter((square) => square.hasUprights && overlap(square.box, box));
    if (this.parallax.some((factor) => factor !== 1)) return [];
    return near.flatMap((square) => square.uprightsAt(box));
  }

  /** @param {Box} box */
  #strokesIn(box) {
    const strokes = this.layers.map((layer) => ({
      layer,
      pieces: layer.piecesIn(box, this.#side),
    }));
    return strokes.filter(({ pieces }) => pieces.length > 0);
  }

  /** @param {Box} box */
  #unshifted({ left, top, right, bottom }) {
    const { x, y } = this.shift;
    return { left: left - x, top: top - y, right: right - x, bottom: bottom - y };
  }

  /** @param {Box} area */
  *#squaresIn(area) {
    const [width, height] = [SIDE * this.#picture.tileWidth, SIDE * this.#picture.tileHeight];
    const [firstX, firstY] = [Math.floor(area.left / width), Math.floor(area.top / height)];
    // So far out, a step of one is lost in rounding.
    if (!Number.isSafeInteger(2 * firstX) || !Number.isSafeInteger(2 * firstY)) return;
    for (let y = firstY; y * height < area.bottom; y++) {
      for (let x = firstX; x * width < area.right; x++) {
        const [left, top] = [x * width, y * height];
        const box = { left, top, right: left + width, bottom: top + height };
        yield { key: `${x} ${y}`, box, lagMs: cycle(LAGS_MS, x + y) };
      }
    }
  }
}

/** One square's picture. The layers that never change are painted once, even if others do. */
class Square {
  /** @type {HTMLCanvasElement | undefined} Absent if there is nothing in it. */
  canvas;
  /** @type {CanvasRenderingContext2D | undefined} */
  #surface;
  /** @type {(Stroke[] | HTMLCanvasElement)[]} From the bottom up, if anything is animated. */
  #steps = [];
  /** @type {Map<import("../../../core/art/tiles.js").Tile, unknown>} The frame that each tile shows. */
  #frames = new Map();
  #uprights;
  #pixels;
  #backing;

  /**
   * @param {Box} box
   * @param {Stroke[]} strokes
   * @param {{ pixels: number, backing?: string[] }} look
   * @param {number} nowMs
   */
  constructor(box, strokes, { pixels, backing }, nowMs) {
    this.box = box;
    this.#pixels = pixels;
    this.#backing = backing;
    this.#uprights = filtered(strokes, ({ upright }) => upright);
    this.hasUprights = this.#uprights.length > 0;
    if (!strokes.some(isAnimated)) {
      this.canvas = this.#bake(strokes, backing);
      return;
    }
    this.#surface = this.#newSurface(backing);
    this.canvas = this.#surface.canvas;
    for (const { tile } of strokes.flatMap(({ pieces }) => pieces)) {
      if (tile.frames.length > 0) this.#frames.set(tile, null);
    }
    // Only what lies under and over all that moves is kept, so a square has three pictures at most.
    const [first, last] = [strokes.findIndex(isAnimated), strokes.findLastIndex(isAnimated)];
    const [under, over] = [strokes.slice(0, first), strokes.slice(last + 1)];
    const moving = strokes.slice(first, last + 1);
    this.#steps = [this.#bake(under, backing) ?? [], moving, this.#bake(over) ?? []];
    this.animate(nowMs);
    finish(this.canvas);
  }

  /** @param {number} nowMs */
  animate(nowMs) {
    let hasChanged = false;
    for (const [tile, shown] of this.#frames) {
      const cut = cutAt(tile, nowMs);
      hasChanged ||= cut !== shown;
      this.#frames.set(tile, cut);
    }
    if (!hasChanged || !this.#surface) return;
    const { left, top, right, bottom } = this.box;
    if (!this.#backing) this.#surface.clearRect(left, top, right - left, bottom - top);
    for (const step of this.#steps) {
      if (Array.isArray(step)) paint(this.#surface, step, nowMs);
      else this.#surface.drawImage(step, left, top, right - left, bottom - top);
    }
  }

  /** @param {Box} box */
  uprightsAt(box) {
    // A piece that lies across squares is in each of them, and is taken from one.
    return filtered(this.#uprights, (piece) => {
      const [x, y] = [Math.max(piece.left, box.left), Math.max(piece.top, box.top)];
      return overlap(piece, box) && x >= this.box.left && y >= this.box.top;
    });
  }

  /**
   * @param {Stroke[]} strokes
   * @param {string[]} [backing]
   */
  #bake(strokes, backing) {
    if (strokes.length === 0 && !backing) return undefined;
    const surface = this.#newSurface(backing);
    paint(surface, strokes, 0);
    finish(surface.canvas);
    return surface.canvas;
  }

  /** @param {string[]} [backing] */
  #newSurface(backing) {
    const { left, top, right, bottom } = this.box;
    const surface = newSurface(this.#pixels, this.#pixels, { alpha: !backing });
    for (const fillStyle of backing ?? []) {
      Object.assign(surface, { fillStyle }).fillRect(0, 0, this.#pixels, this.#pixels);
    }
    surface.scale(this.#pixels / (right - left), this.#pixels / (bottom - top));
    surface.translate(-left, -top);
    surface.imageSmoothingEnabled = this.#pixels < right - left;
    return surface;
  }
}

/** @type {CanvasRenderingContext2D | undefined} */
let speck;

/**
 * A browser paints a canvas only when it is first used. Squares that were prepared a frame apart
 * would all be painted in the frame that brings them into view.
 * @param {HTMLCanvasElement} canvas
 */
function finish(canvas) {
  speck ??= newSurface(1, 1);
  speck.drawImage(canvas, 0, 0);
  speck.reset();
}

/** @param {Stroke} stroke */
function isAnimated({ pieces }) {
  return pieces.some(({ tile }) => tile.frames.length > 0);
}

/**
 * @param {Stroke[]} strokes
 * @param {(piece: Piece) => unknown} keeps
 */
export function filtered(strokes, keeps) {
  const kept = strokes.map(({ layer, pieces }) => ({ layer, pieces: pieces.filter(keeps) }));
  return kept.filter(({ pieces }) => pieces.length > 0);
}

/**
 * @param {CanvasRenderingContext2D} surface In the map's pixels.
 * @param {Stroke[]} strokes
 * @param {number} nowMs
 */
export function paint(surface, strokes, nowMs, strength = 1) {
  for (const { layer, pieces } of strokes) {
    for (const piece of pieces) layer.brush.paint(surface, piece, nowMs, strength);
  }
}

/**
 * @param {Box} box
 * @param {number} across
 * @param {number} down
 */
function grown({ left, top, right, bottom }, across, down) {
  return { left: left - across, top: top - down, right: right + across, bottom: bottom + down };
}
