// Checks the art's JSON. A room hands its world to everyone who joins, so none of it is trusted.

import { damaged } from "./file.js";
import {
  MAX_FRAMES,
  MAX_LAYERS,
  MAX_LEVELS,
  MAX_MAP_OBJECTS,
  MAX_MAP_SIDE,
  MAX_TILE_PIXELS,
  MAX_TILESETS,
} from "./limits.js";

/**
 * Gives a checked copy of a value, or throws.
 * @typedef {(value: any, blobs: import("./file.js").Blobs) => any} Shape
 */

const SOUND_TYPES = ["audio/ogg", "audio/mpeg", "audio/wav", "audio/flac", "audio/mp4"];

/** @type {(test: (value: any) => boolean) => Shape} */
const when = (test) => (value) => {
  if (!test(value)) throw damaged();
  return value;
};
/** @type {(min: number, max: number) => Shape} */
const between = (min, max) =>
  when((value) => Number.isFinite(value) && value >= min && value <= max);
/** @type {(min?: number, max?: number) => Shape} */
const whole = (min = 0, max = 2 ** 32 - 1) =>
  when((value) => Number.isInteger(value) && value >= min && value <= max);
/** @type {(...values: string[]) => Shape} */
const oneOf = (...values) => when((value) => values.includes(value));
const number = when(Number.isFinite);
const text = when((value) => typeof value === "string");
const flag = when((value) => typeof value === "boolean");
const object = when((value) => typeof value === "object" && value !== null);

/** @type {(shape: Shape) => Shape} */
const optional = (shape) => (value, blobs) => (value == null ? undefined : shape(value, blobs));

/** @type {(shape: Shape, max: number, min?: number) => Shape} */
const list =
  (shape, max, min = 0) =>
  (value, blobs) => {
    if (!Array.isArray(value) || value.length > max || value.length < min) throw damaged();
    return value.map((entry) => shape(entry, blobs));
  };

/** @type {(...shapes: Shape[]) => Shape} */
const tuple =
  (...shapes) =>
  (value, blobs) => {
    if (!Array.isArray(value) || value.length !== shapes.length) throw damaged();
    return shapes.map((shape, index) => shape(value[index], blobs));
  };

/** Fields that a later release adds are passed over. @type {(fields: Record<string, Shape>) => Shape} */
const record = (fields) => (value, blobs) => {
  object(value, blobs);
  const checked = Object.entries(fields).map(([name, shape]) => [name, shape(value[name], blobs)]);
  return Object.fromEntries(checked.filter(([, field]) => field !== undefined));
};

/** Its keys are a creator's words, so it becomes a Map. @type {(shape: Shape) => Shape} */
const table = (shape) => (value, blobs) =>
  new Map(Object.entries(object(value, blobs)).map(([key, entry]) => [key, shape(entry, blobs)]));

const range = record({ start: whole(), length: whole() });
/** @type {Shape} */
const blob = (value, blobs) => blobs.slice(range(value, blobs));

const share = between(0, 1);
const pair = tuple(number, number);
const part = tuple(whole(), whole(), whole(), whole());
const side = whole(1, MAX_MAP_SIDE);
const colour = optional(whole(0, 0xffffff));

const image = record({ file: blob, width: whole(), height: whole(), transparentColour: colour });
const sound = record({ file: blob, mediaType: oneOf(...SOUND_TYPES) });
const frames = list(record({ image, part, ms: whole() }), MAX_FRAMES, 1);

/** @type {Shape} */
const poses = (value, blobs) => when((all) => all.size > 0)(table(frames)(value, blobs), blobs);
const sprite = record({ poses, size: optional(number), walks: optional(flag) });

const gridSizes = { tileWidth: whole(1, MAX_TILE_PIXELS), tileHeight: whole(1, MAX_TILE_PIXELS) };
const tilesetSizes = {
  firstGid: whole(),
  columns: whole(),
  tileWidth: whole(0, MAX_TILE_PIXELS),
  tileHeight: whole(0, MAX_TILE_PIXELS),
  margin: whole(0, MAX_TILE_PIXELS),
  spacing: whole(0, MAX_TILE_PIXELS),
};

const simpleTileset = record({
  ...tilesetSizes,
  transparentColour: colour,
  image: optional(blob),
  images: list(tuple(whole(), blob), Infinity),
});

const simpleLevel = record({
  ...gridSizes,
  width: side,
  height: side,
  tilesets: list(simpleTileset, MAX_TILESETS),
  layers: list(record({ name: text, opacity: share, gids: blob }), MAX_LAYERS),
});

export const SIMPLE_LEVELS = list(optional(simpleLevel), MAX_LEVELS);

const scene = record({
  light: oneOf("day", "dusk", "dark"),
  hasExit: flag,
  music: optional(sound),
  map: optional(blob),
});

export const INDEX = record({
  name: text,
  tilePixels: optional(whole(1, MAX_TILE_PIXELS)),
  levels: SIMPLE_LEVELS,
  scenes: list(scene, MAX_LEVELS),
  kinds: table(table(record({ sprite: optional(sprite), sound: optional(sound) }))),
  sounds: table(sound),
});

const tileDetails = record({
  image: optional(image),
  part: optional(part),
  animation: optional(list(tuple(whole(), whole()), 2 * MAX_FRAMES)),
  above: optional(flag),
});

const tileset = record({
  ...tilesetSizes,
  offset: pair,
  fitsGrid: flag,
  keepsAspect: flag,
  image: optional(image),
  tiles: table(tileDetails),
});

const tileObject = record({
  gid: whole(),
  at: pair,
  size: pair,
  anchor: pair,
  rotation: number,
  opacity: share,
  above: optional(flag),
});

const layer = record({
  opacity: share,
  offset: pair,
  parallax: pair,
  tint: list(share, 4, 4),
  blend: text,
  above: optional(flag),
  floor: flag,
  gids: optional(blob),
  objects: optional(list(tileObject, MAX_MAP_OBJECTS)),
  image: optional(image),
  repeat: optional(tuple(flag, flag)),
});

const picture = record({
  ...gridSizes,
  renderOrder: oneOf("right-down", "right-up", "left-down", "left-up"),
  background: optional(list(whole(0, 255), 4, 4)),
  parallaxOrigin: pair,
  tilesets: list(tileset, MAX_TILESETS),
  layers: list(layer, MAX_LAYERS),
});

const placedObject = record({
  class: text,
  name: text,
  x: number,
  y: number,
  sprite: optional(whole()),
  tile: optional(tileObject),
  when: optional(flag),
});

export const MAP = record({
  width: side,
  height: side,
  walls: blob,
  seeThrough: blob,
  picture: optional(picture),
  placed: record({
    sprites: list(sprite, MAX_MAP_OBJECTS),
    objects: list(placedObject, MAX_MAP_OBJECTS),
  }),
});
