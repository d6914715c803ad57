import { damaged, inflate, inflateGids, parseJson, sectionsOf } from "./file.js";
import { INDEX, MAP, SIMPLE_LEVELS } from "./shapes.js";
import { levelsInVersion1, nameInVersion1, unpackVersion1 } from "./version-1.js";

/** @import { Blobs } from "./file.js" */
/** @import { Art, Bytes, MapArt, Scene } from "./types.js" */

/**
 * A level as tilesets and grids of tiles, which are still packed.
 *
 * @typedef {object} SimpleLevel
 * @property {number} tileWidth
 * @property {number} tileHeight
 * @property {number} width
 * @property {number} height
 * @property {{ firstGid: number, columns: number, tileWidth: number, tileHeight: number,
 *   margin: number, spacing: number, transparentColour?: number, image?: Bytes,
 *   images: [number, Bytes][] }[]} tilesets
 * @property {{ name: string, opacity: number, gids: Bytes }[]} layers
 */

const USUAL_TILE_PIXELS = 16;
/** The cells of all layers of a world, as the compiler limits them. */
const MAX_LAYER_CELLS = 32 << 20;
/** Room for a map's most objects, each a tile object with a sprite of its own. */
const MAX_MAP_JSON_BYTES = 32 << 20;

/**
 * The pictures, sprites and sounds in a compiled world. Each level stays packed until it is needed.
 * Throws if the file is something else, newer or damaged.
 *
 * @param {Uint8Array} world
 * @returns {Art}
 */
export function readArt(world) {
  return openArt(world).art;
}

/**
 * @param {Uint8Array} world
 * @returns {{ art: Art, simpleLevels: (SimpleLevel | undefined)[] }}
 */
export function openArt(world) {
  const { version, game, artVersion, index, blobs } = sectionsOf(world);
  const name = version === 1 ? nameInVersion1(game) : "";
  const opened = artVersion < 2 ? openVersion1(name, index, blobs) : openVersion2(index, blobs);
  let cells = 0;
  for (const level of opened.simpleLevels) {
    cells += level ? level.width * level.height * level.layers.length : 0;
  }
  if (cells > MAX_LAYER_CELLS) throw damaged();
  return opened;
}

/**
 * @param {string} name
 * @param {Bytes} index
 * @param {Blobs} blobs
 */
function openVersion1(name, index, blobs) {
  /** @type {(SimpleLevel | undefined)[]} */
  const simpleLevels = index.length > 0 ? SIMPLE_LEVELS(levelsInVersion1(index), blobs) : [];
  /** @type {Art} */
  const art = {
    name,
    tilePixels: USUAL_TILE_PIXELS,
    levels: simpleLevels.map((level) => ({
      light: "dark",
      hasExit: true,
      ...(level && { unpack: () => unpackVersion1(level) }),
    })),
    kinds: new Map(),
    sounds: new Map(),
  };
  return { art, simpleLevels };
}

/**
 * @param {Bytes} index
 * @param {Blobs} blobs
 */
function openVersion2(index, blobs) {
  const { levels, scenes, ...rest } = INDEX(parseJson(index), blobs);
  /** @type {(scene: Scene & { map?: Bytes }) => Scene} */
  const sceneOf = ({ map, ...scene }) => ({
    ...scene,
    ...(map && { unpack: () => unpackMap(map, blobs) }),
  });
  /** @type {Art} */
  const art = { tilePixels: USUAL_TILE_PIXELS, ...rest, levels: scenes.map(sceneOf) };
  return { art, simpleLevels: /** @type {(SimpleLevel | undefined)[]} */ (levels) };
}

/**
 * @param {Bytes} packed
 * @param {Blobs} blobs
 * @returns {Promise<MapArt>}
 */
async function unpackMap(packed, blobs) {
  const map = MAP(parseJson(await inflate(packed, MAX_MAP_JSON_BYTES)), blobs);
  const cells = map.width * map.height;
  /** @type {{ gids: any }[]} */
  const grids = (map.picture?.layers ?? []).filter((/** @type {any} */ layer) => layer.gids);
  if (grids.length * cells > MAX_LAYER_CELLS) throw damaged();
  await Promise.all(
    grids.map(async (layer) => (layer.gids = await inflateGids(layer.gids, cells))),
  );
  const bits = (/** @type {Bytes} */ packed) => inflate(packed, Math.ceil(cells / 8));
  return { ...map, walls: await bits(map.walls), seeThrough: await bits(map.seeThrough) };
}
