// Which sprite a thing has, and which frame of it shows.

import { Decoded, surfaceOf } from "./images.js";

/** @import { Art, MapArt, PlacedObject, Sprite, SpriteFrame } from "./types.js" */

/**
 * An entity, or as much of one as an event or an inventory tells.
 * @typedef {{ type: string, kind?: string, look?: string, name?: string, id?: number, x?: number,
 *   y?: number, heroClass?: string }} Thing
 */

/**
 * @typedef {object} Posture
 * @property {number} [facing] Radians, as in the view.
 * @property {boolean} [moving]
 * @property {boolean} [down]
 * @property {number} [attack] How far an attack has come, from 0 to 1.
 */

/** The section of `world.toml` that defines each type of entity. */
const SECTIONS = new Map([
  ["player", "player"],
  ["monster", "monsters"],
  ["item", "items"],
  ["projectile", "attacks"],
]);

/** An image with no `size` is shrunk to this many tiles, so that a large one needs no setting. */
const TALLEST = { carried: 1, standing: 3 };
const MAX_SIZE = 16;
/** A walk of three frames stands on its middle one, and swings to either side. */
const THREE_STEPS = [0, 1, 2, 1];
const MAX_REMEMBERED = 4096;

/**
 * What a world gives one of its kinds.
 * @param {Art | undefined} art
 * @param {string} section
 * @param {string} [name]
 */
export function kindArt(art, section, name = "") {
  return art?.kinds.get(section)?.get(name.toLowerCase());
}

/** Finds the sprites of one player's entities on one level. */
export class Cast {
  /** @type {Map<string, PlacedObject[]>} By class and name. */
  #placed = new Map();
  /** @type {Map<number, Sprite | undefined>} By entity id. */
  #chosen = new Map();
  #sprites;

  /**
   * @param {Art | undefined} art
   * @param {MapArt} [map]
   */
  constructor(art, map) {
    this.art = art;
    this.#sprites = map?.placed.sprites ?? [];
    for (const placed of map?.placed.objects ?? []) {
      const key = `${placed.class} ${placed.name}`;
      const alike = this.#placed.get(key) ?? [];
      this.#placed.set(key, alike);
      alike.push(placed);
    }
  }

  /**
   * A kind's own sprite wins. Then comes that of its object in the map, then that of its `look`.
   * People and props have no kinds, and their `look` may name a monster or an item.
   * @param {Thing} thing
   * @returns {Sprite | undefined}
   */
  spriteOf(thing) {
    const section = SECTIONS.get(thing.type) ?? "";
    const own = (/** @type {string | undefined} */ name) =>
      kindArt(this.art, section, name)?.sprite;
    if (thing.type === "player") {
      return kindArt(this.art, "classes", thing.heroClass)?.sprite ?? own("player");
    }
    if (thing.type === "npc" || thing.type === "prop") {
      const lent = ["monsters", "items"].map((from) => kindArt(this.art, from, thing.look)?.sprite);
      return this.#placedSprite(thing) ?? lent.find(Boolean);
    }
    const carried = thing.type === "item" ? kindArt(this.art, "carried", thing.kind) : undefined;
    return own(thing.kind) ?? this.#placedSprite(thing) ?? carried?.sprite ?? own(thing.look);
  }

  /**
   * The view does not say which object of the map an entity came from. So it takes the look of the
   * nearest one of its kind, and keeps that for as long as it stays in sight.
   * @param {Thing} thing
   */
  #placedSprite({ type, kind, name, id, x = 0, y = 0 }) {
    if (this.#sprites.length === 0) return undefined;
    if (id !== undefined && this.#chosen.has(id)) return this.#chosen.get(id);
    const named = (/** @type {string | undefined} */ word) =>
      word === undefined ? undefined : this.#placed.get(`${type} ${word.toLowerCase()}`);
    const away = (/** @type {PlacedObject} */ to) => Math.hypot(to.x + 0.5 - x, to.y + 0.5 - y);
    const alike = named(name) ?? named(kind) ?? named("");
    const nearest = alike?.reduce((best, other) => (away(other) < away(best) ? other : best));
    const isFixed = type === "item" || type === "prop" || (nearest?.name === "" && type !== "npc");
    const sprite = nearest && !(isFixed && away(nearest) > 0.5) ? nearest.sprite : undefined;
    if (this.#chosen.size > MAX_REMEMBERED) this.#chosen.clear();
    if (id !== undefined) this.#chosen.set(id, this.#sprites[sprite ?? -1]);
    return this.#sprites[sprite ?? -1];
  }

  /**
   * A frame's width and height in tiles.
   * @param {Sprite} sprite
   * @param {SpriteFrame} frame
   * @param {string} type
   */
  sizeOf({ size }, { part: [, , width, height] }, type) {
    const natural = height / (this.art?.tilePixels ?? height);
    const isCarried = type === "item" || type === "projectile";
    const most = isCarried
      ? (TALLEST.carried * height) / Math.max(width, height)
      : TALLEST.standing;
    const tall = Math.min(MAX_SIZE, size ?? Math.min(natural, most));
    return { width: Math.min(MAX_SIZE, (tall * width) / height) || 0, height: tall || 0 };
  }
}

/**
 * Whether a sprite has rows for the ways that it can face.
 * @param {Sprite} sprite
 */
export function isDirectional({ poses }) {
  return ["down", "left", "right", "up"].some((direction) => poses.has(direction));
}

/**
 * @param {Sprite} sprite
 * @param {Posture} posture
 * @param {number} nowMs
 * @returns {{ frame: SpriteFrame, pose: string, mirrored: boolean }}
 */
export function frameOf(sprite, { facing = Math.PI / 2, moving, down, attack }, nowMs) {
  const [across, along] = [Math.cos(facing), Math.sin(facing)];
  const isSideways = Math.abs(across) > Math.abs(along) - 0.01;
  const [side, otherSide] = across < -0.01 ? ["left", "right"] : ["right", "left"];
  const direction = isSideways ? side : along > 0 ? "down" : "up";
  const actions = [down && "fallen", attack !== undefined && "attack", !moving && "idle", "walk"];
  /** @type {[string, boolean][]} A row that faces no way is taken to face right. */
  const choices = actions.flatMap((action) => {
    if (!action) return [];
    const prefix = action === "walk" ? "" : `${action}_`;
    return /** @type {[string, boolean][]} */ ([
      [prefix + direction, false],
      [action, side === "left"],
      [prefix + side, false],
      [prefix + otherSide, true],
    ]);
  });
  const [pose, mirrored] = choices.find(([name]) => sprite.poses.has(name)) ?? [
    [...sprite.poses.keys()][0],
    false,
  ];
  const frames = /** @type {SpriteFrame[]} */ (sprite.poses.get(pose));
  const last = frames.length - 1;
  let index;
  if (pose === "fallen") index = last;
  else if (pose.startsWith("attack"))
    index = Math.min(last, Math.floor((attack ?? 0) * frames.length));
  else if (pose.startsWith("idle") || !sprite.walks) index = loopIndex(frames, nowMs);
  else if (frames.length !== 3) index = moving ? loopIndex(frames, nowMs) : 0;
  else index = moving ? THREE_STEPS[Math.floor(nowMs / (frames[0].ms || 1)) % 4] : 1;
  return { frame: frames[index], pose, mirrored };
}

/**
 * @param {SpriteFrame[]} frames
 * @param {number} nowMs
 */
function loopIndex(frames, nowMs) {
  let leftMs = nowMs % frames.reduce((sum, { ms }) => sum + ms, 0);
  const index = frames.findIndex(({ ms }) => (leftMs -= ms) < 0);
  return Math.max(0, index);
}

/** @type {WeakMap<SpriteFrame, { decoded: Decoded, canvas?: HTMLCanvasElement }>} */
const cuts = new WeakMap();

/** @param {SpriteFrame} frame */
function cutOf(frame) {
  const cut = cuts.get(frame) ?? { decoded: Decoded.of(frame.image) };
  cuts.set(frame, cut);
  return cut;
}

/**
 * A frame's pixels, or nothing until its image is decoded.
 * @param {SpriteFrame} frame
 */
export function canvasOf(frame) {
  const cut = cutOf(frame);
  const { bitmap } = cut.decoded;
  return (cut.canvas ??= bitmap && surfaceOf(bitmap, frame.part).canvas);
}

/**
 * A frame's pixels, or nothing if the browser cannot decode its image.
 * @param {SpriteFrame} frame
 */
export async function loadCanvas(frame) {
  await cutOf(frame).decoded.ready;
  return canvasOf(frame);
}
