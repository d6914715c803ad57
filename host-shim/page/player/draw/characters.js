import { INK, TILE } from "./art/palette.js";
import { drawConditions } from "./conditions.js";
import { figureOf, standFigure } from "./own-sprites.js";
import { at, FEET_PX, ring, shadow, stand } from "./paint.js";
import {
  creatureOf,
  heroSprite,
  itemLook,
  itemSprite,
  monsterSprite,
  personSprite,
  silhouette,
} from "./sprites.js";

/**
 * @typedef {import("./stage.js").Frame} Frame
 * @typedef {import("./explored.js").Entity} Entity
 */

/** The id of the player's own character, which is not among the view's entities. */
export const ME = -1;

const CHARACTERS = ["player", "npc", "monster"];
const STRIDES = [1, 0, 2, 0];
const STRIDE_MS = 110;
const BREATH_MS = 520;
/** How far a built-in character reaches with its weapon and its chevrons. */
const USUAL_REACH_TILES = 2.5;
const TALL_PX = 24;
const HIDING_TILES = 2;
/** A held sprite is this much smaller than on the floor. */
const HELD_SCALE = 0.75;

/**
 * The view's players, people and monsters, and the player's own character in the same form.
 * @param {import("torchpass").View} view
 * @param {number} myNetId
 * @returns {Entity[]}
 */
export function charactersOf({ me, entities = [] }, myNetId) {
  const others = entities.filter(({ type }) => CHARACTERS.includes(type));
  if (!me) return others;
  const { x, y, facing, moving, hp, maxHp, down, effects } = me;
  const own = { x, y, facing, moving };
  // What the player steers is drawn where the player is predicted to be.
  if (others.some(({ steered }) => steered)) {
    return others.map((other) => (other.steered ? { ...other, ...own } : other));
  }
  const held = ["left", "right"].map((hand) => me.items.find(({ slot }) => slot === hand));
  const [left, right] = held.map((item) => item && itemLook(item.look, item.class));
  const hands = { left, right, leftKind: held[0]?.kind, rightKind: held[1]?.kind };
  const self = { ...own, ...hands, id: ME, netId: myNetId, hp, maxHp, down, effects };
  return [
    ...others,
    { ...self, heroClass: me.class, type: "player", kind: "player", look: "player" },
  ];
}

/**
 * @param {Frame} frame
 * @param {Entity} character
 * @param {number} [stride]
 */
function spriteOf({ view }, character, stride) {
  const { type, look, name } = character;
  if (type === "npc") return personSprite({ look, name }, stride);
  return type === "player"
    ? heroSprite(character, view.classes, stride)
    : monsterSprite(look, stride);
}

/**
 * In tiles, where the top of a character's head is.
 * @param {Frame} frame
 * @param {Entity} character
 */
export function crownOf(frame, character) {
  const { height } = figureOf(frame, character) ?? spriteOf(frame, character);
  return character.y + (FEET_PX - (character.down ? 12 : height)) / TILE;
}

/**
 * The order of drawing, from the back. Characters do not block each other, so the player's own wins
 * a close call for the front, and a monster that could hide a hero whole goes behind.
 * @param {Frame} frame
 * @param {Entity} character
 */
export function depthOf(frame, character) {
  const { id, type, y } = character;
  if (id === ME) return y + 0.5;
  const crown = type === "monster" ? crownOf(frame, character) : y;
  return y - crown > HIDING_TILES ? crown : y;
}

/**
 * Whether a place in the level lies on the picture of a character that is taller than a hero.
 * @param {Frame} frame
 * @param {Entity} character
 * @param {number[]} place
 */
export function isOnTallBody(frame, character, [x, y]) {
  const { width, height } = figureOf(frame, character) ?? spriteOf(frame, character);
  const isWithin = Math.abs(x - character.x) < width / 2 / TILE && y < character.y;
  return height > TALL_PX && isWithin && y > crownOf(frame, character);
}

/**
 * In tiles, how far from its position any part of an entity may be drawn.
 * @param {Frame} frame
 * @param {Entity} entity
 */
export function reachOf(frame, entity) {
  const { width = 0, height = 0 } = figureOf(frame, entity) ?? {};
  return Math.max(USUAL_REACH_TILES, Math.ceil(Math.max(width, height) / TILE));
}

/**
 * @param {Frame} frame
 * @param {Entity} character
 */
export function drawCharacter(frame, character) {
  const { scene, nowMs, effects, calm } = frame;
  const { id, facing = 0, moving } = character;
  const beat = Math.floor(nowMs / (moving ? STRIDE_MS : BREATH_MS)) + Math.abs(id);
  const stride = moving ? STRIDES[beat % STRIDES.length] : 0;
  const swing = effects.swingOf(id);
  const aim = swing?.angle ?? facing;
  const attack = swing?.progress ?? (character.windingUp ? 0 : undefined);
  const own = figureOf(frame, character, { facing: aim, moving, down: character.down, attack });
  const body = spriteOf(frame, character, stride);
  // A sheet's frames often have room around the figure.
  const girth = own ? Math.round(Math.min(own.width * 0.8, own.height * 0.6)) : body.width;
  at(frame, character, () => {
    shadow(scene, girth);
    if (id === ME || character.steered) ring(scene, girth / 2 + 2, INK.gold);
    else if (character.possessor !== undefined) ring(scene, girth / 2 + 2, INK.spirit);
    if (character.windingUp) drawThreat(scene, facing, girth / 2);
    if (character.down) return own ? lieOwnDown(frame, own) : lieDown(scene, body);

    const lunge = swing && !calm ? Math.round(3 * Math.sin(swing.progress * Math.PI)) : 0;
    scene.translate(Math.round(Math.cos(aim) * lunge), Math.round(Math.sin(aim) * lunge));
    // A flash must not hide a wind-up, and a party hits a boss so often that it would be bleached.
    const flashes = effects.isHurt(id) && !character.boss && !character.windingUp;
    const tint = flashes ? INK.text : character.windingUp && INK.danger;
    const tintAlpha = tint === INK.text && !calm ? 0.65 : 0.35;
    const breath = moving || calm || own ? 0 : beat % 2;
    if (own) {
      standFigure(frame, own);
      scene.globalAlpha = tintAlpha;
      if (tint && own.canvas) standFigure(frame, { ...own, canvas: silhouette(own.canvas, tint) });
      scene.globalAlpha = 1;
      // A monster's sprite has its weapon in it, and so do the frames of an attack.
      if (character.type !== "player" || own.pose.startsWith("attack")) return;
    } else if (stride > 0) scene.translate(0, -1);
    if (Math.cos(aim) < -0.01) scene.scale(-1, 1);
    if (character.left) {
      scene.save();
      scene.translate(-6, breath);
      drawHeld(frame, character.left, character.leftKind, FEET_PX);
      scene.restore();
    }
    if (!own) {
      drawBody(scene, body, breath);
      scene.globalAlpha = tintAlpha;
      if (tint) drawBody(scene, silhouette(body, tint), breath);
      scene.globalAlpha = 1;
    }
    scene.translate(0, breath);
    const pitch = Math.atan2(Math.sin(aim), Math.abs(Math.cos(aim)));
    drawWeapon(frame, character, pitch, swing?.progress);
  });
  if (!character.effects) return;
  const { height } = own ?? body;
  at(frame, character, () => drawConditions(frame, character, { girth, height }));
}

/**
 * @param {Frame} frame
 * @param {string} look
 * @param {string | undefined} kind
 * @param {number} bottom
 */
function drawHeld(frame, look, kind, bottom) {
  const own = figureOf(frame, { type: "item", kind, look });
  if (!own) return stand(frame.scene, itemSprite(look), bottom);
  standFigure(
    frame,
    { ...own, width: own.width * HELD_SCALE, height: own.height * HELD_SCALE },
    bottom,
  );
}

/**
 * @param {Frame} frame
 * @param {import("./own-sprites.js").Figure} figure
 */
function lieOwnDown(frame, figure) {
  if (figure.pose === "fallen") return standFigure(frame, figure);
  frame.scene.rotate(-Math.PI / 2);
  standFigure(frame, figure, figure.height / 2);
  frame.scene.globalAlpha = 0.45;
  const canvas = figure.canvas && silhouette(figure.canvas, INK.night);
  standFigure(frame, { ...figure, canvas }, figure.height / 2);
}

/**
 * Chevrons on the floor, the way that a blow is about to go.
 * @param {CanvasRenderingContext2D} scene
 * @param {number} facing
 * @param {number} fromPx
 */
function drawThreat(scene, facing, fromPx) {
  scene.save();
  scene.rotate(facing);
  scene.beginPath();
  for (const x of [fromPx + 3, fromPx + 8, fromPx + 13]) {
    scene.moveTo(x, -4);
    scene.lineTo(x + 3, 0);
    scene.lineTo(x, 4);
  }
  Object.assign(scene, { strokeStyle: INK.danger, lineWidth: 1.5 }).stroke();
  scene.restore();
}

/**
 * A breath sinks all but the feet by one pixel.
 * @param {CanvasRenderingContext2D} scene
 * @param {HTMLCanvasElement} body
 * @param {number} breath
 */
function drawBody(scene, body, breath) {
  const { width, height } = body;
  const [left, upper] = [-(width >> 1), height - 3];
  scene.drawImage(body, 0, upper, width, 3, left, FEET_PX - 3, width, 3);
  scene.drawImage(body, 0, 0, width, upper, left, FEET_PX - height + breath, width, upper);
}

/**
 * @param {CanvasRenderingContext2D} scene
 * @param {HTMLCanvasElement} body
 */
function lieDown(scene, body) {
  scene.rotate(-Math.PI / 2);
  stand(scene, body, body.height >> 1);
  scene.globalAlpha = 0.45;
  stand(scene, silhouette(body, INK.night), body.height >> 1);
}

/**
 * @param {Frame} frame Its scene is mirrored so that the character faces right.
 * @param {Entity} character
 * @param {number} pitch The aim, in radians below the horizontal.
 * @param {number | undefined} swing From 0 to 1.
 */
function drawWeapon(frame, character, pitch, swing) {
  const { scene, cast } = frame;
  const right = character.type === "player" ? character.right : creatureOf(character.look).holds;
  if (!right) return;
  if (right === "bow" && !cast.spriteOf({ type: "item", kind: character.rightKind, look: right })) {
    const item = itemSprite(right);
    scene.rotate(pitch);
    scene.drawImage(item, swing === undefined ? 3 : 2, -(item.height >> 1) - 1);
    return;
  }
  scene.translate(7, 1);
  if (swing !== undefined) scene.rotate(pitch + 0.3 + 2.2 * Math.sqrt(swing));
  else scene.rotate(character.windingUp ? -0.5 : 0.3);
  drawHeld(frame, right, character.rightKind, 3);
}
