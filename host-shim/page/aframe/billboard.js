// A world's own sprite, as a card that turns to the camera and shows the side that is towards it.

import { surfaceOf } from "../../core/art/images.js";
import { canvasOf, frameOf } from "../../core/art/sprites.js";
import { pixelTexture } from "./floor.js";
import { THREE } from "./platform.js";

/** @import { Cast, Posture } from "../../core/art/sprites.js" */
/** @import { Sprite } from "../../core/art/types.js" */
/** @import { Foreign } from "./platform.js" */

/** A sprite of one tile is a character, and would be a small one at a metre. */
const METRES_PER_TILE = { carried: 0.6, standing: 1.3 };

/**
 * @param {Cast} cast
 * @param {Sprite} sprite
 * @param {string} type
 * @returns {Foreign} `userData.show(posture, nowMs)` picks its frame. `facing` is as on a screen.
 */
export function billboardOf(cast, sprite, type) {
  const card = new THREE.Sprite(new THREE.SpriteMaterial({ alphaTest: 0.5 }));
  const isCarried = type === "item" || type === "projectile";
  const metres = isCarried ? METRES_PER_TILE.carried : METRES_PER_TILE.standing;
  let shown = { canvas: /** @type {unknown} */ (undefined), mirrored: false };
  card.center.set(0.5, 0);
  card.userData.show = (/** @type {Posture} */ posture, /** @type {number} */ nowMs) => {
    const { frame, mirrored } = frameOf(sprite, posture, nowMs);
    const { width, height } = cast.sizeOf(sprite, frame, type);
    const canvas = canvasOf(frame);
    card.scale.set(width * metres, height * metres, 1);
    card.userData.height = height * metres;
    card.visible = canvas !== undefined;
    if (!canvas || (canvas === shown.canvas && mirrored === shown.mirrored)) return;
    shown = { canvas, mirrored };
    const map = pixelTexture(canvas);
    if (mirrored) Object.assign(map, { wrapS: THREE.RepeatWrapping }).repeat.setX(-1);
    card.material.needsUpdate = !card.material.map;
    card.material.map?.dispose();
    card.material.map = map;
  };
  card.userData.show({}, 0);
  return card;
}

/**
 * The tile that a chest, a prop or the like was placed as, if it was.
 * @param {import("../../core/art/level.js").Level} level
 * @param {{ type: string, name?: string, x: number, y: number }} thing
 * @returns {Foreign | undefined}
 */
export function fixtureCardOf({ fixtures, picture }, { type, name, x, y }) {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const here = [...fixtures].filter(([it]) => it.class === type && it.x === column && it.y === row);
  const [, piece] = here.find(([it]) => it.name === name?.toLowerCase()) ?? here[0] ?? [];
  if (!piece || !picture) return undefined;
  const { bitmap, part } = piece.tile.cut;
  const map = pixelTexture(surfaceOf(bitmap, part).canvas);
  const card = new THREE.Sprite(new THREE.SpriteMaterial({ map, alphaTest: 0.5 }));
  const height = (piece.bottom - piece.top) / picture.tileHeight;
  card.center.set(0.5, 0);
  card.scale.set((piece.right - piece.left) / picture.tileWidth, height, 1);
  card.userData.height = height;
  return card;
}
