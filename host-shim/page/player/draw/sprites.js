import { el } from "../dom.js";
import { HEADS, LEGS, TORSO } from "./art/heroes.js";
import { ITEM_BY_CLASS, ITEMS } from "./art/items.js";
import { CREATURES, SLIME } from "./art/monsters.js";
import { OUTFITS, PALETTE } from "./art/palette.js";
import { HEMS, PEOPLE } from "./art/people.js";
import { PROPS } from "./art/props.js";
import { SIGNS } from "./art/signs.js";

/** @typedef {HTMLCanvasElement} Sprite */

/**
 * @param {number} width
 * @param {number} height
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export function newSurface(width, height, settings) {
  return contextOf(el("canvas", { width, height }), settings);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasRenderingContext2DSettings} [settings] An opaque surface is quicker to copy.
 */
export function contextOf(canvas, settings) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", settings));
}

const NO_COLOURS = {};

/** @type {WeakMap<object, Map<string, Sprite>>} */
const baked = new WeakMap();

/**
 * Turns a sprite's text into pixels, once. All panes share the result.
 * @param {string} text
 * @param {{ colours?: Record<string, string | undefined>, outline?: boolean }} [style]
 * @returns {Sprite}
 */
export function sprite(text, { colours = NO_COLOURS, outline = true } = {}) {
  const known = baked.get(colours) ?? new Map();
  baked.set(colours, known);
  if (!known.has(text)) known.set(text, bake(text.trim().split(/\s+/), colours, Number(outline)));
  return known.get(text);
}

/**
 * @param {string[]} rows
 * @param {Record<string, string | undefined>} colours
 * @param {number} border
 */
function bake(rows, colours, border) {
  const surface = newSurface(rows[0].length + 2 * border, rows.length + 2 * border);
  const pixels = rows
    .flatMap((row, y) => [...row].map((letter, x) => ({ letter, x: x + border, y: y + border })))
    .filter(({ letter }) => letter !== ".");
  surface.fillStyle = PALETTE.k;
  for (const { x, y } of border ? pixels : []) {
    surface.fillRect(x - 1, y, 3, 1);
    surface.fillRect(x, y - 1, 1, 3);
  }
  for (const { letter, x, y } of pixels) {
    surface.fillStyle = colours[letter] ?? PALETTE[letter];
    surface.fillRect(x, y, 1, 1);
  }
  return surface.canvas;
}

/** @type {WeakMap<Sprite, Map<string, Sprite>>} */
const silhouettes = new WeakMap();

/**
 * @param {Sprite} source
 * @param {string} colour
 * @returns {Sprite}
 */
export function silhouette(source, colour) {
  const known = silhouettes.get(source) ?? new Map();
  silhouettes.set(source, known);
  if (!known.has(colour)) {
    const surface = newSurface(source.width, source.height);
    surface.drawImage(source, 0, 0);
    surface.globalCompositeOperation = "source-in";
    surface.fillStyle = colour;
    surface.fillRect(0, 0, source.width, source.height);
    known.set(colour, surface.canvas);
  }
  return known.get(colour);
}

/**
 * @template T
 * @param {T[]} list
 * @param {number} index Any integer.
 */
export function cycle(list, index) {
  return list[((index % list.length) + list.length) % list.length];
}

/**
 * Looks are creators' words, and "constructor" is as good a word as any.
 * @template T
 * @param {Record<string, T>} table
 * @param {string} [key]
 */
export function lookUp(table, key = "") {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

/**
 * Seven outfits and four heads, so that neighbouring ids differ in shape as well as in colour.
 * In a world with classes, those of one class look alike.
 * @param {{ netId?: number, heroClass?: string }} hero
 * @param {import("torchpass").View["classes"]} classes
 * @param {number} [stride] 0 is standing.
 */
export function heroSprite({ netId = 0, heroClass }, classes = [], stride = 0) {
  const classIndex = classes.findIndex(({ name }) => name === heroClass);
  const look = classIndex < 0 ? netId : classIndex + 1;
  return sprite(`${cycle(HEADS, look)} ${TORSO} ${LEGS[stride]}`, {
    colours: cycle(OUTFITS, look),
  });
}

/** @param {string} kind Of an ability or an effect. */
export function signSprite(kind) {
  return sprite(lookUp(SIGNS, kind) ?? SIGNS.attack);
}

/** @param {string} word */
const numberOf = (word) => [...word].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);

/**
 * Someone with no creature's look is dressed by their name, and so is the same to every player.
 * @param {{ look?: string, name?: string }} person
 * @param {number} [stride]
 */
export function personSprite({ look, name = "" }, stride = 0) {
  if (lookUp(CREATURES, look)) return monsterSprite(look, stride);
  const number = numberOf(name);
  return sprite(`${cycle(PEOPLE, number)} ${HEMS[stride]}`, { colours: cycle(OUTFITS, number) });
}

/** @param {string} [look] That of a prop, an item or a creature. */
export function propSprite(look) {
  if (lookUp(CREATURES, look)) return monsterSprite(look);
  return sprite(lookUp(PROPS, look) ?? lookUp(ITEMS, look) ?? PROPS.sign);
}

/** @param {string} [look] */
export function creatureOf(look) {
  return lookUp(CREATURES, look) ?? SLIME;
}

/**
 * @param {string} [look]
 * @param {number} [stride]
 */
export function monsterSprite(look = "", stride = 0) {
  const creature = creatureOf(look);
  const colours = creature === SLIME ? cycle(OUTFITS, numberOf(look)) : undefined;
  return sprite(`${creature.body} ${cycle(creature.legs, stride)}`, { colours });
}

/**
 * @param {string} [look]
 * @param {string} [itemClass]
 */
export function itemLook(look = "", itemClass = "") {
  return lookUp(ITEMS, look) ? look : (lookUp(ITEM_BY_CLASS, itemClass) ?? "gem");
}

/**
 * @param {string} [look]
 * @param {string} [itemClass]
 */
export function itemSprite(look, itemClass) {
  return sprite(ITEMS[itemLook(look, itemClass)]);
}
