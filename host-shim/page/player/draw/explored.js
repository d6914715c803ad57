/**
 * @typedef {import("torchpass").TileChanges} TileChanges
 * @typedef {import("torchpass").TileChunk} Chunk
 * @typedef {{ tiles(sinceRevision: number): TileChanges }} TileSource
 * @typedef {import("torchpass").Entity} Entity
 */

export const CHUNK = 16;
export const WALL = { none: 0, solid: 1, closedDoor: 2, openDoor: 3 };
const ROOM = 1;
export const CORRIDOR = 2;

const LANDMARKS = ["exit", "warp", "chest", "light"];

/** A thing may reach the view a little after its tile has come into sight. */
const MISSING_MS = 600;

/**
 * One number for a tile, or for a chunk by its first tile.
 * @param {number} x
 * @param {number} y
 */
export function keyOf(x, y) {
  return Math.floor(y) * 0x4000 + Math.floor(x);
}

/**
 * @param {import("torchpass").View["sight"]} sight
 * @param {number} x
 * @param {number} y
 */
export function inSight(sight, x, y) {
  if (!sight) return false;
  const column = x - sight.x;
  return column >= 0 && column < sight.size && ((sight.rows[y - sight.y] ?? 0) >>> column) % 2 > 0;
}

/** @param {Entity} entity */
const landmarkKey = ({ type, x, y }) => type + keyOf(x, y);

/**
 * A chunk whose unknown tiles are taken from an earlier one.
 * @param {Chunk} chunk
 * @param {Chunk | undefined} earlier
 */
function overlaid(chunk, earlier) {
  if (!earlier) return chunk;
  /** @param {"floor" | "wall"} layer */
  const merged = (layer) =>
    chunk[layer].map((code, index) => (chunk.floor[index] > 0 ? code : earlier[layer][index]));
  return { ...chunk, floor: merged("floor"), wall: merged("wall") };
}

/** What one player remembers of the level: its tiles, and the things in it that never move. */
export class Explored {
  revision = 0;
  /** Grows with every change, where `revision` may start again. */
  version = 0;
  level = 0;
  /** Names this copy of the level, in this campaign. */
  key = "";
  /** @type {(() => void) | undefined} Called just before the level is forgotten. */
  onLeave;
  /** @type {Map<number, Chunk>} */
  chunks = new Map();
  /** @type {Map<string, Entity>} */
  landmarks = new Map();
  /** @type {import("../../../core/art/level.js").Level | undefined} */
  #whole;
  /** @type {Map<string, number>} Since when each landmark's tile has been seen without it. */
  #missing = new Map();

  /**
   * Takes the floors and walls that have not been seen from a level's own map.
   * @param {import("../../../core/art/level.js").Level | undefined} level
   */
  fillFrom(level) {
    if (level !== this.#whole) this.version++;
    this.#whole = level;
  }

  /**
   * @param {TileSource} source
   * @param {Entity[]} entities
   */
  update(source, entities) {
    let changes = source.tiles(this.revision);
    // A replay that is wound back has an earlier revision.
    if (changes.revision < this.revision) changes = { ...source.tiles(0), reset: true };
    if (changes.reset && (this.chunks.size > 0 || this.landmarks.size > 0)) this.#forget();
    this.revision = changes.revision;
    this.level = changes.level;
    this.key = changes.key ?? "";
    for (const chunk of changes.chunks) {
      const key = keyOf(chunk.x, chunk.y);
      this.chunks.set(key, overlaid(chunk, this.chunks.get(key)));
    }
    if (changes.chunks.length > 0) this.version++;
    for (const entity of entities) {
      if (!LANDMARKS.includes(entity.type)) continue;
      this.landmarks.set(landmarkKey(entity), entity);
    }
  }

  /**
   * Forgets the landmarks that a story has taken away.
   * @param {import("torchpass").View} view
   * @param {number} nowMs
   */
  forgetMissing({ sight, entities = [] }, nowMs) {
    const present = new Set(entities.map(landmarkKey));
    const missing = new Map();
    for (const [key, { x, y }] of this.landmarks) {
      if (present.has(key) || !inSight(sight, Math.floor(x), Math.floor(y))) continue;
      const sinceMs = this.#missing.get(key) ?? nowMs;
      if (nowMs - sinceMs < MISSING_MS) missing.set(key, sinceMs);
      else if (this.landmarks.delete(key)) this.version++;
    }
    this.#missing = missing;
  }

  /**
   * Adds what was explored on an earlier visit. What has been seen since wins.
   * @param {Chunk[]} chunks
   * @param {Entity[]} landmarks
   */
  recall(chunks, landmarks) {
    for (const chunk of chunks) {
      const key = keyOf(chunk.x, chunk.y);
      this.chunks.set(key, overlaid(this.chunks.get(key) ?? chunk, chunk));
    }
    for (const landmark of landmarks) {
      const key = landmarkKey(landmark);
      if (!this.landmarks.has(key)) this.landmarks.set(key, landmark);
    }
    this.version++;
  }

  #forget() {
    this.onLeave?.();
    this.chunks.clear();
    this.landmarks.clear();
    this.version++;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  chunkAt(x, y) {
    return this.chunks.get(keyOf(x & -CHUNK, y & -CHUNK));
  }

  /**
   * @param {"floor" | "wall"} layer
   * @param {number} x
   * @param {number} y
   */
  at(layer, x, y) {
    const [chunk, index] = [this.chunkAt(x, y), (y & (CHUNK - 1)) * CHUNK + (x & (CHUNK - 1))];
    if (!this.#whole?.contains(x, y) || chunk?.floor[index]) return chunk?.[layer][index] ?? 0;
    return layer === "floor" ? ROOM : Number(this.#whole.isWall(x, y));
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  knows(x, y) {
    return this.at("floor", x, y) > 0 || this.at("wall", x, y) > 0;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  isWall(x, y) {
    return this.at("wall", x, y) === WALL.solid;
  }

  /**
   * Known, and not a wall.
   * @param {number} x
   * @param {number} y
   */
  isGround(x, y) {
    return this.knows(x, y) && !this.isWall(x, y);
  }
}
