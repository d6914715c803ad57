// The explored tiles as floors, walls and doors. Tile (x, y) lies at x, z = y; a tile is a metre.

import { floorOf } from "./floor.js";
import { discard, shared, THREE } from "./platform.js";

/** @typedef {import("./platform.js").Foreign} Foreign */
/** @typedef {import("../../core/view-types.js").TileChunk} TileChunk */

const HEIGHT = 3;
const FENCE_HEIGHT = 0.6;
const [WALL, CLOSED_DOOR, OPEN_DOOR] = [1, 2, 3];
/** Not one of the view's codes: a wall that the level's art says can be seen over. */
const FENCE = 4;

/**
 * Blocks in offset rows, each a little lighter or darker than its neighbour.
 * @param {{ hue: number, saturation: number, columns: number, rows: number }} pattern
 */
function masonry({ hue, saturation, columns, rows }) {
  const size = 128;
  const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = `hsl(${hue} ${saturation}% 14%)`;
  context.fillRect(0, 0, size, size);
  const [width, height] = [size / columns, size / rows];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const lightness = 34 + (((column % columns) * 7 + row * 5) % 9);
      context.fillStyle = `hsl(${hue} ${saturation}% ${lightness}%)`;
      const x = (column - (row % 2) / 2) * width;
      context.fillRect(x + 1, row * height + 0.5, width - 2, height - 1);
    }
  }
  const map = new THREE.CanvasTexture(canvas);
  map.colorSpace = THREE.SRGBColorSpace;
  return shared(new THREE.MeshLambertMaterial({ map }));
}

/** @returns {{ fits(floor: number, wall: number): boolean, shape: Foreign, look: Foreign }[]} */
function makePieces() {
  /** @type {(bottom: number, top: number) => Foreign} */
  const block = (bottom, top) =>
    shared(new THREE.BoxGeometry(1, top - bottom, 1).translate(0.5, (top + bottom) / 2, 0.5));
  const slab = shared(new THREE.PlaneGeometry(1, 1).rotateX(-Math.PI / 2).translate(0.5, 0, 0.5));
  const flags = masonry({ hue: 35, saturation: 12, columns: 2, rows: 2 });
  const cobbles = masonry({ hue: 30, saturation: 8, columns: 4, rows: 4 });
  const bricks = masonry({ hue: 220, saturation: 8, columns: 2, rows: 10 });
  const planks = masonry({ hue: 25, saturation: 50, columns: 5, rows: 1 });
  return [
    { fits: (floor, wall) => floor === 1 && wall !== WALL, shape: slab, look: flags },
    { fits: (floor, wall) => floor === 2 && wall !== WALL, shape: slab, look: cobbles },
    { fits: (_, wall) => wall === WALL, shape: block(0, HEIGHT), look: bricks },
    { fits: (_, wall) => wall === FENCE, shape: block(0, FENCE_HEIGHT), look: planks },
    { fits: (_, wall) => wall === CLOSED_DOOR, shape: block(0, HEIGHT), look: planks },
    { fits: (_, wall) => wall === OPEN_DOOR, shape: block(2.3, HEIGHT), look: planks },
  ];
}

export class Terrain {
  object = new THREE.Group();
  #pieces = makePieces();
  /** @type {Map<string, { chunk: TileChunk, object: Foreign }>} */
  #chunks = new Map();
  #revision = 0;
  #chunkSize = 16;
  /** @type {import("../../core/art/level.js").Level | undefined} */
  #level;

  /**
   * @param {import("../../index.js").Session} session
   * @param {import("../../core/art/level.js").Level | undefined} level Its art, once that is ready.
   */
  update(session, level) {
    if (level !== this.#level) this.#revision = 0;
    this.#level = level;
    const { revision, reset, chunkSize, chunks } = session.tiles(this.#revision);
    this.#revision = revision;
    this.#chunkSize = chunkSize;
    if (reset) for (const key of this.#chunks.keys()) this.#forget(key);
    for (const chunk of chunks) {
      const key = `${chunk.x},${chunk.y}`;
      this.#forget(key);
      const object = this.#build(chunk);
      this.#chunks.set(key, { chunk, object });
      this.object.add(object);
    }
  }

  /**
   * Whether a point is in a wall, a closed door or a tile that has not been seen.
   * @param {number} x
   * @param {number} y
   */
  blocks(x, y) {
    const size = this.#chunkSize;
    const [left, top] = [x, y].map((value) => Math.floor(value / size) * size);
    const chunk = this.#chunks.get(`${left},${top}`)?.chunk;
    if (!chunk) return true;
    const index = Math.floor(y - top) * size + Math.floor(x - left);
    const wall = chunk.wall[index];
    return wall === WALL || wall === CLOSED_DOOR || (wall === 0 && chunk.floor[index] === 0);
  }

  /** @param {string} key */
  #forget(key) {
    const known = this.#chunks.get(key);
    if (known) discard(known.object);
    this.#chunks.delete(key);
  }

  /** @param {TileChunk} chunk */
  #build({ x, y, floor, wall }) {
    const group = new THREE.Group();
    group.position.set(x, 0, y);
    const size = this.#chunkSize;
    const place = new THREE.Matrix4();
    const walls = wall.map((code, tile) => {
      const isLow = this.#level?.isSeeThrough(x + (tile % size), y + Math.floor(tile / size));
      return code === WALL && isLow ? FENCE : code;
    });
    for (const { fits, shape, look } of this.#pieces) {
      const tiles = [...floor.keys()].filter((tile) => fits(floor[tile], walls[tile]));
      if (tiles.length === 0) continue;
      const mesh = new THREE.InstancedMesh(shape, look, tiles.length);
      tiles.forEach((tile, instance) => {
        mesh.setMatrixAt(instance, place.makeTranslation(tile % size, 0, Math.floor(tile / size)));
      });
      group.add(mesh);
    }
    const picture = this.#level && floorOf(this.#level, { x, y, size }, (tile) => floor[tile] > 0);
    return picture ? group.add(picture) : group;
  }
}
