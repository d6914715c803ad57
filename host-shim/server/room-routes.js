// The routes under /rooms. They stand in for Colyseus's own matchmaking routes, which would put
// a stranger into any open room and pass a client's options on unchecked.

import { matchMaker } from "@colyseus/core";
import express from "express";
import { shownName } from "../rooms/names.js";
import { ROOM_PROTOCOL, RoomError } from "../rooms/protocol.js";
import { userIdOf } from "../rooms/user-id.js";
import * as limits from "./limits.js";
import { GameRoom, OVER_LIMIT, ROOM_FULL_TEXT, ROOM_TYPE, isRoomId } from "./room.js";

/** @type {Record<string, number>} */
const STATUS = { refused: 400, noSuchRoom: 404, roomFull: 409, wrongVersion: 426, serverGone: 503 };
const BEHAVIOURS = ["party", "dungeon"];

const refused = (/** @type {string} */ text) => new RoomError("refused", text);
const noSuchRoom = () =>
  new RoomError("noSuchRoom", "That room has closed, or the link is wrong. Ask for a new link.");

/** @param {{ dedicated: boolean, isReachable(): boolean }} server */
export function roomRoutes({ dedicated, isReachable }) {
  const json = express.json({ limit: "4kb" });
  const routes = express.Router();
  routes.use(allowAnyOrigin, checkProtocol, (_request, _response, next) => {
    if (isReachable()) return next();
    throw new RoomError("serverGone", "The server has lost its list of rooms. Try again soon.");
  });
  routes.post("/", json, async (request, response) => {
    if (dedicated) throw refused("This server runs one room of its own, and opens no others.");
    response.json(await openRoom(request.body ?? {}, request.socket.remoteAddress ?? ""));
  });
  routes.get("/:id", async (request, response) => {
    response.json(await describeRoom(await findRoom(request.params.id)));
  });
  routes.post("/:id/seats", json, async (request, response) => {
    response.json(await reserveSeat(await findRoom(request.params.id), request.body ?? {}));
  });
  routes.put("/:id/world", (request, response) => receiveWorld(request, response));
  routes.get("/:id/world", (request, response) => {
    const { world } = localRoom(request.params.id);
    if (!world) throw refused("That room has no world.");
    response.type("application/octet-stream").end(world.bytes);
  });
  routes.use(answerError);
  return routes;
}

/**
 * Pages on other sites may embed the game. That gives them nothing of a player's: no route
 * reads a cookie.
 * @type {express.RequestHandler}
 */
const allowAnyOrigin = (request, response, next) => {
  response.set({
    "access-control-allow-origin": "*",
    "access-control-allow-methods": "GET, POST, PUT",
    "access-control-allow-headers": "content-type",
    "cache-control": "no-store",
  });
  if (request.method === "OPTIONS") response.sendStatus(204);
  else next();
};

/** @type {express.RequestHandler} */
const checkProtocol = (request, _response, next) => {
  if (request.query.protocol === String(ROOM_PROTOCOL)) return next();
  throw new RoomError("wrongVersion", "The server runs another version of Torchpass. Reload.");
};

/** @type {express.ErrorRequestHandler} */
const answerError = (error, _request, response, next) => {
  const isBadRequest = error.status >= 400 && error.status < 500;
  const known = isBadRequest ? refused(`The request is malformed: ${error.message}.`) : error;
  if (!(known instanceof RoomError)) return next(error);
  response.status(STATUS[known.code]).json({ code: known.code, message: known.message });
};

/**
 * The secret goes no further than this function: rooms and Redis see only its hash.
 * @param {Record<string, unknown>} body
 * @returns {import("./room.js").Visitor}
 */
function readVisitor({ name, secret, replaces }) {
  const { MIN_SECRET_LENGTH: min, MAX_SECRET_LENGTH: max } = limits;
  if (typeof secret !== "string" || secret.length < min || secret.length > max) {
    throw refused(`The secret must be text of ${min} to ${max} characters.`);
  }
  const shown = shownName(name);
  if (shown === "") throw refused("A player needs a name.");
  return {
    name: shown,
    userId: userIdOf(secret),
    replaces: typeof replaces === "string" ? replaces : undefined,
  };
}

/**
 * @param {Record<string, unknown>} body
 * @param {string} address
 */
async function openRoom(body, address) {
  // An opener who could not then join would leave an empty room behind.
  readVisitor(body);
  const { behaviour, worldBytes } = body;
  if (typeof behaviour !== "string" || !BEHAVIOURS.includes(behaviour)) {
    throw refused('The behaviour must be "party" or "dungeon".');
  }
  if (typeof worldBytes !== "number" || !Number.isInteger(worldBytes) || worldBytes < 0) {
    throw refused("worldBytes must be the size of the world, or 0.");
  }
  if (worldBytes > limits.MAX_WORLD_BYTES) {
    throw refused(`A room's world may be up to ${limits.MAX_WORLD_BYTES / 2 ** 20} MiB.`);
  }
  const settings = { options: { behaviour }, address, worldBytes };
  const listing = await matchMaker.createRoom(ROOM_TYPE, settings).catch((error) => {
    // From another process the error arrives without its code.
    throw error.code === OVER_LIMIT || error.code === undefined ? refused(error.message) : error;
  });
  return describeRoom(listing);
}

/** @param {string} id */
async function findRoom(id) {
  const listing = isRoomId(id) ? await matchMaker.getRoomById(id) : undefined;
  if (!listing) throw noSuchRoom();
  return listing;
}

/** @param {string} id */
function localRoom(id) {
  const room = isRoomId(id) ? matchMaker.getLocalRoomById(id) : undefined;
  if (!(room instanceof GameRoom)) throw noSuchRoom();
  return room;
}

/** @param {import("@colyseus/core").IRoomCache} listing */
async function describeRoom({ roomId, processId }) {
  try {
    return await matchMaker.remoteRoomCall(roomId, /** @type {never} */ ("describe"), []);
  } catch (cause) {
    // If the room's process is dead, this check also takes its rooms off the list.
    if (!(await matchMaker.healthCheckProcessId(processId))) throw noSuchRoom();
    throw new RoomError("serverGone", "The room's server is too busy to answer.", { cause });
  }
}

/**
 * @param {import("@colyseus/core").IRoomCache} listing
 * @param {Record<string, unknown>} body
 */
async function reserveSeat(listing, body) {
  const visitor = readVisitor(body);
  try {
    return await matchMaker.reserveSeatFor(listing, visitor);
  } catch (cause) {
    throw new RoomError("roomFull", ROOM_FULL_TEXT, { cause });
  }
}

/**
 * A room takes one upload, of the size that was declared and counted when it was opened.
 * @param {express.Request<{ id: string }>} request
 * @param {express.Response} response
 */
async function receiveWorld(request, response) {
  const room = localRoom(request.params.id);
  const size = room.expectedWorldBytes;
  if (size === 0) throw refused("That room's world cannot be changed.");
  if (Number(request.headers["content-length"]) !== size) {
    throw refused(`That room expects a world of ${size} bytes.`);
  }
  room.expectedWorldBytes = 0;
  try {
    room.setWorld(Buffer.concat(await request.toArray()));
  } catch {
    void room.disconnect();
    throw refused("The world's upload was cut short.");
  }
  response.json(room.describe());
}
