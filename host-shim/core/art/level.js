// One level's art, unpacked and decoded. Panes that show the same level share it, and it is freed
// when none does.

import { PictureLayer } from "./layers.js";
import { Brush, objectPiece } from "./pieces.js";
import { Tiles } from "./tiles.js";

/** @import { Piece } from "./pieces.js" */
/** @import { MapArt, PlacedObject, Scene } from "./types.js" */

/** @type {WeakMap<Scene, WeakRef<Level>>} */
const known = new WeakMap();

/** Paints the tiles of doors, chests, exits and lights. */
export const PLAIN_BRUSH = new Brush({ opacity: 1, tint: [1, 1, 1, 1] });

export class Level {
  /** False until it is known what the level has to draw. */
  isReady = false;
  /** @type {string | undefined} Why some or all of it is not drawn. */
  problem;
  /** @type {MapArt | undefined} */
  map;
  /** @type {PictureLayer[]} Empty if the level has no picture. */
  layers = [];
  /** @type {Map<PlacedObject, Piece>} The placed objects that are drawn as their tiles. */
  fixtures = new Map();

  /** @param {Scene} scene */
  static of(scene) {
    const level = known.get(scene)?.deref() ?? new Level(scene);
    known.set(scene, new WeakRef(level));
    return level;
  }

  /**
   * @private
   * @param {Scene} scene
   */
  constructor(scene) {
    this.scene = scene;
    this.isReady = !scene.unpack;
    this.ready = this.#load()
      .catch((error) => void (this.problem = error.message))
      .then(() => void (this.isReady = true));
  }

  /** The picture, once there is something of it to draw. */
  get picture() {
    return this.layers.length > 0 ? this.map?.picture : undefined;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  contains(x, y) {
    return this.map !== undefined && x >= 0 && y >= 0 && x < this.map.width && y < this.map.height;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  isWall(x, y) {
    return this.#has("walls", x, y);
  }

  /**
   * Whether a tile stops feet but not eyes.
   * @param {number} x
   * @param {number} y
   */
  isSeeThrough(x, y) {
    return this.#has("seeThrough", x, y);
  }

  /**
   * @param {"walls" | "seeThrough"} bits
   * @param {number} x
   * @param {number} y
   */
  #has(bits, x, y) {
    if (!this.map || !this.contains(x, y)) return false;
    const at = y * this.map.width + x;
    return (this.map[bits][at >> 3] >> (at & 7)) % 2 === 1;
  }

  async #load() {
    const map = await this.scene.unpack?.();
    const picture = map?.picture;
    const tiles = picture && (await Tiles.decode(picture));
    this.map = map;
    if (!map || !picture || !tiles) return;
    if (tiles.lostImages > 0) this.problem = "some of this level's images cannot be shown";
    const layers = picture.layers.map((_, index) => new PictureLayer(map, picture, index, tiles));
    this.layers = layers.filter(({ sides }) => sides.size > 0);
    for (const placed of map.placed.objects) {
      const tile = placed.tile && tiles.of(placed.tile.gid);
      if (!placed.tile || !tile) continue;
      const upright = placed.class !== "exit" && placed.tile.above !== false;
      this.fixtures.set(placed, { ...objectPiece(tile, placed.tile), upright });
    }
  }
}
