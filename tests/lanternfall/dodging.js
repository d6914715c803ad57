// Getting out of the way of what the screen shows: wind-ups and shots in flight.

import { distance } from "./chart.js";

/** A threat is not acted on until it has been in view this long, as for a person. */
const REACTION_MS = 300;
const MARGIN_TILES = 0.35;
/** How much of the line ahead of a shot is kept clear of. */
const SHOT_TILES = 5;
const SHOT_RADIUS = 0.4;
const STEP_TILES = [0.6, 1.2, 2, 3, 4];
const DIRECTIONS = Array.from({ length: 12 }, (_, turn) => [
  Math.cos((turn * Math.PI) / 6),
  Math.sin((turn * Math.PI) / 6),
]);

/** The lines and circles that an entity threatens. A circle is a line of no length. */
function zonesOf(entity) {
  if (entity.type === "projectile") {
    const x = entity.x + Math.cos(entity.facing) * SHOT_TILES;
    const y = entity.y + Math.sin(entity.facing) * SHOT_TILES;
    return [{ from: entity, to: { x, y }, radius: SHOT_RADIUS }];
  }
  const { shape, radius, ends } = entity.windup;
  return ends.flatMap(([x, y]) => {
    const line = { from: entity, to: { x, y }, radius };
    // A burst goes off at the first player on its line, so the line is to be left too.
    return shape === "area"
      ? [
          { ...line, radius: 0.6 },
          { ...line, from: line.to },
        ]
      : [line];
  });
}

/** How far a place is inside a zone, in tiles. */
function depthIn({ from, to, radius }, place) {
  const [x, y] = [to.x - from.x, to.y - from.y];
  const along = ((place.x - from.x) * x + (place.y - from.y) * y) / (x * x + y * y || 1);
  const share = Math.max(0, Math.min(1, along));
  const closest = { x: from.x + x * share, y: from.y + y * share };
  return Math.max(0, radius + MARGIN_TILES - distance(place, closest));
}

export class Dodging {
  #firstSeenMs = new Map();
  #zones = [];

  update(threats, nowMs) {
    this.#firstSeenMs = new Map(threats.map(({ id }) => [id, this.#firstSeenMs.get(id) ?? nowMs]));
    // A shot was announced by its wind-up, so it is no surprise.
    const isNoticed = (it) => !it.windup || nowMs - this.#firstSeenMs.get(it.id) >= REACTION_MS;
    this.#zones = threats.filter(isNoticed).flatMap(zonesOf);
  }

  dangerAt = (place) => this.#zones.reduce((sum, zone) => sum + depthIn(zone, place), 0);

  /** The direction of the nearest safer place, if `me` is in danger. */
  wayOut(me, chart) {
    let best = { cost: this.dangerAt(me) };
    if (best.cost === 0) return undefined;
    for (const dir of DIRECTIONS) {
      for (const tiles of STEP_TILES) {
        const place = { x: me.x + dir[0] * tiles, y: me.y + dir[1] * tiles };
        if (!chart.isFree(place)) break;
        const cost = this.dangerAt(place) + tiles / 50;
        if (cost < best.cost) best = { cost, dir };
      }
    }
    return best.dir;
  }
}
