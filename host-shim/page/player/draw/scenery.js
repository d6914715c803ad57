// A level's own picture on one stage: what is under the characters, among them and over them.

import { PLAIN_BRUSH } from "../../../core/art/level.js";
import { overlap } from "../../../core/art/pieces.js";
import { INK, TILE } from "./art/palette.js";
import { Band, filtered, paint } from "./band.js";
import { keyOf, WALL } from "./explored.js";
import { FEET_PX } from "./paint.js";
import { Roofs } from "./roofs.js";
import { newSurface } from "./sprites.js";

/** @import { Level } from "../../../core/art/level.js" */
/** @import { Box, Piece } from "../../../core/art/pieces.js" */
/** @import { Picture } from "../../../core/art/types.js" */
/** @import { Frame } from "./stage.js" */

/** How much of a tree covers the player's own hero, who must never be lost behind one. */
const HERO_COVER = 0.6;

export class Scenery {
  /** @type {Map<string, Piece>} The tiles of chests, exits and the like, by class and place. */
  #fixtures = new Map();
  /** @type {{ piece: Piece, x: number, y: number, when?: boolean }[]} */
  #doors = [];
  /** @type {Piece[]} The tall ones among these that this frame has drawn so far. */
  #standing = [];
  #scratch = newSurface(1, 1);
  /** @type {Box} What is on screen, in the map's pixels. */
  #view = { left: 0, top: 0, right: 0, bottom: 0 };
  #nowMs = 0;
  /** @type {string[]} The colours under the layers, unless the lowest band has them. */
  #backdrop;
  #below;
  #above;
  #roofs;

  /**
   * @param {Level} level
   * @param {Picture} picture
   */
  constructor(level, picture) {
    this.level = level;
    this.picture = picture;
    this.#below = Band.of(picture, level.layers, "below");
    this.#above = Band.of(picture, level.layers, "above");
    const [red, green, blue, alpha] = picture.background ?? [0, 0, 0, 0];
    const colours = [INK.night, `rgb(${red} ${green} ${blue} / ${alpha / 255})`];
    this.#backdrop = this.#below[0]?.back(colours) ? [] : colours;
    this.#roofs = new Roofs(level, picture, this.#above);
    for (const [{ class: type, name, x, y, when }, piece] of level.fixtures) {
      if (type === "door") this.#doors.push({ piece, x, y, when });
      else {
        // Two props may share a tile, each under its own `when`, as a lamp that is lit or dark.
        this.#fixtures.set(type + keyOf(x, y), piece).set(`${type}${keyOf(x, y)} ${name}`, piece);
      }
    }
  }

  /** @param {Pick<Frame, "scene" | "camera" | "nowMs" | "calm">} frame */
  drawBelow({ scene, camera, nowMs, calm }) {
    const { left, top, width, height } = camera;
    this.#view = this.boxOf(left / TILE, top / TILE, width / TILE, height / TILE);
    this.#standing = [];
    this.#nowMs = calm ? 0 : nowMs;
    for (const band of [...this.#below, ...this.#above]) {
      band.prepare(this.#view, Math.round(TILE * camera.mapDetail), this.#nowMs);
    }
    for (const fillStyle of this.#backdrop) {
      Object.assign(scene, { fillStyle }).fillRect(left, top, width + 1, height + 1);
    }
    this.#inMapPixels(scene, () => {
      for (const band of this.#below) band.draw(scene, this.#view, this.#nowMs);
    });
  }

  /**
   * @param {Pick<Frame, "scene" | "elapsedMs">} frame
   * @param {{ x: number, y: number } | undefined} hero
   */
  drawAbove({ scene, elapsedMs }, hero) {
    if (this.#above.length === 0) return;
    this.#roofs.follow(hero, this.#view, elapsedMs);
    this.#inMapPixels(scene, () => this.#roofs.draw(scene, this.#view, this.#nowMs));
  }

  /**
   * Draws a figure, less what the tall tiles and objects in front of it cover. Those stay in their
   * own layers, so that the map looks as it does in Tiled.
   * @param {Frame} frame
   * @param {{ x: number, y: number }} place
   * @param {{ reach: number, isHero: boolean }} figure How far it may reach from there, in tiles.
   * @param {(frame: Frame) => void} draw
   */
  drawAmong(frame, { x, y }, { reach, isHero }, draw) {
    const box = this.boxOf(x - reach, y - reach, 2 * reach, 2 * reach);
    const foot = (y + FEET_PX / TILE) * this.picture.tileHeight;
    const uprights = this.#below.flatMap((band) => band.uprightsAt(box));
    const fixtures = this.#standing.filter((piece) => overlap(piece, box));
    uprights.push({ layer: { brush: PLAIN_BRUSH }, pieces: fixtures });
    const inFront = filtered(uprights, ({ bottom }) => bottom > foot);
    if (inFront.length === 0) return draw(frame);

    const { scene, detail } = frame;
    const scratch = this.#scratch;
    const side = Math.ceil(2 * reach * TILE * detail);
    if (scratch.canvas.width < side) Object.assign(scratch.canvas, { width: side, height: side });
    const [left, top] = [x, y].map((along) => Math.floor((along - reach) * TILE * detail));
    scratch.reset();
    scratch.imageSmoothingEnabled = false;
    scratch.setTransform(detail, 0, 0, detail, -left, -top);
    draw({ ...frame, scene: scratch });
    scratch.globalCompositeOperation = "destination-out";
    this.#inMapPixels(scratch, () => paint(scratch, inFront, this.#nowMs, isHero ? HERO_COVER : 1));
    const size = side / detail;
    scene.drawImage(scratch.canvas, 0, 0, side, side, left / detail, top / detail, size, size);
  }

  /**
   * The doors that are tile objects. An open one is only a trace.
   * @param {Frame} frame
   */
  drawDoors({ scene, explored, camera }) {
    for (const { piece, x, y, when } of this.#doors) {
      const wall = explored.at("wall", x, y);
      if (when && wall <= WALL.solid) continue;
      const isOpen = wall === WALL.openDoor;
      if (camera.shows({ x, y }, 8)) this.drawPiece(scene, piece, isOpen ? 0.2 : 1);
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  hasDoorTile(x, y) {
    const { left, top } = this.boxOf(x + 0.5, y + 0.5, 0, 0);
    return this.#doors.some(({ piece, ...door }) => {
      const covers =
        piece.left <= left && left <= piece.right && piece.top <= top && top <= piece.bottom;
      return covers || (door.x === x && door.y === y);
    });
  }

  /**
   * The tile that a chest, an exit, a light or a prop was placed as.
   * @param {{ type: string, name?: string, x: number, y: number }} thing
   */
  fixtureOf({ type, name = "", x, y }) {
    const place = type + keyOf(x, y);
    return this.#fixtures.get(`${place} ${name.toLowerCase()}`) ?? this.#fixtures.get(place);
  }

  /**
   * @param {CanvasRenderingContext2D} scene
   * @param {Piece} piece
   * @param {number} strength
   */
  drawPiece(scene, piece, strength) {
    const isTall = piece.bottom - piece.top > this.picture.tileHeight;
    if (piece.upright && isTall && strength === 1) this.#standing.push(piece);
    this.#inMapPixels(scene, () => PLAIN_BRUSH.paint(scene, piece, this.#nowMs, strength));
  }

  /**
   * Whether the map draws anything on a tile.
   * @param {number} x
   * @param {number} y
   */
  covers(x, y) {
    if (this.picture.background) return true;
    const box = this.boxOf(x + 0.25, y + 0.25, 0.5, 0.5);
    return this.level.layers.some(
      (layer) => layer.piecesIn(box, "below").length + layer.piecesIn(box, "above").length > 0,
    );
  }

  /**
   * A box in tiles, in the map's pixels.
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {number} height
   * @returns {Box}
   */
  boxOf(x, y, width, height) {
    const { tileWidth, tileHeight } = this.picture;
    const [left, top] = [x * tileWidth, y * tileHeight];
    return { left, top, right: left + width * tileWidth, bottom: top + height * tileHeight };
  }

  /**
   * @param {CanvasRenderingContext2D} scene
   * @param {() => void} draw
   */
  #inMapPixels(scene, draw) {
    scene.save();
    scene.scale(TILE / this.picture.tileWidth, TILE / this.picture.tileHeight);
    draw();
    scene.restore();
  }
}
