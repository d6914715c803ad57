// `torchpass/server`: the page, its world, and rooms on an embedded Colyseus.

import { once } from "node:events";
import { createServer } from "node:http";
import express from "express";
import { addressesOf, listenError } from "./addresses.js";
import { healthRoute } from "./health.js";
import { useMatchmaker } from "./matchmaker.js";
import { pageRoutes } from "./page-routes.js";
import { Password } from "./password.js";
import { onRoomLog } from "./room-log.js";
import { roomRoutes } from "./room-routes.js";
import { Sockets } from "./sockets.js";
import { WorldSource } from "./world-source.js";

/**
 * @typedef {object} ServeOptions
 * @property {number} [port] 8080 by default; 0 takes any free port.
 * @property {string} [host] The interface to listen on; loopback by default.
 * @property {string} [world] A world folder, `world.toml`, Tiled map or compiled world. It is
 *   rebuilt when one of its files is saved.
 * @property {string} [redis] A `redis://` address, shared by the processes that share rooms.
 * @property {string} [publicAddress] With `redis`: `host:port` at which players reach this process.
 * @property {boolean} [dedicated] Runs one room, with the server as its owner.
 * @property {string} [saves] With `dedicated`: the campaign's folder, `torchpass-saves` by default.
 * @property {string} [password] With `dedicated`: what each player must give.
 * @property {string} [trustProxy] The addresses and subnets of proxies whose `X-Forwarded-For` is
 *   believed, with commas between them. "loopback" is this machine.
 * @property {(text: string) => void} [logRooms] Takes a line for all that happens to a room.
 * @property {(text: string) => void} [log] Takes rebuilds and faults; `console.error` by default.
 */

/**
 * @typedef {object} Server
 * @property {string} url
 * @property {string} [room] The id of the dedicated room.
 * @property {() => Promise<void>} close Saves a dedicated room, and disconnects everyone.
 */

/**
 * Starts a server, and resolves once it is ready for players.
 * @param {ServeOptions} [options]
 * @returns {Promise<Server>}
 */
export async function serve(options = {}) {
  /** What has been started, to be stopped in reverse. @type {(() => unknown)[]} */
  const started = [];
  /** @type {Promise<void> | undefined} */
  let closing;
  const stopAll = async () => {
    const failures = [];
    for (const stop of started.reverse()) {
      try {
        await stop();
      } catch (error) {
        failures.push(error);
      }
    }
    if (failures.length > 0) throw failures[0];
  };
  const close = () => (closing ??= stopAll());
  try {
    return { ...(await start(options, (stop) => started.push(stop))), close };
  } catch (error) {
    await close();
    throw error;
  }
}

/**
 * @param {ServeOptions} options
 * @param {(stop: () => unknown) => void} onClose
 */
async function start(options, onClose) {
  const { port = 8080, host = "127.0.0.1", redis, dedicated = false } = options;
  const { saves = "torchpass-saves", log = console.error } = options;
  if (options.password !== undefined && !dedicated) {
    throw new TypeError("Only a dedicated server takes a password.");
  }
  const password = options.password === undefined ? undefined : new Password(options.password);
  const app = application(options.trustProxy);
  if (options.logRooms) onClose(onRoomLog(options.logRooms));
  const world = await WorldSource.open(options.world, log);
  onClose(() => world.close());

  // Until the rooms exist, a returning player must hear "later", and not "no such room".
  /** @type {import("node:http").RequestListener} */
  const later = (_request, response) => void response.writeHead(503).end();
  let answer = later;
  const http = createServer((request, response) => answer(request, response));
  await once(http.listen(port, host), "listening").catch((error) => {
    throw listenError(error, host, port);
  });
  onClose(() => new Promise((resolve) => http.close(resolve).closeAllConnections()));

  const { url, reachableAt } = addressesOf(http);
  const publicAddress = redis === undefined ? undefined : (options.publicAddress ?? reachableAt);
  const matchmaker = await useMatchmaker({ redis, publicAddress, log });
  onClose(() => matchmaker.close());

  const room = dedicated
    ? await (await import("./dedicated.js")).DedicatedRoom.open(saves, world, log)
    : undefined;
  onClose(() => room?.close());

  const sockets = new Sockets(http, app);
  onClose(() => {
    answer = later;
    return sockets.closeAll();
  });
  answer = app
    .get("/health", healthRoute([matchmaker, room]))
    .use("/rooms", roomRoutes(matchmaker, { dedicated, password }))
    .use(pageRoutes(world, room?.id))
    .use(faultHandler(log));
  return { url, room: room?.id };
}

/** @param {string | undefined} trustProxy */
function application(trustProxy) {
  const app = express().disable("x-powered-by");
  try {
    // A bare number would be read as an address, and `true` would believe every visitor.
    if (/^\s*\d*\s*$/.test(String(trustProxy))) throw new TypeError("not an address");
    if (trustProxy !== undefined) app.set("trust proxy", String(trustProxy));
  } catch (cause) {
    const expected = '"loopback", an address or a subnet such as 10.0.0.0/8';
    throw new Error(`A proxy to trust must be ${expected}, not "${trustProxy}".`, { cause });
  }
  return app.use((_request, response, next) => {
    // A page's address holds its room's id, which must not leak to a site that it links to.
    response.set({ "x-content-type-options": "nosniff", "referrer-policy": "no-referrer" });
    next();
  });
}

/**
 * Express's own handler would send the stack trace.
 * @param {(text: string) => void} log
 * @returns {express.ErrorRequestHandler}
 */
function faultHandler(log) {
  return (error, request, response, next) => {
    if (response.headersSent) return next(error);
    const status = error.status ?? 500;
    if (status >= 500) log(`A ${request.method} request failed: ${error.message}`);
    response.sendStatus(status);
  };
}
