// The standard load: what it sends, what each guest sees, and a tape of the owner's calls.
import { loadInspector } from "torchpass/inspect";
import { LoadRoom, TICK_MS } from "./room.js";

export const WARM_UP_MS = 10_000;
const MEASURED_MS = 60_000;
/** A guest shows a thing where it was, if the two are this close. */
export const SAME_PLACE_TILES = 0.2;
const JOURNAL_PACKETS = ["LOG", "CHECKPOINT"];

/** @typedef {{ key: string, type: string, x: number, y: number, hp: number }} Thing */
/** @typedef {{ things: Thing[], views: Map<number, import("torchpass").View> }} Moment */

/** @param {number[]} values */
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/**
 * @param {number[]} values
 * @param {number} share
 */
export const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

/** @type {(a: { x: number, y: number }, b: { x: number, y: number }) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * The most bytes in any second, wherever it begins.
 * @param {number[]} bytesEachTick
 */
export function busiestSecond(bytesEachTick) {
  const from = (/** @type {number} */ start) => bytesEachTick.slice(start, start + 1000 / TICK_MS);
  return Math.max(...bytesEachTick.map((_, start) => from(start).reduce((a, b) => a + b)));
}

/**
 * @param {WebAssembly.Module} module
 * @param {Partial<import("torchpass").StartOptions> & { count?: number }} options
 * @param {(moment: Moment, measured: boolean) => void} [watch] Is shown the truth and every
 *   guest's view after each tick.
 */
export async function runStandardLoad(module, { count = 64, ...options }, watch) {
  const inspector = await loadInspector();
  const room = new LoadRoom(module, options);
  /** @type {import("./room.js").Call[][]} */
  const tape = [[]];
  room.tapes.set(room.owner, tape);
  for (let joined = 0; joined < count; joined++) room.join();
  const guests = [...room.seats].filter(([netId]) => netId !== room.owner);
  const viewAll = () => new Map(guests.map(([netId, { peer }]) => [netId, peer.view()]));
  const look = (/** @type {boolean} */ measured) => {
    const state =
      watch && inspector.state(room.seats.get(room.owner)?.peer.inspect() ?? new Uint8Array());
    if (state) watch({ things: state.entities.map(toThing), views: viewAll() }, measured);
  };

  /** @type {number[]} */
  const bytesEachTick = [];
  let [tickBytes, guestBytes, journalBytes, snapshots] = [0, 0, 0, 0];
  room.onPacket = ({ from, bytes }) => {
    if (from !== room.owner) return;
    tickBytes += bytes.length;
    if (room.nowMs <= WARM_UP_MS) return;
    const { type } = inspector.packet("dungeon", bytes);
    if (type === "SNAPSHOT") snapshots++;
    if (JOURNAL_PACKETS.includes(type)) journalBytes += bytes.length;
    else guestBytes += bytes.length;
  };
  /** @type {number[]} */
  const inView = [];
  room.run(WARM_UP_MS + MEASURED_MS, () => {
    const measured = room.nowMs > WARM_UP_MS;
    bytesEachTick.push(tickBytes);
    tickBytes = 0;
    look(measured);
    if (measured && room.nowMs % 1000 === 0) {
      for (const view of viewAll().values()) inView.push(view.entities?.length ?? 0);
    }
  });

  const ticks = MEASURED_MS / TICK_MS;
  return {
    room,
    tape,
    entitiesInView: mean(inView),
    bytesPerGuestTick: guestBytes / guests.length / ticks,
    snapshotsPerSecond: (snapshots * 1000) / guests.length / MEASURED_MS,
    uploadBytesPerSecond: ((guestBytes + journalBytes) * 1000) / MEASURED_MS,
    journalBytesPerSecond: (journalBytes * 1000) / MEASURED_MS,
    peakBytesPerSecond: busiestSecond(bytesEachTick),
  };
}

/**
 * @param {{ type: string, x: number, y: number, hp?: number, netId?: number, id?: number }} entity
 * @returns {Thing}
 */
export function toThing({ type, x, y, hp = 0, netId, id }) {
  return { key: type === "player" ? `p${netId}` : `e${id}`, type, x, y, hp };
}
