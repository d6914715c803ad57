import { TILE } from "./art/palette.js";
import { newSurface } from "./sprites.js";

/**
 * @typedef {import("torchpass/authoring").WorldArt} WorldArt
 * @typedef {import("torchpass/authoring").LevelArt} LevelArt
 * @typedef {{ image: ImageBitmap, x: number, y: number, width: number, height: number }} Cut
 */

const FLIP_X = 0x80000000;
const FLIP_Y = 0x40000000;
const FLIP_DIAGONAL = 0x20000000;
const GID_BITS = 0x0fffffff;

/** How many cells a tile larger than the grid may reach over. */
const MAX_OVERHANG = 8;

/** @type {WeakMap<LevelArt, TiledLevel>} */
const prepared = new WeakMap();

/**
 * A level's own pictures, or nothing if it has none or they are not decoded yet.
 * @param {WorldArt | undefined} art
 * @param {number} level
 */
export function tiledLevel(art, level) {
  const levelArt = art?.levels[level];
  if (!levelArt) return undefined;
  const tiled = prepared.get(levelArt) ?? new TiledLevel(levelArt);
  prepared.set(levelArt, tiled);
  return tiled.ready ? tiled : undefined;
}

/** Draws a map's layers as Tiled does. */
export class TiledLevel {
  ready = false;
  /** @type {Map<Uint8Array | undefined, ImageBitmap>} */
  #images = new Map();
  #art;
  #tilesets;

  /** @param {LevelArt} art */
  constructor(art) {
    this.#art = art;
    this.#tilesets = [...art.tilesets].sort((a, b) => b.firstGid - a.firstGid);
    /** Surface pixels for each art pixel, so that a finer tileset keeps its detail. */
    this.detail = Math.min(4, Math.ceil(art.tileWidth / TILE));
    const spans = art.tilesets.map((set) =>
      Math.max(set.tileWidth / art.tileWidth, set.tileHeight / art.tileHeight),
    );
    this.overhang = Math.min(MAX_OVERHANG, Math.ceil(Math.max(1, ...spans)) - 1);
    this.#decode();
  }

  /** An image that the browser cannot decode is left out, as a missing one is. */
  async #decode() {
    const decoding = this.#tilesets.flatMap((set) =>
      (set.image ? [set.image] : Object.values(set.images ?? {})).map(async (bytes) => {
        this.#images.set(bytes, await decodeImage(bytes, set.transparentColour));
      }),
    );
    await Promise.allSettled(decoding);
    this.ready = this.#images.size > 0;
  }

  /**
   * Whether any layer has a picture for this cell.
   * @param {number} x
   * @param {number} y
   */
  covers(x, y) {
    return this.#art.layers.some((layer) => this.#cut(this.#gidAt(layer, x, y)));
  }

  /**
   * Paints a square of cells, and what hangs into it from outside.
   * @param {CanvasRenderingContext2D} surface In art pixels from the level's top left.
   * @param {number} left
   * @param {number} top
   * @param {number} size
   */
  paint(surface, left, top, size) {
    for (const layer of this.#art.layers) {
      surface.globalAlpha = layer.opacity;
      for (let y = top; y < top + size + this.overhang; y++) {
        for (let x = left - this.overhang; x < left + size; x++) {
          this.#paintTile(surface, this.#gidAt(layer, x, y), x, y);
        }
      }
    }
    surface.globalAlpha = 1;
  }

  /**
   * @param {LevelArt["layers"][number]} layer
   * @param {number} x
   * @param {number} y
   */
  #gidAt(layer, x, y) {
    return x >= 0 && x < this.#art.width ? (layer.gids[y * this.#art.width + x] ?? 0) : 0;
  }

  /**
   * @param {CanvasRenderingContext2D} surface
   * @param {number} gid
   * @param {number} x
   * @param {number} y
   */
  #paintTile(surface, gid, x, y) {
    const cut = this.#cut(gid);
    if (!cut) return;
    const { image, width, height } = cut;
    const [across, down] = gid & FLIP_DIAGONAL ? [height, width] : [width, height];
    surface.save();
    // Tiled anchors a tile at the bottom left of its cell.
    surface.translate(x * TILE, (y + 1) * TILE);
    surface.scale(TILE / this.#art.tileWidth, TILE / this.#art.tileHeight);
    surface.translate(across / 2, -down / 2);
    surface.scale(gid & FLIP_X ? -1 : 1, gid & FLIP_Y ? -1 : 1);
    if (gid & FLIP_DIAGONAL) surface.transform(0, 1, 1, 0, 0, 0);
    surface.drawImage(image, cut.x, cut.y, width, height, -width / 2, -height / 2, width, height);
    surface.restore();
  }

  /**
   * @param {number} flaggedGid
   * @returns {Cut | undefined}
   */
  #cut(flaggedGid) {
    const gid = flaggedGid & GID_BITS;
    const set = gid > 0 ? this.#tilesets.find(({ firstGid }) => firstGid <= gid) : undefined;
    if (!set) return undefined;
    const id = gid - set.firstGid;
    const image = this.#images.get(set.image ?? set.images?.[id]);
    if (!image) return undefined;
    if (!set.image) return { image, x: 0, y: 0, width: image.width, height: image.height };
    const { tileWidth: width, tileHeight: height, margin, spacing } = set;
    const columns = set.columns || Math.floor((image.width - margin + spacing) / (width + spacing));
    const x = margin + (id % columns) * (width + spacing);
    return { image, x, y: margin + Math.floor(id / columns) * (height + spacing), width, height };
  }
}

/**
 * @param {Uint8Array} bytes
 * @param {number | undefined} transparentColour
 */
async function decodeImage(bytes, transparentColour) {
  const image = await createImageBitmap(new Blob([bytes.slice()]));
  if (transparentColour === undefined) return image;
  const surface = newSurface(image.width, image.height);
  surface.drawImage(image, 0, 0);
  const pixels = surface.getImageData(0, 0, image.width, image.height);
  const { data } = pixels;
  for (let at = 0; at < data.length; at += 4) {
    const colour = (data[at] << 16) | (data[at + 1] << 8) | data[at + 2];
    if (colour === transparentColour) data[at + 3] = 0;
  }
  return createImageBitmap(pixels);
}
