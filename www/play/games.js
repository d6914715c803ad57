import { join, MemoryRoom } from "torchpass";
import { readArt } from "torchpass/art";
import { pauseWhileAlone } from "#player/pause.js";
import { settings } from "./settings.js";
import { stoppableClock } from "./stoppable-clock.js";

/**
 * One player's seat in a running dungeon, on this device or in a room with others.
 * @typedef {object} Game
 * @property {import("torchpass").Session} session
 * @property {import("torchpass").Transport} transport
 * @property {App["world"]} world
 * @property {import("torchpass").Store} store
 * @property {import("./site.js").Room} [room]
 * @property {(count: number) => Promise<void>} [setBots] Only on this device.
 * @property {(wanted: boolean) => boolean} setPaused As `mount` takes it.
 * @property {() => Promise<void>} leave Saves, and lets go of everything.
 *
 * @typedef {import("../main.js").App} App
 * @typedef {import("./site.js").Site} Site
 */

const BOT_NAMES = ["Ash", "Flint", "Tinder"];

/** A game waits for the page's dialogs as it does for the player's menus. */
const isDialogOpen = () => document.querySelector("dialog[open]") !== null;

/**
 * A room inside this page, which the player owns.
 * @param {App} app
 * @param {Site} site
 * @param {string | null} [campaign] Null starts a new one. The default is the last played.
 * @param {string} [playAs] The `userId` of the character that the player takes for its own.
 * @returns {Promise<Game>}
 */
export async function localGame({ module, world, art }, site, campaign, playAs) {
  const clock = stoppableClock();
  const setPaused = (/** @type {boolean} */ wanted) => (clock.isStopped = wanted || isDialogOpen());
  const room = new MemoryRoom({ clock });
  const options = /** @type {const} */ ({ behaviour: "dungeon", module, world });
  const transport = room.connect({ name: settings.name, userId: site.rooms.userId() });
  const store = site.store(art);
  const session = await join({ ...options, transport, store, campaign, playAs });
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

  return { session, transport, world, store, setBots, setPaused, leave };
}

/**
 * Plays with others. No bots come along: they would be the standbys, and would vanish in
 * the same instant as the owner whose page runs them.
 * @param {App} app
 * @param {Site} site
 * @param {import("./site.js").Room} room
 * @returns {Promise<Game>}
 */
export async function roomGame({ module }, site, room) {
  try {
    if (room.options?.behaviour !== "dungeon") throw new Error("That room is not a dungeon.");
    const art = room.world && readArt(room.world);
    const store = site.store(art);
    const session = await join({ transport: room, module, store });
    const pause = pauseWhileAlone(session, room);
    return {
      session,
      transport: room,
      world: room.world,
      store,
      room,
      setPaused: (wanted) => pause(wanted || isDialogOpen()),
      leave: () => session.leave(),
    };
  } catch (error) {
    room.close();
    throw error;
  }
}
