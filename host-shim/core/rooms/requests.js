// The HTTP half of the room protocol.

import { ROOM_PROTOCOL, RoomError } from "./protocol.js";

/** @typedef {import("./protocol.js").RoomInfo} RoomInfo */

const ANSWER_TIMEOUT_MS = 20_000;
const WORLD_TIMEOUT_MS = 240_000;
/** While another player reopens a room: a little longer than the server waits for its world. */
const MAX_ASKS = 50;
const ASK_AGAIN_MS = 500;
const SERVER_CODES = [
  "roomFull",
  "noSuchRoom",
  "wrongVersion",
  "serverGone",
  "refused",
  "removed",
  "locked",
  "wrongPassword",
];

/**
 * The address that routes are relative to.
 * @param {string | URL | undefined} server
 */
export function serverUrl(server) {
  const page = globalThis.location?.href;
  const text = String(server ?? "./");
  let url;
  try {
    url = new URL(text, page);
  } catch {
    // Reported below, together with addresses of the wrong kind.
  }
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new TypeError('server must be an address such as "http://127.0.0.1:8080".');
  }
  return new URL(url.pathname.replace(/\/?$/, "/"), url);
}

/**
 * The process that holds the room, which with Redis may not be the one that was asked.
 * @param {URL} server
 * @param {RoomInfo} info
 */
export function homeOf(server, info) {
  return info.address ? serverUrl(`${server.protocol}//${info.address}`) : server;
}

/**
 * @param {URL} server
 * @param {string} path
 * @param {RequestInit} init
 * @param {number} timeoutMs
 * @returns {Promise<Uint8Array>}
 */
async function request(server, path, init, timeoutMs, asks = 1) {
  const url = new URL(`${path}?protocol=${ROOM_PROTOCOL}`, server);
  let response, body;
  try {
    response = await fetch(url, { ...init, signal: AbortSignal.timeout(timeoutMs) });
    body = new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new RoomError("serverGone", `The server at ${server.host} does not answer.`, { cause });
  }
  if (response.ok) return body;
  const { code, message, askAgain } = parseJson(server, body);
  if (askAgain && asks < MAX_ASKS) {
    await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
    return request(server, path, init, timeoutMs, asks + 1);
  }
  throw SERVER_CODES.includes(code) ? new RoomError(code, String(message)) : noRoomsAt(server);
}

/** A proxy whose server is down answers with a page of its own. @param {URL} server */
function noRoomsAt(server) {
  return new RoomError("serverGone", `No Torchpass server is running at ${server.host}.`);
}

/**
 * @param {URL} server
 * @param {Uint8Array} body
 */
function parseJson(server, body) {
  try {
    return JSON.parse(new TextDecoder().decode(body)) ?? {};
  } catch {
    throw noRoomsAt(server);
  }
}

/**
 * Gets `path`, or posts `body` to it.
 * @param {URL} server
 * @param {string} path
 * @param {object} [body]
 */
export async function requestJson(server, path, body) {
  const headers = { "content-type": "application/json" };
  const init = body ? { method: "POST", headers, body: JSON.stringify(body) } : {};
  return parseJson(server, await request(server, path, init, ANSWER_TIMEOUT_MS));
}

/** @param {string} id */
export const roomPath = (id) => `rooms/${encodeURIComponent(id)}`;

/**
 * @param {URL} home
 * @param {string} id
 */
export function downloadWorld(home, id) {
  return request(home, `${roomPath(id)}/world`, {}, WORLD_TIMEOUT_MS);
}

/**
 * @param {URL} home
 * @param {string} id
 * @param {Uint8Array} world
 * @returns {Promise<RoomInfo>}
 */
export async function uploadWorld(home, id, world) {
  const init = { method: "PUT", body: /** @type {BodyInit} */ (world) };
  return parseJson(home, await request(home, `${roomPath(id)}/world`, init, WORLD_TIMEOUT_MS));
}
