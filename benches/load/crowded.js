// The crowded load: 64 teammate bots play Emberdeep, from the start to the end of its second level.
import { readFileSync } from "node:fs";
import { loadInspector } from "torchpass/inspect";
import { LoadRoom, TICK_MS } from "./room.js";
import { busiestSecond, distance, SAME_PLACE_TILES, toThing } from "./standard.js";

const PLAYERS = 64;
const LEVELS_PLAYED = 2;
const LONGEST_PLAY_MS = 20 * 60_000;
/** The 50 ms journey and 75 ms of smoothing are part of this. */
const ON_TIME_MS = 250;

/** @typedef {import("./standard.js").Thing} Thing */

/**
 * @param {WebAssembly.Module} module
 * @param {Partial<import("torchpass").StartOptions> & { untilMs?: number }} [options] `untilMs` ends
 *   the run early.
 */
export async function runCrowdedLoad(module, { untilMs = Infinity, ...options } = {}) {
  const world = readFileSync(new URL("../../dist/worlds/emberdeep.tpworld", import.meta.url));
  const inspector = await loadInspector();
  const room = new LoadRoom(module, { world, ...options }, "teammate");
  /** @type {import("./room.js").Call[][]} */
  const tape = [[]];
  room.tapes.set(room.owner, tape);
  for (let joined = 0; joined < PLAYERS; joined++) room.join();

  const bytesEachTick = [0];
  room.onPacket = ({ from, bytes }) => {
    if (from === room.owner) bytesEachTick[bytesEachTick.length - 1] += bytes.length;
  };
  const blows = new Blows();
  while (room.nowMs < untilMs) {
    if (room.nowMs > LONGEST_PLAY_MS) throw new Error("the bots never left the second level");
    room.run(TICK_MS);
    bytesEachTick.push(0);
    const state = inspector.state(room.seats.get(room.owner)?.peer.inspect() ?? new Uint8Array());
    if (state && state.level >= LEVELS_PLAYED) break;
    if (state) blows.watch(state.entities.filter((it) => !it.friendly).map(toThing), room);
  }
  const bytes = bytesEachTick.reduce((sum, count) => sum + count);
  return {
    tape,
    playedMs: room.nowMs,
    uploadBytesPerSecond: (bytes * 1000) / room.nowMs,
    peakBytesPerSecond: busiestSecond(bytesEachTick),
    blows: blows.count,
    shareOfBlowsSeen: blows.seen / blows.count,
  };
}

/**
 * Counts the times that a guest is hurt, and those at which it is shown the cause on time: the nearest
 * monster or hostile projectile, on the path that it took in the last 250 ms. A guest shows things between
 * two ticks, and a shot flies so far in one that it is then near neither of its places.
 */
class Blows {
  count = 0;
  seen = 0;
  /** @type {Map<string, Thing>[]} Newest first. */
  #past = [];

  /**
   * @param {Thing[]} things
   * @param {LoadRoom} room
   */
  watch(things, room) {
    const before = this.#past[0] ?? new Map();
    this.#past = [new Map(things.map((thing) => [thing.key, thing])), ...this.#past];
    this.#past.length = Math.min(this.#past.length, 1 + ON_TIME_MS / TICK_MS);
    const threats = [...before.values()].filter((it) => /monster|projectile/.test(it.type));
    for (const [netId, { peer }] of room.seats) {
      const [was, is] = [before, this.#past[0]].map((then) => then.get(`p${netId}`));
      if (netId === room.owner || !was || !is || is.hp >= was.hp || threats.length === 0) continue;
      const cause = threats.reduce((a, b) => (distance(a, is) <= distance(b, is) ? a : b));
      const places = this.#past.flatMap((then) => then.get(cause.key) ?? []);
      const shown = peer.view().entities?.filter((entity) => entity.type === cause.type) ?? [];
      const isThere = (/** @type {{ x: number, y: number }} */ entity) =>
        places.some(
          (place, at) => distanceToLine(entity, place, places[at + 1] ?? place) <= SAME_PLACE_TILES,
        );
      this.count++;
      if (shown.some(isThere)) this.seen++;
    }
  }
}

/** @typedef {{ x: number, y: number }} Point */

/** @type {(point: Point, from: Point, to: Point) => number} */
function distanceToLine(point, from, to) {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const along = (point.x - from.x) * across + (point.y - from.y) * down;
  const share = Math.min(Math.max(along / (across ** 2 + down ** 2 || 1), 0), 1);
  return distance(point, { x: from.x + share * across, y: from.y + share * down });
}
