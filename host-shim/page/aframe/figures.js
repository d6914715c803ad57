// Everything in sight. The platform draws the avatars, so a player is only a tag and two hands.

import { conditionOf } from "../player/hud/class-words.js";
import { billboardOf, fixtureCardOf } from "./billboard.js";
import { modelOf } from "./models.js";
import { discard, THREE } from "./platform.js";
import { textSprite } from "./text.js";

/** @typedef {import("./platform.js").Foreign} Foreign */
/** @typedef {import("../../core/view-types.js").Entity} Entity */
/** @typedef {import("../../core/art/sprites.js").Cast} Cast */
/** @typedef {import("../../core/art/level.js").Level} Level */

const PROJECTILE_HEIGHT = 1;
const AVATAR_HEIGHT = 1.85;
const BAR_WIDTH = 0.7;
/** A chest with a look of its own has no second one, so it darkens once it is empty. */
const OPENED_SHADE = 0.3;
const SPIN_PER_MS = 0.002;

export class Figures {
  object = new THREE.Group();
  /** @type {Map<number, { design: string, object: Foreign }>} */
  #drawn = new Map();
  /** @type {Cast | undefined} */
  #cast;

  /**
   * @param {Entity[]} entities
   * @param {number} nowMs
   * @param {{ cast: Cast, level?: Level, eye: { x: number, y: number } }} around
   */
  update(entities, nowMs, { cast, level, eye }) {
    const isRecast = cast !== this.#cast;
    this.#cast = cast;
    const before = this.#drawn;
    this.#drawn = new Map();
    // Doors belong to the terrain, and a player who steers a thing looks out from inside it.
    for (const entity of entities.filter(({ type, steered }) => type !== "door" && !steered)) {
      const { id, look, name, left, right, open, locked, down } = entity;
      const design = JSON.stringify([
        look,
        name,
        left,
        right,
        open,
        locked,
        down,
        entity.leftKind,
        entity.rightKind,
        entity.effects,
      ]);
      let figure = before.get(id);
      if (figure?.design === design && !isRecast) before.delete(id);
      else this.object.add((figure = { design, object: build(entity, cast, level) }).object);
      pose(figure.object, entity, nowMs);
      turn(figure.object, entity, eye, nowMs);
      this.#drawn.set(id, figure);
    }
    for (const { object } of before.values()) discard(object);
  }
}

/**
 * @param {Entity} entity
 * @param {Cast} cast
 * @param {Level} [level]
 */
function build(entity, cast, level) {
  const body = entity.type === "player" ? heldItems(entity, cast) : modelFor(entity, cast, level);
  const top = entity.type === "player" ? AVATAR_HEIGHT : body.userData.height;
  const figure = new THREE.Group().add(body);
  figure.userData.body = body;
  if (entity.type === "player" || entity.type === "npc") {
    const tag = textSprite(`${entity.name ?? ""}${entity.down ? " (down)" : ""}`, "#f4e9d8");
    tag.position.y = top + 0.35;
    figure.add(tag);
  }
  if (entity.effects) {
    const words = textSprite(entity.effects.map(conditionOf).join(", "), "#ffd27a");
    words.position.y = top + 0.6;
    figure.add(words);
  }
  if (entity.to !== undefined) {
    const sign = textSprite(entity.to, "#6dffb0");
    sign.position.y = AVATAR_HEIGHT + 0.35;
    figure.add(sign);
  }
  if (entity.maxHp) {
    const isFriend = entity.type === "player" || entity.friendly;
    const bar = new THREE.Sprite(new THREE.SpriteMaterial({ color: isFriend ? "#6c6" : "#e44" }));
    bar.position.y = top + 0.15;
    figure.add((figure.userData.bar = bar));
  }
  return figure;
}

/**
 * @param {Entity} entity
 * @param {Cast} cast
 * @param {Level} [level]
 */
function modelFor(entity, cast, level) {
  const { type, look, open, locked, class: itemClass } = entity;
  const sprite = cast.spriteOf(entity);
  const card = sprite ? billboardOf(cast, sprite, type) : level && fixtureCardOf(level, entity);
  if (card) {
    if (open) card.material.color.setScalar(OPENED_SHADE);
    card.position.y = type === "projectile" ? PROJECTILE_HEIGHT : 0;
    return Object.assign(new THREE.Group().add(card), {
      userData: { height: card.userData.height },
    });
  }
  if (type === "chest") return modelOf(open ? "openChest" : "chest");
  if (type === "exit") return modelOf(locked ? "sealedExit" : "exit");
  return modelOf(look, itemClass, type === "prop" ? "sign" : type);
}

/**
 * @param {Entity} player
 * @param {Cast} cast
 */
function heldItems({ left, right, leftKind, rightKind }, cast) {
  const hands = new THREE.Group();
  [left, right].forEach((look, hand) => {
    if (!look) return;
    const sprite = cast.spriteOf({ type: "item", kind: hand === 0 ? leftKind : rightKind, look });
    const item = sprite
      ? billboardOf(cast, sprite, "item")
      : modelOf(look, look === "sword" ? "weapon" : "item");
    item.position.set(0.25, 0.8, hand === 0 ? -0.35 : 0.35);
    hands.add(item);
  });
  return hands;
}

/**
 * @param {Foreign} figure
 * @param {Entity} entity
 * @param {number} nowMs
 */
function pose(figure, { type, x, y, facing = 0, moving, windingUp, hp = 0, maxHp = 1 }, nowMs) {
  const { body, bar } = figure.userData;
  figure.position.set(x, 0, y);
  body.rotation.y = type === "item" ? nowMs * SPIN_PER_MS : -facing;
  // A monster rears back before it strikes, which is the player's cue to step away.
  body.rotation.z = windingUp ? 0.35 : 0;
  const stride =
    moving && type !== "player" && type !== "projectile"
      ? Math.abs(Math.sin(nowMs / 90)) * 0.06
      : 0;
  body.position.y = type === "item" ? 0.3 : stride;
  bar?.scale.set(Math.max(0.01, (BAR_WIDTH * hp) / maxHp), 0.05, 1);
}

/**
 * Shows each of a figure's sprites from where the player stands.
 * @param {Foreign} figure
 * @param {Entity} entity
 * @param {{ x: number, y: number }} eye
 * @param {number} nowMs
 */
function turn(figure, { x, y, facing = 0, moving, windingUp }, eye, nowMs) {
  // On a screen, what faces the viewer faces down.
  const seen = facing - Math.atan2(eye.y - y, eye.x - x) + Math.PI / 2;
  const posture = { facing: seen, moving, attack: windingUp ? 0 : undefined };
  for (const part of figure.userData.body.children) part.userData.show?.(posture, nowMs);
}
