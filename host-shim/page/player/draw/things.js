import { PROJECTILES } from "./art/items.js";
import { INK, PALETTE, TILE } from "./art/palette.js";
import { BRAZIER, CHEST, FLAMES, GRATE, LOCK, OPEN_CHEST, SCONCE, STAIRS } from "./art/props.js";
import { ME } from "./characters.js";
import { inSight } from "./explored.js";
import { TINTS } from "./light.js";
import { scatter } from "./masonry.js";
import { aimFigure, figureOf, standFigure } from "./own-sprites.js";
import { at, glow, shadow, stand } from "./paint.js";
import { cycle, itemSprite, lookUp, propSprite, sprite } from "./sprites.js";

/**
 * @typedef {import("./stage.js").Frame} Frame
 * @typedef {import("./explored.js").Entity} Entity
 */

const FLICKER_MS = 130;
/** A chest with a look of its own has no second one, so it fades once it is empty. */
const OPENED_OPACITY = 0.45;

/**
 * Draws what light falls on: an item, a prop, a chest, a lock, the exit or a torch's holder.
 * @param {Frame} frame
 * @param {Entity} thing
 */
export function drawThing(frame, thing) {
  const { scene } = frame;
  if (thing.type === "projectile") return;
  const own = figureOf(frame, thing);
  const tile = frame.setting.scenery?.fixtureOf(thing);
  const opacity = thing.open ? OPENED_OPACITY : 1;
  if (tile) frame.setting.scenery?.drawPiece(scene, tile, opacity);
  if (thing.type === "light" && !own && !tile) {
    const mount = mountOf(frame, thing);
    return at(frame, mount, () => stand(scene, sprite(mount.onWall ? SCONCE : BRAZIER), 6));
  }
  at(frame, thing, () => {
    if (thing.type === "item") {
      shadow(scene, 8);
      const float = frame.calm ? 0 : Math.round(Math.sin(frame.nowMs / 320 + thing.x * 3));
      if (own) standFigure(frame, own, 5 + float);
      else stand(scene, itemSprite(thing.look, thing.class), 3 + float);
    } else if (own || tile) {
      scene.globalAlpha = opacity;
      if (own) standFigure(frame, own, TILE / 2);
      scene.globalAlpha = 1;
    } else if (thing.type === "prop") {
      shadow(scene, 10);
      stand(scene, propSprite(thing.look));
    } else if (thing.type === "chest") {
      shadow(scene, 18);
      stand(scene, sprite(thing.open ? OPEN_CHEST : CHEST));
    } else if (thing.type === "exit") {
      stand(scene, sprite(STAIRS), 8);
      if (thing.locked) stand(scene, sprite(GRATE), 6);
    }
    // No key opens a gate, so it shows no lock.
    if (thing.locked && !thing.gate) stand(scene, sprite(LOCK), 4);
    else if (
      thing.locked &&
      !own &&
      !frame.setting.scenery?.hasDoorTile(Math.floor(thing.x), Math.floor(thing.y))
    ) {
      stand(scene, sprite(GRATE), 6);
    }
  });
}

/**
 * Draws what shines by itself, after the lighting.
 * @param {Frame} frame
 * @param {Entity} thing
 */
export function drawShine(frame, thing) {
  const { scene } = frame;
  if (thing.type === "light") drawFlame(frame, thing);
  else if (thing.type === "projectile") at(frame, thing, () => drawProjectile(frame, thing));
  else if (thing.type === "item") at(frame, thing, () => glow(scene, INK.gold, 10, 0.14));
  else if (thing.type === "warp") at(frame, thing, () => drawWarp(frame));
  else if (thing.type === "exit" && !thing.locked) {
    at(frame, thing, () => glow(scene, INK.spirit, 22, 0.4));
  }
}

/**
 * A faint shimmer on one tile, which leaves a door that the map has drawn there in plain view.
 * @param {Frame} frame
 */
function drawWarp({ scene, nowMs, calm }) {
  scene.globalAlpha = 0.22 + (calm ? 0 : 0.08 * Math.sin(nowMs / 400));
  scene.fillStyle = INK.spirit;
  scene.fillRect(-TILE / 2, -TILE / 2, TILE, TILE);
}

/**
 * @param {Frame} frame
 * @param {Entity} torch
 */
function drawFlame(frame, torch) {
  const { scene, nowMs, calm, view } = frame;
  const [x, y] = [Math.floor(torch.x), Math.floor(torch.y)];
  const live = inSight(view.sight, x, y);
  const beat = scatter(x, y) + (live && !calm ? Math.floor(nowMs / FLICKER_MS) : 0);
  const hasOwnLook = frame.cast.spriteOf(torch) ?? frame.setting.scenery?.fixtureOf(torch);
  at(frame, hasOwnLook ? torch : mountOf(frame, torch), () => {
    if (!live) scene.globalAlpha = 0.3;
    else if (frame.setting.light !== "day") glow(scene, PALETTE.f, 30 + (beat % 3), 0.42);
    if (!hasOwnLook) stand(scene, sprite(cycle(FLAMES, beat), { outline: false }), 0);
  });
}

/**
 * @param {Frame} frame
 * @param {Entity} projectile
 */
function drawProjectile(frame, projectile) {
  const { scene } = frame;
  const { look, facing = 0 } = projectile;
  if (aimFigure(frame, projectile, facing)) return;
  const picture = sprite(lookUp(PROJECTILES, look) ?? PROJECTILES.bolt, {
    outline: look === "arrow",
  });
  const colour = look === "fire" ? PALETTE.f : look === "arrow" ? PALETTE.w : PALETTE.c;
  glow(scene, colour, 12, look === "arrow" ? 0.2 : 0.7);
  scene.rotate(facing);
  scene.fillStyle = `${colour}55`;
  scene.fillRect(-TILE, -0.5, TILE, 1);
  stand(scene, picture, picture.height / 2);
}

/**
 * A torch in or just south of a wall hangs on it. Any other stands in a brazier.
 * @param {Frame} frame
 * @param {Entity} torch
 */
function mountOf({ explored }, torch) {
  const [x, y] = [Math.floor(torch.x), Math.floor(torch.y)];
  const row = [y, y - 1].find((candidate) => explored.isWall(x, candidate));
  return { x: torch.x, y: row === undefined ? torch.y : row + 0.5, onWall: row !== undefined };
}

/**
 * The light that a thing gives, if any.
 * @param {Frame} frame
 * @param {Entity} thing
 * @returns {import("./light.js").Light | []}
 */
export function lightOf({ nowMs, calm }, { type, look, x, y, ...thing }) {
  if (type === "light") {
    const flicker = calm ? 0 : Math.sin(nowMs / 170 + x * 7) + Math.sin(nowMs / 97 + y * 5);
    return { x, y, radius: thing.radius ?? 6, tint: TINTS.fire, power: 0.9 + 0.04 * flicker };
  }
  if (thing.id === ME || thing.steered) {
    return { x, y, radius: thing.down ? 3 : 6.5, tint: TINTS.lantern, power: 0.75 };
  }
  if (type === "player") return { x, y, radius: 3.5, tint: TINTS.lantern, power: 0.45 };
  if (look === "fire" || thing.boss) return { x, y, radius: 3.5, tint: TINTS.fire, power: 0.8 };
  if (look === "bolt" || (type === "exit" && !thing.locked)) {
    return { x, y, radius: 3.5, tint: TINTS.spirit, power: 0.8 };
  }
  return [];
}
