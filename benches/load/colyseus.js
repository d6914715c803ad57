// The comparison: @colyseus/schema with a StateView for each guest, fed the same entities and the
// same visible sets. It is given the smallest types that keep a sixteenth of a tile, and a set
// rather than a map, so that it sends no keys. Only its view updates and encoding are timed.
import assert from "node:assert/strict";
import { Decoder, Encoder, schema, StateView, t } from "@colyseus/schema";
import { mean } from "./standard.js";

const GRAINS_PER_TILE = 16;
const Entity = schema({ x: t.uint16(), y: t.uint16(), hp: t.uint8() }, "Entity");
const State = schema({ entities: t.set(Entity).view() }, "State");
Encoder.BUFFER_SIZE = 1 << 20;

/** @typedef {import("./standard.js").Thing} Thing */
/** @typedef {NonNullable<import("torchpass").View["sight"]>} Sight */
/** @typedef {{ things: Thing[], visible: Set<string>[], measured: boolean }} Tick */
/** @typedef {{ x: number, y: number, hp: number }} Fields */

/** @param {Thing} thing */
const fieldsOf = ({ x, y, hp }) => ({
  x: Math.round(x * GRAINS_PER_TILE),
  y: Math.round(y * GRAINS_PER_TILE),
  hp: Math.min(hp, 255),
});

/** Collects each tick's entities, and works out the set that the owner showed to each guest. */
export class Scenes {
  /** @type {{ things: Thing[], guests: number[], measured: boolean }[]} */
  #ticks = [];
  /**
   * The arena has no doors, so a tile's field of view is the same for whoever stands on it.
   * @type {Map<string, Sight>}
   */
  #sights = new Map();

  /** @type {(moment: import("./standard.js").Moment, measured: boolean) => void} */
  watch = ({ things, views }, measured) => {
    for (const { sight } of views.values()) {
      const half = ((sight?.size ?? 0) - 1) / 2;
      if (sight) this.#sights.set(`${sight.x + half},${sight.y + half}`, sight);
    }
    this.#ticks.push({ things, guests: [...views.keys()], measured });
  };

  /** @returns {Tick[]} */
  finish() {
    /** @type {Map<number, Sight | undefined>} */
    const latest = new Map();
    return this.#ticks.map(({ things, guests, measured }) => {
      const visible = guests.map((netId) => {
        const eye = things.find((thing) => thing.key === `p${netId}`);
        const fromEye = eye && this.#sights.get(`${Math.floor(eye.x)},${Math.floor(eye.y)}`);
        const sight = fromEye ?? latest.get(netId);
        latest.set(netId, sight);
        return new Set(things.filter((it) => sight && sees(sight, it)).map((it) => it.key));
      });
      return { things, visible, measured };
    });
  }
}

/**
 * @param {Sight} sight
 * @param {Thing} thing
 */
function sees({ x, y, size, rows }, thing) {
  const across = Math.floor(thing.x) - x;
  return across >= 0 && across < size && ((rows[Math.floor(thing.y) - y] >>> across) & 1) === 1;
}

/**
 * What the comparison sends. Each client decodes every patch and is checked.
 * @param {Tick[]} ticks
 */
export function runColyseus(ticks) {
  const sizes = ticks.filter((tick) => tick.measured).flatMap((tick) => tick.visible);
  return {
    bytesPerGuestTick: mean(Array.from(encodeTicks(ticks, { decode: true }), (it) => it.bytes)),
    // Each set holds the guest's own character, which a Torchpass view lists apart.
    entitiesInView: mean(sizes.map((set) => set.size - 1)),
  };
}

/**
 * Gives the time of each tick after the warm-up.
 * @param {Tick[]} ticks
 */
export function* timeColyseusTicks(ticks) {
  for (const { tookMs } of encodeTicks(ticks, { decode: false })) yield tookMs;
}

/**
 * Gives the time and the mean patch of each tick after the warm-up.
 * @param {Tick[]} ticks
 * @param {{ decode: boolean }} options
 */
function* encodeTicks(ticks, { decode }) {
  const state = new State();
  const encoder = new Encoder(state);
  const clients = ticks[0].visible.map(() => ({
    view: new StateView(),
    shown: /** @type {Set<string>} */ (new Set()),
    decoder: new Decoder(new State()),
  }));
  /** @type {Map<string, InstanceType<typeof Entity>>} */
  const entities = new Map();
  for (const { things, visible, measured } of ticks) {
    follow(things, entities, state);
    const live = (/** @type {string[]} */ keys) => keys.flatMap((key) => entities.get(key) ?? []);
    const changes = clients.map(({ shown }, index) => ({
      added: live([...visible[index]].filter((key) => !shown.has(key))),
      removed: live([...shown].filter((key) => !visible[index].has(key))),
    }));

    const startMs = performance.now();
    clients.forEach(({ view }, index) => {
      for (const entity of changes[index].removed) view.remove(entity);
      for (const entity of changes[index].added) view.add(entity);
    });
    const cursor = { offset: 0 };
    encoder.encode(cursor);
    const sharedOffset = cursor.offset;
    const patches = clients.map(({ view }) => encoder.encodeView(view, sharedOffset, cursor));
    encoder.discardChanges();
    const tookMs = performance.now() - startMs;

    clients.forEach((client, index) => {
      client.shown = visible[index];
      if (!decode) return;
      client.decoder.decode(patches[index]);
      assertSame([...client.decoder.state.entities.values()], live([...client.shown]));
    });
    if (measured) yield { tookMs, bytes: mean(patches.map((patch) => patch.length)) };
  }
}

/**
 * @param {Thing[]} things
 * @param {Map<string, InstanceType<typeof Entity>>} entities
 * @param {InstanceType<typeof State>} state
 */
function follow(things, entities, state) {
  const present = new Set(things.map((thing) => thing.key));
  for (const [key, entity] of entities) {
    if (present.has(key)) continue;
    entities.delete(key);
    state.entities.delete(entity);
  }
  for (const thing of things) {
    const known = entities.get(thing.key);
    const entity = Object.assign(known ?? new Entity(), fieldsOf(thing));
    if (known) continue;
    entities.set(thing.key, entity);
    state.entities.add(entity);
  }
}

/**
 * @param {Fields[]} decoded
 * @param {Fields[]} expected
 */
function assertSame(decoded, expected) {
  const digest = (/** @type {Fields[]} */ list) =>
    Float64Array.from(list, ({ x, y, hp }) => (x * 65536 + y) * 256 + hp).sort();
  assert.deepEqual(digest(decoded), digest(expected), "a Colyseus client decoded another state");
}
