// How the map of the owner's world draws its tiles and its things.

import { INK } from "./overlays.js";

/**
 * @import { View } from "torchpass"
 * @import { Project } from "./overlays.js"
 * @import { LiveLevel, State } from "./truth.js"
 */

/** @type {Record<string, number[]>} Red, green, blue and alpha. */
const TILE_COLOURS = {
  ".": [50, 43, 70, 255],
  ",": [42, 36, 60, 255],
  "#": [112, 100, 146, 255],
  "+": [214, 138, 66, 255],
  "/": [96, 68, 48, 255],
};
const SIGHT_COLOUR = "#ffb23e38";
const MIN_MARK_PX = 2.5;

/** The level as a picture of one pixel a tile, in which only changed rows are painted again. */
export class Terrain {
  #canvas = document.createElement("canvas");
  /** @type {string[]} */
  #rows = [];

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Project} project
   * @param {number} tilePx
   * @param {LiveLevel} state
   */
  draw(pen, project, tilePx, state) {
    this.#update(state);
    // Shrunk without smoothing, a wall one tile thick could vanish.
    pen.imageSmoothingEnabled = tilePx < 1;
    pen.drawImage(this.#canvas, ...project(0, 0), state.width * tilePx, state.height * tilePx);
  }

  /** @param {LiveLevel} state */
  #update({ width, height, rows }) {
    if (this.#canvas.width !== width || this.#canvas.height !== height) {
      Object.assign(this.#canvas, { width, height });
      this.#rows = [];
    }
    const changed = (/** @type {number} */ y) => rows[y] !== this.#rows[y];
    for (let y = 0; y < height; y++) {
      if (changed(y - 1) || changed(y) || changed(y + 1)) this.#paintRow(rows, y);
    }
    this.#rows = rows;
  }

  /**
   * @param {string[]} rows
   * @param {number} y
   */
  #paintRow(rows, y) {
    const line = new ImageData(this.#canvas.width, 1);
    const around = rows.slice(Math.max(0, y - 1), y + 2);
    for (let x = 0; x < line.width; x++) {
      // Solid rock is left dark, so that rooms stand out by their walls.
      const buried = around.every((row) => !/[^#]/.test(row.slice(Math.max(0, x - 1), x + 2)));
      if (!buried) line.data.set(TILE_COLOURS[rows[y][x]] ?? [], 4 * x);
    }
    this.#canvas.getContext("2d")?.putImageData(line, 0, y);
  }
}

/**
 * Lights each tile that is in anyone's sight, once.
 * @param {CanvasRenderingContext2D} pen
 * @param {Project} project
 * @param {number} tilePx
 * @param {NonNullable<View["sight"]>[]} sights
 */
export function drawSight(pen, project, tilePx, sights) {
  pen.beginPath();
  for (const { x, y, size, rows } of sights) {
    rows.forEach((bits, row) => {
      for (let from = 0, to = 0; from < size; from = ++to) {
        while (to < size && (bits >> to) & 1) to++;
        if (to > from) pen.rect(...project(x + from, y + row), (to - from) * tilePx, tilePx);
      }
    });
  }
  pen.fillStyle = SIGHT_COLOUR;
  pen.fill();
}

/**
 * Each type has its own shape as well as its own colour. Doors are drawn as tiles.
 * @param {CanvasRenderingContext2D} pen
 * @param {Project} project
 * @param {number} tilePx
 * @param {State["entities"][number]} thing
 */
export function drawThing(pen, project, tilePx, thing) {
  const [x, y] = project(thing.x, thing.y);
  const size = Math.max(MIN_MARK_PX, 0.45 * tilePx);
  pen.beginPath();
  switch (thing.type) {
    case "player":
      pen.fillStyle = INK.text;
      pen.arc(x, y, size, 0, 2 * Math.PI);
      break;
    case "monster":
      pen.fillStyle = INK.bad;
      pen.moveTo(x, y - 1.2 * size);
      pen.lineTo(x + 1.1 * size, y + size);
      pen.lineTo(x - 1.1 * size, y + size);
      break;
    case "npc":
    case "prop":
      pen.fillStyle = INK.info;
      pen.moveTo(x, y - 1.2 * size);
      pen.lineTo(x + size, y);
      pen.lineTo(x, y + 1.2 * size);
      pen.lineTo(x - size, y);
      break;
    case "item":
    case "chest":
      pen.fillStyle = INK.good;
      pen.rect(x - 0.7 * size, y - 0.7 * size, 1.4 * size, 1.4 * size);
      break;
    case "projectile":
      pen.fillStyle = INK.accent;
      pen.arc(x, y, size / 2, 0, 2 * Math.PI);
      break;
    case "exit":
    case "warp":
      pen.fillStyle = INK.info;
      pen.arc(x, y, 1.5 * size, 0, 2 * Math.PI);
      pen.arc(x, y, 0.8 * size, 0, 2 * Math.PI, true);
  }
  pen.fill();
}
