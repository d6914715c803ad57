// The routes under /rooms. They stand in for Colyseus's own matchmaking routes, which would put
// a stranger into any open room and pass a client's options on unchecked.

import express from "express";
import { shownName } from "../core/rooms/names.js";
import { ROOM_PROTOCOL, RoomError } from "../core/rooms/protocol.js";
import { userIdOf } from "../core/rooms/user-id.js";
import { addressOf } from "./addresses.js";
import {
  callRoom,
  createRoom,
  findRoom,
  localRoom,
  reopenRoom,
  StillOpening,
} from "./directory.js";
import * as limits from "./limits.js";
import { isRoomId } from "./room-id.js";

/** @type {Record<string, number>} */
const STATUS = {
  refused: 400,
  noSuchRoom: 404,
  roomFull: 409,
  wrongVersion: 426,
  serverGone: 503,
  removed: 403,
  locked: 403,
  wrongPassword: 403,
};

const refused = (/** @type {string} */ text) => new RoomError("refused", text);

/**
 * @param {import("./matchmaker.js").Matchmaker} matchmaker
 * @param {{ dedicated: boolean, password?: import("./password.js").Password }} options
 */
export function roomRoutes(matchmaker, { dedicated, password }) {
  const json = express.json({ limit: "4kb" });
  const routes = express.Router();
  routes.use(allowAnyOrigin, checkProtocol, (_request, _response, next) => {
    if (matchmaker.isReachable()) return next();
    throw new RoomError("serverGone", "The server has lost its list of rooms. Try again soon.");
  });
  const checkListing = () => {
    if (!matchmaker.problem()) return;
    throw new RoomError("serverGone", "The server cannot open rooms just now. Try again soon.");
  };
  routes.post("/", json, async (request, response) => {
    if (dedicated) throw refused("This server runs one room of its own, and opens no others.");
    checkListing();
    const info = await openRoom(request.body ?? {}, addressOf(request));
    // Redis may have begun to refuse writes with this room, which nobody could then find.
    checkListing();
    response.json(info);
  });
  routes.get("/:id", async (request, response) => {
    const info = await callRoom(await findRoom(request.params.id), "describe");
    if (info.awaitsWorld) throw new StillOpening();
    response.json(info);
  });
  routes.post("/:id/seats", json, async (request, response) => {
    const listing = await findRoom(request.params.id);
    const visitor = { ...readVisitor(request.body ?? {}), address: addressOf(request) };
    password?.check(request.body.password, visitor.address);
    const {
      seat,
      whyNot,
      code = "roomFull",
    } = await callRoom(listing, "reserve", listing, visitor);
    if (!seat) throw new RoomError(code, whyNot);
    response.json(seat);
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
  const { code, message } = known;
  const askAgain = known instanceof StillOpening || undefined;
  response.status(STATUS[code]).json({ code, message, askAgain });
};

/**
 * The secret goes no further than this function: rooms and Redis see only its hash.
 * @param {Record<string, unknown>} body
 */
function readVisitor({ name, secret, replaces, reclaim }) {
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
    reclaim: reclaim === true,
  };
}

/**
 * @param {Record<string, unknown>} body
 * @param {string} address
 */
async function openRoom(body, address) {
  // An opener who could not then join would leave an empty room behind.
  const { userId: opener } = readVisitor(body);
  const { behaviour, worldBytes, id } = body;
  if (behaviour !== "party" && behaviour !== "dungeon") {
    throw refused('The behaviour must be "party" or "dungeon".');
  }
  if (typeof worldBytes !== "number" || !Number.isInteger(worldBytes) || worldBytes < 0) {
    throw refused("worldBytes must be the size of the world, or 0.");
  }
  if (worldBytes > limits.MAX_WORLD_BYTES) {
    throw refused(`A room's world may be up to ${limits.MAX_WORLD_BYTES / 2 ** 20} MiB.`);
  }
  /** @type {import("./room.js").RoomOptions} */
  const settings = { options: { behaviour }, address, worldBytes, opener };
  if (id === undefined) return createRoom(settings);
  if (!isRoomId(id)) throw refused("That is not the id of a room that a server has opened.");
  return reopenRoom({ ...settings, id });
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
    room.close("the upload of its world was cut short");
    throw refused("The world's upload was cut short.");
  }
  response.json(room.describe());
}
