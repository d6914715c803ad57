import { checkBytes } from "../checks.js";
import { authoringModule } from "./module.js";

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
 * @property {Uint8Array} [image] Absent if it is missing or no tile of it is used.
 * @property {Record<number, Uint8Array>} [images] For a collection: each used tile's, by id.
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

/** @typedef {{ start: number, length: number }} Blob */
/**
 * @typedef {Omit<TilesetArt, "image" | "images" | "transparentColour"> & {
 *   transparentColour: number | null, image: Blob | null, images: [number, Blob][] }} TilesetIndex
 * @typedef {Omit<LevelArt, "tilesets" | "layers"> & {
 *   tilesets: TilesetIndex[], layers: { name: string, opacity: number, gids: Blob }[] }} LevelIndex
 */

/**
 * The tile layers and images in a compiled world. A level is `null` if it is generated, or if none
 * of its images was found.
 *
 * @param {Uint8Array} bytes
 * @returns {Promise<WorldArt>}
 */
export async function worldArt(bytes) {
  checkBytes("the world", bytes);
  const output = (await authoringModule()).readArt(bytes);
  /** @type {{ name: string, levels: (LevelIndex | null)[] }} */
  const { name, levels } = JSON.parse(output.json());
  const blobs = output.intoBytes();
  return { name, levels: levels.map((level) => level && levelArt(level, blobs)) };
}

/**
 * @param {LevelIndex} level
 * @param {Uint8Array} blobs
 * @returns {LevelArt}
 */
function levelArt(level, blobs) {
  /** @param {Blob} blob */
  const file = ({ start, length }) => blobs.subarray(start, start + length);
  const tilesets = level.tilesets.map(({ transparentColour, image, images, ...sizes }) => ({
    ...sizes,
    ...(transparentColour !== null && { transparentColour }),
    ...(image && { image: file(image) }),
    ...(images.length > 0 && {
      images: Object.fromEntries(images.map(([id, blob]) => [id, file(blob)])),
    }),
  }));
  const layers = level.layers.map(({ gids, ...layer }) => ({
    ...layer,
    gids: new Uint32Array(blobs.buffer, blobs.byteOffset + gids.start, gids.length / 4),
  }));
  return { ...level, tilesets, layers };
}
