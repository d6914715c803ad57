import { inSight } from "#player/draw/explored.js";

/** @import { TileChanges, TileChunk, View } from "torchpass" */

/** A chunk's `wall` values, as the owner's rows spell them. Where there is none, the floor shows. */
const WALL_SIGNS = ["", "#", "+", "/"];
const FLOOR_SIGNS = ["", ".", ","];
const DOOR_SIGNS = "+/";

/** The tiles that one player has been told of. */
export class KnownMap {
  #source;
  #revision = 0;
  #chunkSize = 0;
  /** @type {Map<string, TileChunk>} */
  #chunks = new Map();
  level = -1;

  /** @param {{ tiles(sinceRevision: number): TileChanges }} source */
  constructor(source) {
    this.#source = source;
  }

  update() {
    const { revision, reset, level, chunkSize, chunks } = this.#source.tiles(this.#revision);
    if (reset) this.#chunks.clear();
    for (const chunk of chunks) this.#chunks.set(`${chunk.x},${chunk.y}`, chunk);
    this.#revision = revision;
    this.#chunkSize = chunkSize;
    this.level = level;
  }

  /**
   * Counts the known walls and doors, and the tiles that differ from the owner's. A door that is out of sight
   * is remembered as it was, so it need only be a door.
   * @param {string[]} rows
   * @param {View["sight"]} sight
   */
  compare(rows, sight) {
    const counts = { walls: 0, doors: 0, wrong: 0 };
    for (const chunk of this.#chunks.values()) {
      chunk.floor.forEach((floor, index) => {
        const known = WALL_SIGNS[chunk.wall[index]] || FLOOR_SIGNS[floor];
        if (!known) return;
        const x = chunk.x + (index % this.#chunkSize);
        const y = chunk.y + Math.floor(index / this.#chunkSize);
        const real = rows[y]?.[x];
        const isDoor = DOOR_SIGNS.includes(known);
        const remembered = isDoor && DOOR_SIGNS.includes(real) && !inSight(sight, x, y);
        if (isDoor) counts.doors++;
        else if (known === "#") counts.walls++;
        if (known !== real && !remembered) counts.wrong++;
      });
    }
    return counts;
  }
}
