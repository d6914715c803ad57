// The standard load: what it sends, what each guest sees, and a tape of the owner's calls.
import { loadInspector } from "torchpass/inspect";
import { LoadRoom, TICK_MS } from "./room.js";

export const WARM_UP_MS = 10_000;
const MEASURED_MS = 60_000;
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
  let [tickBytes, guestBytes, journalBytes] = [0, 0, 0];
  room.onPacket = ({ from, bytes }) => {
    if (from !== room.owner) return;
    tickBytes += bytes.length;
    if (room.nowMs <= WARM_UP_MS) return;
    const isJournal = JOURNAL_PACKETS.includes(inspector.packet("dungeon", bytes).type);
    if (isJournal) journalBytes += bytes.length;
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
  const second = (/** @type {number} */ start) =>
    bytesEachTick.slice(start, start + 1000 / TICK_MS);
  return {
    room,
    tape,
    entitiesInView: mean(inView),
    bytesPerGuestTick: guestBytes / guests.length / ticks,
    uploadBytesPerSecond: ((guestBytes + journalBytes) * 1000) / MEASURED_MS,
    journalBytesPerSecond: (journalBytes * 1000) / MEASURED_MS,
    peakBytesPerSecond: Math.max(
      ...bytesEachTick.map((_, at) => second(at).reduce((a, b) => a + b)),
    ),
  };
}

/**
 * @param {{ type: string, x: number, y: number, hp?: number, netId?: number, id?: number }} entity
 * @returns {Thing}
 */
function toThing({ type, x, y, hp = 0, netId, id }) {
  return { key: type === "player" ? `p${netId}` : `e${id}`, type, x, y, hp };
}
