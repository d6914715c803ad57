// Opens and finds rooms, in this process or, through Redis, in another.

import { matchMaker } from "@colyseus/core";
import { RoomError } from "../core/rooms/protocol.js";
import { isRoomId } from "./room-id.js";
import { GameRoom, OVER_LIMIT, ROOM_TYPE } from "./room.js";

/** @import { IRoomCache } from "@colyseus/core" */
/** @import { RoomInfo } from "../core/rooms/protocol.js" */

/** How long a process that is busy or paused is waited for. A client waits twice as long. */
const PATIENCE_MS = 10_000;
/** A request to reopen a room keeps others waiting for this long, if its process dies. */
const REOPENING_S = 30;

const noSuchRoom = () =>
  new RoomError("noSuchRoom", "That room has closed, or the link is wrong. Ask for a new link.");

/** The client asks again by itself. */
export class StillOpening extends RoomError {
  constructor() {
    super("serverGone", "Another player is still opening that room. Try again in a moment.");
  }
}

/** @param {string} id */
export function localRoom(id) {
  const room = isRoomId(id) ? matchMaker.getLocalRoomById(id) : undefined;
  if (!(room instanceof GameRoom)) throw noSuchRoom();
  return room;
}

/** @param {string} id */
export async function findRoom(id) {
  const listing = isRoomId(id) ? await matchMaker.getRoomById(id) : undefined;
  if (!listing) throw noSuchRoom();
  return listing;
}

/**
 * Calls a method of `GameRoom`, wherever the room is.
 * @param {IRoomCache} listing
 * @param {"describe" | "reserve"} method
 * @param {unknown[]} args
 * @returns {Promise<any>}
 */
export async function callRoom({ roomId, processId }, method, ...args) {
  if (processId === matchMaker.processId) localRoom(roomId);
  else if (await hasEnded(processId)) throw noSuchRoom();
  try {
    return await matchMaker.remoteRoomCall(
      roomId,
      /** @type {never} */ (method),
      args,
      PATIENCE_MS,
    );
  } catch (cause) {
    throw new RoomError("serverGone", "The room's server is too busy to answer.", { cause });
  }
}

/**
 * A process that is only paused still holds its connection to Redis, and with it its channel.
 * @param {string} processId
 */
async function hasEnded(processId) {
  if ((await matchMaker.presence.channels(`p:${processId}`)).length > 0) return false;
  // If the process is dead, this check also takes its rooms off the list.
  return !(await matchMaker.healthCheckProcessId(processId));
}

/**
 * @param {import("./room.js").RoomOptions} settings
 * @returns {Promise<RoomInfo>}
 */
export async function createRoom(settings) {
  const listing = await matchMaker.createRoom(ROOM_TYPE, settings).catch((error) => {
    // From another process the error arrives without its code.
    const isRefusal = error.code === OVER_LIMIT || error.code === undefined;
    throw isRefusal ? new RoomError("refused", error.message) : error;
  });
  return callRoom(listing, "describe");
}

/**
 * Opens a room under an id that an earlier one had. If it is open already, it describes that one.
 * @param {import("./room.js").RoomOptions & { id: string }} settings
 * @returns {Promise<RoomInfo>}
 */
export async function reopenRoom(settings) {
  // After a restart, all of a room's players may ask at once, and through different processes.
  const lock = `reopening:${settings.id}`;
  const claims = await matchMaker.presence.hincrbyex(lock, "claims", 1, REOPENING_S);
  if (claims > 1) throw new StillOpening();
  try {
    return { ...(await callRoom(await findRoom(settings.id), "describe")), wasOpen: true };
  } catch (error) {
    if (error instanceof RoomError && error.code === "noSuchRoom")
      return await createRoom(settings);
    throw error;
  } finally {
    await matchMaker.presence.del(lock);
  }
}
