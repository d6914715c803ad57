// All that a stage keeps for the level that it shows.

import { Level } from "../../../core/art/level.js";
import { Cast } from "../../../core/art/sprites.js";
import { TILE } from "./art/palette.js";
import { Ground } from "./ground.js";
import { Scenery } from "./scenery.js";

/** @import { Art } from "../../../core/art/types.js" */

export class Setting {
  /** @type {Scenery | undefined} Absent if the level is drawn in the built-in style. */
  scenery;
  /** @type {Ground | undefined} Absent until it is known how the level is drawn. */
  ground;
  /** @type {Ground | undefined} */
  shroud;
  /** Whether the player is shown the whole map, and not only what they have explored. */
  isWhole = false;

  /**
   * @param {Art | undefined} art
   * @param {number} index
   * @param {(problem: string) => void} report
   */
  constructor(art, index, report) {
    const scene = art?.levels[index];
    this.art = art;
    this.index = index;
    this.light = scene?.light ?? "dark";
    this.level = scene && Level.of(scene);
    this.cast = new Cast(art);
    this.spriteDetail = finestDetail(this.cast);
    if (this.level?.isReady ?? true) this.#setUp();
    void this.level?.ready.then(() => {
      if (!this.ground) this.#setUp();
      if (this.level?.problem) report(this.level.problem);
    });
  }

  #setUp() {
    const { level } = this;
    this.cast = new Cast(this.art, level?.map);
    this.isWhole = this.light !== "dark" && level?.map !== undefined;
    this.scenery = level?.picture && new Scenery(level, level.picture);
    this.ground = this.scenery ? Ground.gapsIn(this.scenery) : Ground.whole();
    if (this.scenery && !this.isWhole) this.shroud = Ground.shroud();
  }
}

/**
 * The most pixels that any of a world's sprites has for one art pixel.
 * @param {Cast} cast
 */
function finestDetail(cast) {
  let finest = 0;
  for (const [section, kinds] of cast.art?.kinds ?? []) {
    for (const { sprite } of kinds.values()) {
      const [frame] = sprite?.poses.values().next().value ?? [];
      if (!sprite || !frame) continue;
      const type = section === "items" || section === "attacks" ? "item" : "monster";
      finest = Math.max(
        finest,
        frame.part[3] / (cast.sizeOf(sprite, frame, type).height * TILE) || 0,
      );
    }
  }
  return finest;
}
