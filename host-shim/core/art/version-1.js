// Version 1 of the art, whose index is in postcard. It has tilesets and grids of tiles, no more.

import { damaged, inflateGids } from "./file.js";

/** @import { Bytes, MapArt, Tileset } from "./types.js" */
/** @import { SimpleLevel } from "./read.js" */

const MAX_INDEX_BYTES = 1 << 20;
const MAX_VARINT_BYTES = 5;

class Postcard {
  #at = 0;
  #bytes;

  /** @param {Bytes} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  /** @param {number} length */
  #take(length) {
    if (this.#at + length > this.#bytes.length) throw damaged();
    return this.#bytes.slice(this.#at, (this.#at += length));
  }

  integer() {
    let value = 0;
    for (let place = 0; place < MAX_VARINT_BYTES; place++) {
      const [byte] = this.#take(1);
      value += (byte & 127) * 128 ** place;
      if (byte < 128) return value;
    }
    throw damaged();
  }

  float() {
    // The shortest decimal, as Rust prints it: 0.3 and not 0.30000001192092896.
    return Number(new DataView(this.#take(4).buffer).getFloat32(0, true).toPrecision(7));
  }

  text() {
    return new TextDecoder().decode(this.#take(this.integer()));
  }

  /** @param {() => unknown} read */
  option(read) {
    return this.integer() === 0 ? null : read();
  }

  /** @param {() => unknown} read Takes at least a byte, which bounds the list. */
  list(read) {
    const entries = [];
    for (let left = this.integer(); left > 0; left--) entries.push(read());
    return entries;
  }

  /** @param {string[]} names */
  integers(...names) {
    return Object.fromEntries(names.map((name) => [name, this.integer()]));
  }
}

/**
 * A world of version 1 begins with its name.
 * @param {Bytes} game
 */
export function nameInVersion1(game) {
  return new Postcard(game).text();
}

/**
 * The levels as version 2 has them in its JSON.
 * @param {Bytes} index
 */
export function levelsInVersion1(index) {
  if (index.length > MAX_INDEX_BYTES) throw damaged();
  const read = new Postcard(index);
  const blob = () => read.integers("start", "length");
  const tileset = () => ({
    ...read.integers("firstGid", "columns", "tileWidth", "tileHeight", "margin", "spacing"),
    transparentColour: read.option(() => read.integer()),
    image: read.option(blob),
    images: read.list(() => [read.integer(), blob()]),
  });
  const level = () => ({
    ...read.integers("tileWidth", "tileHeight", "width", "height"),
    tilesets: read.list(tileset),
    layers: read.list(() => ({ name: read.text(), opacity: read.float(), gids: blob() })),
  });
  return read.list(() => read.option(level));
}

/**
 * @param {SimpleLevel} level
 * @returns {Promise<MapArt>}
 */
export async function unpackVersion1({ width, height, tileWidth, tileHeight, tilesets, layers }) {
  const grids = await Promise.all(layers.map(({ gids }) => inflateGids(gids, width * height)));
  return {
    width,
    height,
    walls: new Uint8Array(),
    seeThrough: new Uint8Array(),
    placed: { sprites: [], objects: [] },
    picture: {
      tileWidth,
      tileHeight,
      renderOrder: "right-down",
      parallaxOrigin: [0, 0],
      tilesets: tilesets.map(tilesetOf),
      layers: layers.map(({ opacity }, index) => ({
        opacity,
        offset: [0, 0],
        parallax: [1, 1],
        tint: [1, 1, 1, 1],
        blend: "normal",
        above: false,
        floor: false,
        gids: grids[index],
      })),
    },
  };
}

/**
 * @param {SimpleLevel["tilesets"][number]} tileset
 * @returns {Tileset}
 */
function tilesetOf({ image, images, transparentColour, ...sizes }) {
  return {
    ...sizes,
    offset: [0, 0],
    fitsGrid: false,
    keepsAspect: false,
    image: image && { file: image, transparentColour },
    tiles: new Map(images.map(([id, file]) => [String(id), { image: { file } }])),
  };
}
