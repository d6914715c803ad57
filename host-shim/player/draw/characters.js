import { INK, TILE } from "./art/palette.js";
import { at, FEET_PX, ring, shadow, stand } from "./paint.js";
import {
  creatureOf,
  heroSprite,
  itemLook,
  itemSprite,
  monsterSprite,
  silhouette,
} from "./sprites.js";

/**
 * @typedef {import("./stage.js").Frame} Frame
 * @typedef {import("./explored.js").Entity} Entity
 */

/** The id of the player's own character, which is not among the view's entities. */
export const ME = -1;

const STRIDES = [1, 0, 2, 0];
const STRIDE_MS = 110;
const BREATH_MS = 520;

/**
 * The view's players and monsters, and the player's own character in the same form.
 * @param {import("torchpass").View} view
 * @param {number} myNetId
 * @returns {Entity[]}
 */
export function charactersOf({ me, entities = [] }, myNetId) {
  const others = entities.filter(({ type }) => type === "player" || type === "monster");
  if (!me) return others;
  const { x, y, facing, moving, hp, maxHp, down } = me;
  const own = { x, y, facing, moving };
  // What the player steers is drawn where the player is predicted to be.
  if (others.some(({ steered }) => steered)) {
    return others.map((other) => (other.steered ? { ...other, ...own } : other));
  }
  const [left, right] = ["left", "right"].map((hand) => {
    const item = me.items.find(({ slot }) => slot === hand);
    return item && itemLook(item.look, item.class);
  });
  const self = { ...own, id: ME, netId: myNetId, hp, maxHp, down, left, right };
  return [...others, { ...self, type: "player", kind: "player", look: "player" }];
}

/**
 * @param {Entity} character
 * @param {number} [stride]
 */
function spriteOf({ type, netId = 0, look }, stride) {
  return type === "player" ? heroSprite(netId, stride) : monsterSprite(look, stride);
}

/**
 * In tiles, where the top of a character's head is.
 * @param {Entity} character
 */
export function crownOf(character) {
  return character.y + (FEET_PX - (character.down ? 12 : spriteOf(character).height)) / TILE;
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
  const body = spriteOf(character, stride);
  at(frame, character, () => {
    shadow(scene, body.width);
    if (id === ME || character.steered) ring(scene, body.width / 2 + 2, INK.gold);
    else if (character.possessor !== undefined) ring(scene, body.width / 2 + 2, INK.spirit);
    if (character.windingUp) drawThreat(scene, facing, body.width / 2);
    if (character.down) return lieDown(scene, body);

    const swing = effects.swingOf(id);
    const aim = swing?.angle ?? facing;
    const lunge = swing && !calm ? Math.round(3 * Math.sin(swing.progress * Math.PI)) : 0;
    scene.translate(Math.round(Math.cos(aim) * lunge), Math.round(Math.sin(aim) * lunge));
    if (stride > 0) scene.translate(0, -1);
    if (Math.cos(aim) < -0.01) scene.scale(-1, 1);
    const breath = moving || calm ? 0 : beat % 2;
    if (character.left) {
      const item = itemSprite(character.left);
      scene.drawImage(item, -6 - (item.width >> 1), FEET_PX - item.height + breath);
    }
    drawBody(scene, body, breath);
    const tint = effects.isHurt(id) ? INK.text : character.windingUp && INK.danger;
    if (tint) {
      scene.globalAlpha = tint === INK.text && !calm ? 0.65 : 0.35;
      drawBody(scene, silhouette(body, tint), breath);
      scene.globalAlpha = 1;
    }
    scene.translate(0, breath);
    drawWeapon(
      scene,
      character,
      Math.atan2(Math.sin(aim), Math.abs(Math.cos(aim))),
      swing?.progress,
    );
  });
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
 * @param {CanvasRenderingContext2D} scene Mirrored so that the character faces right.
 * @param {Entity} character
 * @param {number} pitch The aim, in radians below the horizontal.
 * @param {number | undefined} swing From 0 to 1.
 */
function drawWeapon(scene, character, pitch, swing) {
  const right = character.type === "player" ? character.right : creatureOf(character.look).holds;
  if (!right) return;
  const item = itemSprite(right);
  if (right === "bow") {
    scene.rotate(pitch);
    scene.drawImage(item, swing === undefined ? 3 : 2, -(item.height >> 1) - 1);
    return;
  }
  scene.translate(7, 1);
  if (swing !== undefined) scene.rotate(pitch + 0.3 + 2.2 * Math.sqrt(swing));
  else scene.rotate(character.windingUp ? -0.5 : 0.3);
  stand(scene, item, 3);
}
