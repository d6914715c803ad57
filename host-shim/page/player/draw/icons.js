// Sprites for use among the page's elements. The words beside one say what it is.

import { Cast, frameOf, kindArt, loadCanvas } from "../../../core/art/sprites.js";
import { heroSprite, itemSprite, newSurface, signSprite } from "./sprites.js";

/** @import { Art, Sprite } from "../../../core/art/types.js" */

const SIDE = 16;
/** CSS sizes an icon, so a finer sprite can keep this much of its detail. */
const MAX_SIDE = 96;

/**
 * @param {Art | undefined} art
 * @param {{ netId?: number, heroClass?: string }} hero
 * @param {import("torchpass").View["classes"]} classes
 */
export function heroIcon(art, hero, classes) {
  const own = new Cast(art).spriteOf({ type: "player", heroClass: hero.heroClass });
  return own ? ownIcon(own) : iconOf(heroSprite(hero, classes));
}

/**
 * @param {Art | undefined} art
 * @param {{ name: string, kind: string }} ability
 */
export function abilityIcon(art, { name, kind }) {
  const own = kindArt(art, "abilities", name)?.sprite;
  return own ? ownIcon(own) : signIcon(kind);
}

/** @param {string} kind Of an ability or an effect. */
export function signIcon(kind) {
  return iconOf(signSprite(kind), 0);
}

/**
 * @param {Art | undefined} art
 * @param {{ kind: string, look: string, class?: string }} item
 */
export function itemIcon(art, { kind, look, class: itemClass }) {
  const own = new Cast(art).spriteOf({ type: "item", kind, look });
  return own ? ownIcon(own) : iconOf(itemSprite(look, itemClass));
}

/** @param {HTMLCanvasElement} source */
function iconOf(source, leastSide = SIDE) {
  const side = Math.max(leastSide, source.width, source.height);
  const surface = newIcon(side);
  surface.drawImage(source, (side - source.width) >> 1, (side - source.height) >> 1);
  return surface.canvas;
}

/** @param {Sprite} sprite */
function ownIcon(sprite) {
  const { frame } = frameOf(sprite, {}, 0);
  const [, , ownWidth, ownHeight] = frame.part;
  const longest = Math.max(SIDE, ownWidth, ownHeight);
  const side = Math.min(MAX_SIDE, longest);
  const [width, height] = [ownWidth, ownHeight].map((length) => (length * side) / longest);
  const surface = newIcon(side);
  void loadCanvas(frame).then((canvas) => {
    if (canvas) surface.drawImage(canvas, (side - width) >> 1, (side - height) >> 1, width, height);
  });
  return surface.canvas;
}

/** @param {number} side */
function newIcon(side) {
  const surface = newSurface(side, side);
  surface.canvas.className = "icon";
  surface.canvas.ariaHidden = "true";
  return surface;
}
