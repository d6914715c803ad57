// The runs besides the standard load itself.
import { readFileSync } from "node:fs";
import { compileWorld } from "torchpass/authoring";
import { LoadRoom, TICK_MS } from "./room.js";
import { distance, quantile, runStandardLoad, SAME_PLACE_TILES } from "./standard.js";

/** @typedef {import("./room.js").Call[][]} Tape */

const PLAYERS = 64;
const ARENA = JSON.parse(
  readFileSync(new URL("../../worlds/arena/arena.tmj", import.meta.url), "utf8"),
);

/** @param {Record<string, string>} files */
async function compile(files) {
  const encode = (/** @type {[string, string]} */ [path, text]) =>
    /** @type {const} */ ([path, new TextEncoder().encode(text)]);
  return (await compileWorld(new Map(Object.entries(files).map(encode)))).bytes;
}

export const arena = () => compile({ "arena.tmj": JSON.stringify(ARENA) });

/** Ten arenas, five across and two down, with the walls between them gone: 2,000 rats. */
export function tenArenas() {
  const [across, down, side] = [5, 2, ARENA.width];
  const [width, height] = [across * side, down * side];
  const [, walls, things] = ARENA.layers;
  const data = Array.from({ length: width * height }, (_, index) => {
    const [x, y] = [index % width, Math.floor(index / width)];
    const isEdge = (/** @type {number} */ at, /** @type {number} */ of) =>
      at % of === 0 || at % of === of - 1;
    if (isEdge(x, width) || isEdge(y, height)) return 2;
    return isEdge(x, side) || isEdge(y, side) ? 0 : walls.data[(y % side) * side + (x % side)];
  });
  const objects = [];
  for (let copy = 0; copy < across * down; copy++) {
    const [left, top] = [copy % across, Math.floor(copy / across)].map(
      (at) => at * side * ARENA.tilewidth,
    );
    for (const [index, object] of things.objects.entries()) {
      if (object.type === "spawn" && index % (across * down) !== copy) continue;
      objects.push({ ...object, x: object.x + left, y: object.y + top });
    }
  }
  const layers = [
    { ...walls, width, height, data },
    { ...things, objects },
  ];
  return compile({ "arenas.tmj": JSON.stringify({ ...ARENA, width, height, layers }) });
}

/** An open level with as many objects as one may have: a spawn, and a rat on every ninth tile. */
function hordeMap() {
  const [across, { tilewidth }] = [91, ARENA];
  const [, walls, things] = ARENA.layers;
  const [spawn, rat] = ["spawn", "monster"].map((type) =>
    things.objects.find((/** @type {{ type: string }} */ object) => object.type === type),
  );
  const objects = Array.from({ length: 8192 }, (_, index) => ({
    ...(index === 4140 ? spawn : rat),
    x: ((index % across) * 3 + 1.5) * tilewidth,
    y: (Math.floor(index / across) * 3 + 1.5) * tilewidth,
  }));
  const [width, height] = [3 * across, 3 * across];
  const layers = [
    { ...walls, width, height, data: Array(width * height).fill(0) },
    { ...things, objects },
  ];
  return JSON.stringify({ ...ARENA, width, height, layers });
}

export const horde = () => compile({ "horde.tmj": hordeMap() });

/**
 * The calls to a guest that holds no journal and is made owner, and so has the most to fetch.
 * @param {WebAssembly.Module} module
 * @param {Uint8Array} world
 */
export function takeoverTape(module, world) {
  const room = new LoadRoom(module, { world });
  /** @type {Tape} */
  const tape = [[]];
  room.tapes.set(PLAYERS, tape);
  for (let joined = 0; joined < PLAYERS; joined++) room.join();
  room.run(9900);
  room.crash(room.owner, PLAYERS);
  let resumedMs = 0;
  const everyoneIsReady = () => [...room.seats.values()].every(({ peer }) => peer.view().ready);
  for (; !everyoneIsReady() && resumedMs < 10_000; resumedMs += TICK_MS) room.run(TICK_MS);
  room.run(3000);
  return { tape, resumedMs };
}

/**
 * The owner's calls while 64 players go from the arena to the largest level of a kind.
 * @param {WebAssembly.Module} module
 * @param {"generated" | "drawn" | "horde"} kind
 */
export async function levelChangeTape(module, kind) {
  const things = ARENA.layers[2];
  const exit = { ...things.objects[0], type: "exit" };
  const layers = [...ARENA.layers.slice(0, 2), { ...things, objects: [...things.objects, exit] }];
  const second = {
    generated: "generate = { width = 256, height = 256, monsters = { rat = 200 } }",
    drawn: 'map = "wide.tmj"',
    horde: 'map = "horde.tmj"',
  };
  const world = await compile({
    "arena.tmj": JSON.stringify({ ...ARENA, layers }),
    "wide.tmj": JSON.stringify({ ...ARENA, width: 1024, height: 1024, layers: [things] }),
    "horde.tmj": hordeMap(),
    "world.toml": `[[levels]]\nmap = "arena.tmj"\n[[levels]]\n${second[kind]}`,
  });
  const room = new LoadRoom(module, { world });
  /** @type {Tape} */
  const tape = [[]];
  room.tapes.set(room.owner, tape);
  for (let joined = 0; joined < PLAYERS; joined++) room.join();
  room.run(15_000);
  if (room.seats.get(PLAYERS)?.peer.view().match?.level !== 1) throw new Error("no level change");
  return tape;
}

/**
 * The memory of the owner and of the largest guest, every ten minutes. Every ten seconds a guest
 * is replaced by one of 256 users, and the guests that are replaced include the standbys.
 * @param {WebAssembly.Module} module
 * @param {Uint8Array} world
 * @param {number} minutes
 */
export function memoryUnderChurn(module, world, minutes) {
  const room = new LoadRoom(module, { world });
  for (let joined = 0; joined < PLAYERS; joined++) room.join();
  const samples = [];
  let guestBytes = 0;
  for (let round = 1; round <= minutes * 6; round++) {
    room.run(10_000);
    const [owner, ...guests] = [...room.seats.values()];
    guestBytes = Math.max(guestBytes, ...guests.map((seat) => seat.memory.buffer.byteLength));
    // The last guest stays for the whole run, so that a guest's slow leak would show too.
    const leavers = guests.filter((seat) => seat.player.netId !== PLAYERS);
    room.crash(leavers[round % 3].player.netId);
    room.join(`returning-${round % 256}`);
    if (round % 60 === 0) samples.push({ ownerBytes: owner.memory.buffer.byteLength, guestBytes });
  }
  return samples;
}

const LONGEST_STALENESS_MS = 3000;

/**
 * How far behind the truth each guest's picture of its nearest moving monster is: the time since
 * the monster was where the guest shows one. It includes the 50 ms journey and 75 ms of smoothing.
 * @param {WebAssembly.Module} module
 * @param {Parameters<typeof runStandardLoad>[1]} options
 */
export async function staleness(module, options) {
  /** @type {Map<string, import("./standard.js").Thing>[]} */
  const past = [];
  /** @type {number[]} */
  const agesMs = [];
  const load = await runStandardLoad(module, options, ({ things, views }, measured) => {
    past.unshift(new Map(things.map((thing) => [thing.key, thing])));
    past.length = Math.min(past.length, LONGEST_STALENESS_MS / TICK_MS);
    // One that has only just respawned has no past to be found in.
    const moving = things.filter(
      (it) => it.type === "monster" && distance(it, past[10]?.get(it.key) ?? it) > 1,
    );
    for (const [netId, view] of measured ? views : []) {
      const me = past[0].get(`p${netId}`);
      if (!me || moving.length === 0) continue;
      const nearest = moving.reduce((a, b) => (distance(a, me) <= distance(b, me) ? a : b));
      // Further off, it may be behind a pillar, where it is rightly not shown.
      if (distance(nearest, me) > 5) continue;
      const shown = view.entities?.filter((entity) => entity.type === "monster") ?? [];
      const ticksAgo = past.findIndex((then) => {
        const was = then.get(nearest.key);
        return was && shown.some((entity) => distance(entity, was) <= SAME_PLACE_TILES);
      });
      agesMs.push(ticksAgo < 0 ? LONGEST_STALENESS_MS : ticksAgo * TICK_MS);
    }
  });
  const unmatched = agesMs.filter((age) => age === LONGEST_STALENESS_MS).length / agesMs.length;
  return { ...load, medianMs: quantile(agesMs, 0.5), p90Ms: quantile(agesMs, 0.9), unmatched };
}
