// Ties the platform's avatar to the character. The platform moves it, and the owner judges.

import { THREE } from "./platform.js";

/** @typedef {import("./platform.js").Foreign} Foreign */

/** Wider than the game's own body, so that the owner never finds the avatar in a wall. */
const RADIUS = 0.4;
/** Short enough that no step passes through a tile. */
const STEP = 0.1;
const MAX_STEPS = 64;

export class Avatar {
  #rig;
  #space;
  /** In tiles; undefined until the game has placed the character. @type {number[] | undefined} */
  #at;

  /**
   * @param {Foreign} rig The object that the platform's controls move.
   * @param {Foreign} space The object in whose coordinates the dungeon is drawn.
   */
  constructor(rig, space) {
    this.#rig = rig;
    this.#space = space;
  }

  get isPlaced() {
    return this.#at !== undefined;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  putAt(x, y) {
    this.#at = [x, y];
    const target = this.#position().setX(x).setZ(y);
    this.#rig.position.copy(this.#rig.parent.worldToLocal(this.#space.localToWorld(target)));
  }

  /**
   * Follows the platform's last move as far as the walls allow, since A-Frame has no colliders.
   * @param {import("./terrain.js").Terrain} terrain
   * @param {number} [mostTiles] A longer move is cut short.
   */
  follow(terrain, mostTiles = Infinity) {
    const wanted = this.#position();
    let [x, y] = this.#at ?? [wanted.x, wanted.z];
    const share = Math.min(1, mostTiles / Math.hypot(wanted.x - x, wanted.z - y)) || 0;
    const [dx, dy] = [(wanted.x - x) * share, (wanted.z - y) * share];
    const steps = Math.ceil(Math.hypot(dx, dy) / STEP);
    for (let step = 0; step < Math.min(steps, MAX_STEPS); step++) {
      // Where the owner has put the avatar close to a wall, it may still move along it or away.
      const touching = contacts(terrain, x, y);
      if (contacts(terrain, x + dx / steps, y) <= touching) x += dx / steps;
      if (contacts(terrain, x, y + dy / steps) <= touching) y += dy / steps;
    }
    this.putAt(x, y);
    return { x, y };
  }

  #position() {
    return this.#space.worldToLocal(this.#rig.getWorldPosition(new THREE.Vector3()));
  }
}

/**
 * How many points of the avatar's outline, at two distances from its centre, lie in walls.
 * @param {import("./terrain.js").Terrain} terrain
 * @param {number} x
 * @param {number} y
 */
function contacts(terrain, x, y) {
  const offsets = [-RADIUS, -RADIUS / 2, RADIUS / 2, RADIUS];
  return offsets.flatMap((dx) => offsets.filter((dy) => terrain.blocks(x + dx, y + dy))).length;
}
