// `torchpass/rooms`: the client of `torchpass serve`, for browsers and Node.

import { RoomError } from "./core/rooms/protocol.js";
import {
  downloadWorld,
  homeOf,
  requestJson,
  roomPath,
  serverUrl,
  uploadWorld,
} from "./core/rooms/requests.js";
import { keptSecret } from "./core/rooms/secret.js";
import { RoomTransport as Transport } from "./core/rooms/transport.js";
import { userIdOf } from "./core/rooms/user-id.js";

export { RoomError };

/** @typedef {Transport} RoomTransport */

/**
 * @typedef {object} Visitor
 * @property {string | URL} [server] In a page, the default is the page's own folder.
 * @property {string} name
 * @property {string} [secret] 16 to 256 characters, from which the server derives the `userId`.
 *   By default a browser keeps one, and Node draws a new one for each call.
 */

/**
 * Opens a room and joins it as its first owner. Anyone who learns its `id` can join.
 * @param {Visitor & { behaviour: "party" | "dungeon", world?: Uint8Array, id?: string }} options
 *   With the `id` of a room that has closed, its link works again. If that room is open, it is joined.
 * @returns {Promise<RoomTransport>}
 */
export async function openRoom({ server, name, behaviour, world, secret, id }) {
  if (world !== undefined && !(world instanceof Uint8Array && world.length > 0)) {
    throw new TypeError("world must be the bytes of a compiled world, as a Uint8Array.");
  }
  const url = serverUrl(server);
  const identity = { name, secret: secret ?? keptSecret(url) };
  const request = { ...identity, behaviour, id, worldBytes: world?.length ?? 0 };
  const opened = await requestJson(url, "rooms", request);
  if (opened.wasOpen) return joinRoom({ server, id: opened.id, ...identity });
  const home = homeOf(url, opened);
  const info = world ? await uploadWorld(home, opened.id, world) : opened;
  return Transport.enter(home, info, world, identity);
}

/**
 * Joins the room `id`, and fetches its world.
 * @param {Visitor & { id: string, password?: string, reclaim?: boolean }} options With `reclaim`,
 *   the player who opened the room comes in as its owner, even if it has been banned.
 * @returns {Promise<RoomTransport>}
 */
export async function joinRoom({ server, id, name, secret, password, reclaim }) {
  const url = serverUrl(server);
  if (typeof id !== "string" || !/^[\w-]{1,64}$/.test(id)) {
    throw new RoomError("noSuchRoom", "That is not a room's id. Check the link.");
  }
  const info = await requestJson(url, roomPath(id));
  const home = homeOf(url, info);
  const world = info.world ? await downloadWorld(home, id) : undefined;
  const identity = { name, secret: secret ?? keptSecret(url), password };
  return Transport.enter(home, info, world, identity, { reclaim });
}

/**
 * The `userId` that the server's rooms give this visitor. A game that starts in a `MemoryRoom`
 * uses it there, so that the character is still the player's when the campaign moves to a room.
 * @param {Omit<Visitor, "name">} [visitor]
 */
export function roomUserId({ server, secret } = {}) {
  return userIdOf(secret ?? keptSecret(serverUrl(server)));
}
