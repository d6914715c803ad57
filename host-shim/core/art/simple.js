// A world's art as tilesets and grids of tiles, for a host that draws no more than that.

import { inflateGids } from "./file.js";
import { openArt } from "./read.js";

/**
 * Lengths are in pixels, and images are the files that the creator saved.
 *
 * @typedef {object} TilesetArt
 * @property {number} firstGid
 * @property {number} columns
 * @property {number} tileWidth
 * @property {number} tileHeight
 * @property {number} margin
 * @property {number} spacing
 * @property {number} [transparentColour] The colour of `image` to leave out, as `0xRRGGBB`.
 * @property {Uint8Array<ArrayBuffer>} [image] Absent if it is missing or no tile of it is used.
 * @property {Record<number, Uint8Array<ArrayBuffer>>} [images] For a collection: each
 *   used tile's, by id.
 */

/**
 * @typedef {object} LevelArt
 * @property {number} tileWidth
 * @property {number} tileHeight
 * @property {number} width
 * @property {number} height
 * @property {TilesetArt[]} tilesets Ordered by `firstGid`.
 * @property {{ name: string, opacity: number, gids: Uint32Array }[]} layers
 *   The visible ones, from the bottom up. Gids run row by row and keep Tiled's four flip bits.
 */

/** @typedef {{ name: string, levels: (LevelArt | null)[] }} WorldArt */

/**
 * The tile layers and images in a compiled world. A level is `null` if it is generated, or if none
 * of its images was found.
 *
 * @param {Uint8Array} bytes
 * @returns {Promise<WorldArt>}
 */
export async function worldArt(bytes) {
  const { art, simpleLevels } = openArt(bytes);
  const levels = [];
  for (const level of simpleLevels) levels.push(level ? await unpack(level) : null);
  return { name: art.name, levels };
}

/**
 * @param {import("./read.js").SimpleLevel} level
 * @returns {Promise<LevelArt>}
 */
async function unpack(level) {
  const tilesets = level.tilesets.map(({ images, ...tileset }) => ({
    ...tileset,
    ...(images.length > 0 && { images: Object.fromEntries(images) }),
  }));
  const layers = level.layers.map(async (layer) => ({
    ...layer,
    gids: await inflateGids(layer.gids, level.width * level.height),
  }));
  return { ...level, tilesets, layers: await Promise.all(layers) };
}
