// Draws what is above the characters, and fades the roof that would hide the player's own.

import { paint } from "./band.js";
import { newSurface } from "./sprites.js";

/** @import { Box } from "../../../core/art/pieces.js" */
/** @import { Picture } from "../../../core/art/types.js" */
/** @import { Band } from "./band.js" */

const FADE_MS = 220;
const FADED_OPACITY = 0.45;
/** The share of the hero that must be covered. A hat under the eaves is not enough. */
const HIDDEN_SHARE = 0.4;
/** The hero is looked for at this many places along a tile, in a picture of this many pixels. */
const STEPS = 4;
const PROBE_PIXELS = 8;
/** The hero is indoors if walls make up this much of the edge of the covered ground. */
const INDOORS_SHARE = 0.75;

export class Roofs {
  /** From 0, solid, to 1, faded. */
  #fade = 0;
  #isHiding = false;
  #checkedAt = "";
  /** @type {Box[]} The rows of tiles under the roof that is faded. */
  #rows = [];
  #probe = newSurface(PROBE_PIXELS, PROBE_PIXELS, { willReadFrequently: true });
  #picture;
  #bands;
  #level;

  /**
   * @param {import("../../../core/art/level.js").Level} level
   * @param {Picture} picture
   * @param {Band[]} bands
   */
  constructor(level, picture, bands) {
    this.#level = level;
    this.#picture = picture;
    this.#bands = bands;
  }

  /**
   * @param {{ x: number, y: number } | undefined} hero
   * @param {Box} view
   * @param {number} elapsedMs
   */
  follow(hero, view, elapsedMs) {
    const place = hero ? `${Math.round(hero.x * STEPS)} ${Math.round(hero.y * STEPS)}` : "";
    if (place !== this.#checkedAt) {
      this.#checkedAt = place;
      const { tileWidth, tileHeight } = this.#picture;
      const body = hero && {
        left: (hero.x - 0.3) * tileWidth,
        right: (hero.x + 0.3) * tileWidth,
        top: (hero.y - 0.7) * tileHeight,
        bottom: (hero.y + 0.3) * tileHeight,
      };
      this.#isHiding = body !== undefined && this.#coveredShare(body) >= HIDDEN_SHARE;
      if (body && this.#isHiding) this.#rows = this.#roofAround(body, view);
    }
    const step = (this.#isHiding ? elapsedMs : -elapsedMs) / FADE_MS;
    this.#fade = Math.max(0, Math.min(1, this.#fade + step));
  }

  /**
   * @param {CanvasRenderingContext2D} scene In the map's pixels.
   * @param {Box} view
   * @param {number} nowMs
   */
  draw(scene, view, nowMs) {
    const drawAll = (/** @type {number} */ opacity) => {
      for (const band of this.#bands) band.draw(scene, view, nowMs, opacity);
    };
    if (this.#fade === 0) return drawAll(1);
    const roof = pathOf(this.#rows);
    scene.save();
    scene.clip(roof);
    drawAll(1 - this.#fade * (1 - FADED_OPACITY));
    scene.restore();
    scene.save();
    roof.addPath(pathOf([view]));
    scene.clip(roof, "evenodd");
    drawAll(1);
    scene.restore();
  }

  /** A layer that only tints, such as the shadows of clouds, hides nobody. */
  get #solidBands() {
    return this.#bands.filter(({ blend }) => blend === "normal");
  }

  /** @param {Box} body */
  #coveredShare(body) {
    const probe = this.#probe;
    const bands = this.#solidBands.map((band) => ({ band, strokes: band.strokesAt(body) }));
    if (bands.every(({ strokes }) => strokes.length === 0)) return 0;
    probe.reset();
    for (const { band, strokes } of bands) {
      probe.resetTransform();
      probe.scale(PROBE_PIXELS / (body.right - body.left), PROBE_PIXELS / (body.bottom - body.top));
      probe.translate(band.shift.x - body.left, band.shift.y - body.top);
      paint(probe, strokes, 0);
    }
    const { data } = probe.getImageData(0, 0, PROBE_PIXELS, PROBE_PIXELS);
    const covered = data.filter((alpha, at) => at % 4 === 3 && alpha > 160);
    return covered.length / PROBE_PIXELS ** 2;
  }

  /**
   * The tiles on screen that are covered, and joined to those over the hero. Behind a house, its
   * solid part keeps its roof: maps seldom have anything worth seeing under that.
   * @param {Box} body
   * @param {Box} view
   */
  #roofAround(body, view) {
    const { tileWidth, tileHeight } = this.#picture;
    const [left, top] = [view.left / tileWidth, view.top / tileHeight].map(
      (at) => Math.floor(at) - 1,
    );
    const width = Math.ceil(view.right / tileWidth) + 1 - left;
    const height = Math.ceil(view.bottom / tileHeight) + 1 - top;
    /** @type {(box: Box, shift?: { x: number, y: number }) => number[]} */
    const cellsOf = (box, { x, y } = { x: 0, y: 0 }) => {
      const cells = [];
      const lastRow = Math.min(height, (box.bottom + y) / tileHeight - top);
      const lastColumn = Math.min(width, (box.right + x) / tileWidth - left);
      const firstColumn = Math.max(0, Math.floor((box.left + x) / tileWidth) - left);
      for (
        let row = Math.max(0, Math.floor((box.top + y) / tileHeight) - top);
        row < lastRow;
        row++
      ) {
        for (let column = firstColumn; column < lastColumn; column++)
          cells.push(row * width + column);
      }
      return cells;
    };
    /** @type {Set<number>} */
    const covered = new Set();
    for (const band of this.#solidBands) {
      for (const piece of band.strokesAt(view).flatMap(({ pieces }) => pieces)) {
        for (const cell of cellsOf(piece, band.shift)) covered.add(cell);
      }
    }
    const start = cellsOf(body).filter((cell) => covered.has(cell));
    const isWall = (/** @type {number} */ cell) =>
      this.#level.isWall(left + (cell % width), top + Math.floor(cell / width));
    const ground = flood(start, width, (cell) => covered.has(cell) && !isWall(cell));
    const isIndoors = ground.edge.filter(isWall).length >= INDOORS_SHARE * ground.edge.length;
    const joined = (isIndoors ? flood(start, width, (cell) => covered.has(cell)) : ground).inside;
    return runsOf(joined, width).map(({ row, from, to }) => ({
      left: (left + from) * tileWidth,
      right: (left + to) * tileWidth,
      top: (top + row) * tileHeight,
      bottom: (top + row + 1) * tileHeight,
    }));
  }
}

/**
 * The cells that can be reached from `start` through those that `passes` allows, and the others
 * that they border on, once for each side.
 * @param {number[]} start Numbered row by row.
 * @param {number} width
 * @param {(cell: number) => boolean} passes
 */
function flood(start, width, passes) {
  const inside = new Set(start);
  const edge = [];
  for (const cell of inside) {
    const column = cell % width;
    const beside = [column > 0 ? cell - 1 : -1, column < width - 1 ? cell + 1 : -1];
    for (const next of [...beside, cell - width, cell + width]) {
      if (passes(next)) inside.add(next);
      else edge.push(next);
    }
  }
  return { inside, edge };
}

/**
 * @param {Set<number>} cells Numbered row by row.
 * @param {number} width
 */
function runsOf(cells, width) {
  /** @type {{ row: number, from: number, to: number }[]} */
  const runs = [];
  for (const cell of [...cells].sort((a, b) => a - b)) {
    const [row, column] = [Math.floor(cell / width), cell % width];
    const last = runs.at(-1);
    if (last?.row === row && last.to === column) last.to++;
    else runs.push({ row, from: column, to: column + 1 });
  }
  return runs;
}

/** @param {Box[]} boxes */
function pathOf(boxes) {
  const path = new Path2D();
  for (const { left, top, right, bottom } of boxes)
    path.rect(left, top, right - left, bottom - top);
  return path;
}
