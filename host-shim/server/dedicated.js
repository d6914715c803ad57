// The room of a dedicated server. Its owner is a spectator in this process, which keeps no
// standbys, so no player ever holds more than that player can see.

import { resolve } from "node:path";
import { matchMaker } from "@colyseus/core";
import { messageOf } from "../core/checks.js";
import { join, loadModule } from "../index.js";
import { fileStore } from "../node.js";
import { openCampaignFolder } from "./campaign-folder.js";
import { takeOrders } from "./control.js";
import { LocalTransport } from "./local-transport.js";
import { obey } from "./orders.js";
import { logRoom } from "./room-log.js";
import { ROOM_TYPE } from "./room.js";
import { watchedStore } from "./watched-store.js";

/** @typedef {import("./world-source.js").WorldSource} WorldSource */

const OPTIONS = /** @type {const} */ ({ behaviour: "dungeon", standbys: 0 });
const RESTART_DELAY_MS = 1000;

const NOT_SAVED = {
  code: "notSaved",
  text: "The server cannot save the game. What you earn now is lost if it stops.",
};
const SAVED_AGAIN = { code: "savedAgain", text: "The server is saving the game again." };

export class DedicatedRoom {
  #room;
  #world;
  #store;
  #log;
  #release;
  /** @type {import("../index.js").Session | undefined} */
  #session;
  /** @type {LocalTransport | undefined} */
  #transport;
  /** @type {(() => Promise<unknown>) | void} */
  #stopTakingOrders = undefined;
  /** Starts and stops take turns, so that each start reads the save of the stop before it. */
  #lastChange = Promise.resolve();
  #closed = false;
  /** Why the latest save is not on the disk. @type {unknown} */
  #saveFailure;

  /**
   * @param {string} saves
   * @param {WorldSource} world
   * @param {(text: string) => void} log
   */
  static async open(saves, world, log) {
    const folder = resolve(saves);
    const { roomId, close } = await openCampaignFolder(folder);
    try {
      const settings = {
        options: OPTIONS,
        address: "::1",
        worldBytes: 0,
        id: roomId,
        dedicated: true,
      };
      await matchMaker.handleCreateRoom(ROOM_TYPE, settings);
      const room = /** @type {import("./room.js").GameRoom} */ (
        matchMaker.getLocalRoomById(roomId)
      );
      const release = () => room.disconnect().then(close);
      const dedicated = new DedicatedRoom(room, world, fileStore(folder), log, release);
      await dedicated.#start();
      dedicated.#stopTakingOrders = await takeOrders(folder, (order) =>
        dedicated.#obey(order),
      ).catch((error) => log(`"torchpass room" cannot reach this server: ${error.message}`));
      world.on("reload", () => dedicated.#restart());
      return dedicated;
    } catch (error) {
      await matchMaker.getLocalRoomById(roomId)?.disconnect();
      await close();
      throw error;
    }
  }

  /**
   * @private
   * @param {import("./room.js").GameRoom} room
   * @param {WorldSource} world
   * @param {import("../core/types.js").Store} store
   * @param {(text: string) => void} log
   * @param {() => Promise<void>} release
   */
  constructor(room, world, store, log, release) {
    this.id = room.roomId;
    this.#room = room;
    this.#world = world;
    this.#store = watchedStore(store, (failure) => this.#noteSave(failure));
    this.#log = log;
    this.#release = release;
  }

  /** Rejects if the game could not be saved. */
  async close() {
    this.#closed = true;
    await this.#stopTakingOrders?.();
    await this.#lastChange;
    await this.#session?.leave();
    const cause = this.#saveFailure;
    // If the save failed, that is the error to report, even if the lock cannot be removed either.
    await this.#release().catch((error) => cause ?? Promise.reject(error));
    if (cause) throw new Error(`The latest play was not saved: ${messageOf(cause)}`, { cause });
  }

  /** For the health route. */
  problem() {
    if (this.#saveFailure) return "The campaign cannot be saved.";
    return this.#session?.closed === false ? undefined : "The room's game is not running.";
  }

  /** @param {import("./orders.js").Order} order */
  async #obey(order) {
    await this.#lastChange;
    if (!this.#session || !this.#transport) throw new Error("The room's game is not running.");
    return obey(order, this.#session, this.#transport);
  }

  /** @param {unknown} failure None if the save was written. */
  #noteSave(failure) {
    const hasChanged = Boolean(failure) !== Boolean(this.#saveFailure);
    this.#saveFailure = failure;
    if (!hasChanged) return;
    logRoom(this.id, failure ? "its campaign cannot be saved" : "its campaign is saved again");
    if (failure) this.#room.relay.warn(NOT_SAVED, { lasting: true });
    else this.#room.relay.warn(SAVED_AGAIN, { lasting: false });
  }

  async #start() {
    const world = this.#world.bytes;
    const module = await loadModule();
    this.#room.setWorld(world);
    this.#room.relay.askAllToRejoin();
    const transport = (this.#transport = new LocalTransport(this.#room.relay));
    try {
      this.#session = await join({ ...OPTIONS, transport, module, world, store: this.#store });
    } catch (error) {
      transport.close();
      throw error;
    }
    const session = this.#session;
    session.on("error", (error) => this.#log(error.message));
    // A session that closes by itself has trapped. The last save brings the campaign back.
    session.on("closed", () => {
      if (this.#session === session) setTimeout(() => this.#restart(), RESTART_DELAY_MS).unref();
    });
  }

  #restart() {
    const restart = async () => {
      if (this.#closed) return;
      const session = this.#session;
      this.#session = undefined;
      await session?.leave();
      await this.#start();
    };
    this.#lastChange = this.#lastChange
      .then(restart)
      .catch((error) => this.#log(`The room could not restart: ${error.message}`));
  }
}
