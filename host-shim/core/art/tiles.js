// Finds the pixels of each tile of a picture.

import { Decoded } from "./images.js";

/** @import { Image, Part, Picture, Tileset } from "./types.js" */

/** @typedef {{ bitmap: ImageBitmap, part: Part }} Cut */

/**
 * @typedef {object} Tile
 * @property {Cut} cut
 * @property {{ cut: Cut | undefined, endMs: number }[]} frames Empty unless it is animated.
 * @property {Tileset} [tileset] Absent for the image of an image layer.
 * @property {boolean} [above]
 */

export const FLIP_X = 0x80000000;
export const FLIP_Y = 0x40000000;
export const FLIP_DIAGONAL = 0x20000000;
const GID_BITS = 0x0fffffff;

/** As many as two of the largest images hold, or a thousand of 256×512. */
const MAX_PIXELS = 2 * 8192 * 8192;
const DECODED_AT_ONCE = 8;

export class Tiles {
  /** How many images the browser could not decode, or had no room for. */
  lostImages = 0;
  /** @type {Map<Image, Decoded>} */
  #images = new Map();
  /** @type {Map<number, Tile | undefined>} */
  #tiles = new Map();
  #tilesets;

  /** @param {Picture} picture */
  static async decode({ tilesets, layers }) {
    const tiles = new Tiles(tilesets);
    const owners = [...tilesets.flatMap((set) => [set, ...set.tiles.values()]), ...layers];
    const waiting = owners.flatMap(({ image }) => image ?? []);
    /** @type {Set<ImageBitmap>} */
    const counted = new Set();
    let pixels = 0;
    const work = async () => {
      for (let image; pixels <= MAX_PIXELS && (image = waiting.pop());) {
        const decoded = Decoded.of(image);
        tiles.#images.set(image, decoded);
        await decoded.ready;
        const { bitmap } = decoded;
        if (!bitmap) tiles.lostImages++;
        else if (counted.size < counted.add(bitmap).size) pixels += bitmap.width * bitmap.height;
      }
    };
    await Promise.all(Array.from({ length: DECODED_AT_ONCE }, work));
    tiles.lostImages += waiting.length;
    return tiles;
  }

  /**
   * @private
   * @param {Tileset[]} tilesets
   */
  constructor(tilesets) {
    this.#tilesets = [...tilesets].sort((a, b) => a.firstGid - b.firstGid).reverse();
  }

  /**
   * @param {number} flaggedGid
   * @returns {Tile | undefined}
   */
  of(flaggedGid) {
    const gid = flaggedGid & GID_BITS;
    if (gid === 0) return undefined;
    if (!this.#tiles.has(gid)) this.#tiles.set(gid, this.#find(gid));
    return this.#tiles.get(gid);
  }

  /**
   * @param {Image} image
   * @returns {Tile | undefined}
   */
  ofImage(image) {
    const cut = this.#cutOfImage(image);
    return cut && { cut, frames: [] };
  }

  /** @param {number} gid */
  #find(gid) {
    const tileset = this.#tilesets.find(({ firstGid }) => firstGid <= gid);
    const cut = tileset && this.#cut(tileset, gid - tileset.firstGid);
    if (!cut) return undefined;
    const { animation = [], above } = tileset.tiles.get(String(gid - tileset.firstGid)) ?? {};
    let endMs = 0;
    const frames = animation.map(([id, ms]) => ({
      cut: this.#cut(tileset, id),
      // Tiled stops at a frame that has no duration.
      endMs: (endMs += ms || Infinity),
    }));
    return { cut, frames, tileset, above };
  }

  /**
   * @param {Tileset} tileset
   * @param {number} id
   */
  #cut({ image, tiles, columns, tileWidth, tileHeight, margin, spacing }, id) {
    const own = tiles.get(String(id));
    if (own?.image) return this.#cutOfImage(own.image, own.part);
    if (!image || columns === 0) return undefined;
    const left = margin + (id % columns) * (tileWidth + spacing);
    const top = margin + Math.floor(id / columns) * (tileHeight + spacing);
    return this.#cutOfImage(image, [left, top, tileWidth, tileHeight]);
  }

  /**
   * @param {Image} image
   * @param {Part} [part]
   * @returns {Cut | undefined}
   */
  #cutOfImage(image, part) {
    const bitmap = this.#images.get(image)?.bitmap;
    if (!bitmap) return undefined;
    const [left, top, width, height] = (part ??= [0, 0, bitmap.width, bitmap.height]);
    const shows = left < bitmap.width && top < bitmap.height && width > 0 && height > 0;
    return shows ? { bitmap, part } : undefined;
  }
}

/**
 * What a tile shows at a time.
 * @param {Tile} tile
 * @param {number} nowMs
 */
export function cutAt({ cut, frames }, nowMs) {
  if (frames.length === 0) return cut;
  const intoMs = nowMs % frames[frames.length - 1].endMs;
  return frames.find(({ endMs }) => intoMs < endMs)?.cut;
}
