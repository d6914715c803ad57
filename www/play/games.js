import { indexedDbStore, join, MemoryRoom } from "torchpass";
import { joinRoom, openRoom, roomUserId } from "torchpass/rooms";
import { withArt } from "../world/load.js";
import { settings } from "./settings.js";

/**
 * One player's seat in a running dungeon, on this device or in a server's room.
 * @typedef {object} Game
 * @property {import("torchpass").Session} session
 * @property {import("torchpass").Transport} transport
 * @property {App["world"]} world
 * @property {import("torchpass/rooms").RoomTransport} [room]
 * @property {(count: number) => Promise<void>} [setBots] Only on this device.
 * @property {() => Promise<void>} leave Saves, and lets go of everything.
 *
 * @typedef {import("../main.js").App} App
 */

const BOT_NAMES = ["Ash", "Flint", "Tinder"];

/**
 * Each world has its own campaigns. An edited world keeps its name, and so keeps them.
 * @param {App["art"]} art
 */
export function storeOf(art) {
  return indexedDbStore(art ? `torchpass:${art.name}` : "torchpass");
}

/**
 * A room inside this page, which the player owns.
 * @param {App} app
 * @param {string | null} [campaign] Null starts a new one. The default is the last played.
 * @returns {Promise<Game>}
 */
export async function localGame({ module, world, art }, campaign) {
  const room = new MemoryRoom();
  const options = /** @type {const} */ ({ behaviour: "dungeon", module, world });
  const transport = room.connect({ name: settings.name, userId: roomUserId() });
  const session = await join({ ...options, transport, store: storeOf(art), campaign });
  /** @type {import("torchpass").Session[]} */
  const bots = [];

  /** @param {number} count */
  async function setBots(count) {
    await Promise.all(bots.splice(Math.max(0, count)).map((bot) => bot.leave()));
    for (const name of BOT_NAMES.slice(bots.length, Math.max(0, count))) {
      const seat = room.connect({ name: `${name} (bot)`, userId: `bot:${name}` });
      const bot = await join({ ...options, transport: seat });
      bot.act({ type: "autopilot", on: true, style: "teammate" });
      bots.push(bot);
    }
  }

  async function leave() {
    // The player goes first, so that the last save is the owner's.
    await Promise.all([session.leave(), setBots(0)]);
  }

  return { session, transport, world, setBots, leave };
}

/**
 * Opens a room for this world on the page's server.
 * @param {App} app
 */
export function newRoom({ world }) {
  return openRoom({ name: settings.name, behaviour: "dungeon", world });
}

/**
 * @param {string} id
 * @param {string} [secret] Default: this browser's.
 */
export function enterRoom(id, secret) {
  return joinRoom({ id, name: settings.name, secret });
}

/**
 * Plays in a server's room. No bots come along: they would be the standbys, and would vanish in
 * the same instant as the owner whose page runs them.
 * @param {App} app
 * @param {import("torchpass/rooms").RoomTransport} room
 * @returns {Promise<Game>}
 */
export async function roomGame({ module }, room) {
  try {
    if (room.options.behaviour !== "dungeon") throw new Error("That room is not a dungeon.");
    const { art } = await withArt(room.world);
    const session = await join({ transport: room, module, store: storeOf(art) });
    return { session, transport: room, world: room.world, room, leave: () => session.leave() };
  } catch (error) {
    room.close();
    throw error;
  }
}
