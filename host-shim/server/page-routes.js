// Everything that the server gives out besides rooms: the built page, its world, and the shipped ones.

import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import express from "express";
import { MAX_RELOAD_STREAMS } from "./limits.js";

const PAGE_FOLDER = fileURLToPath(new URL("../../dist/www/", import.meta.url));
const SHIPPED_WORLDS = fileURLToPath(new URL("../../dist/worlds/", import.meta.url));

/**
 * @param {import("./world-source.js").WorldSource} world
 * @param {string | undefined} dedicatedId
 */
export function pageRoutes(world, dedicatedId) {
  const routes = express.Router();
  routes.get("/config.json", (_request, response) => {
    const dedicated = dedicatedId !== undefined;
    response.set("cache-control", "no-store");
    response.json({ dedicated, room: dedicatedId, watching: world.watching });
  });
  routes.get("/world.tpworld", (_request, response, next) => {
    if (!world.bytes) return next();
    const { buffer, byteOffset, length } = world.bytes;
    response.set("cache-control", "no-cache").send(Buffer.from(buffer, byteOffset, length));
  });
  if (world.watching) {
    routes.get("/build.json", latestBuild(world));
    routes.get("/reload", reloadStream(world));
  }
  routes.use("/worlds", express.static(SHIPPED_WORLDS));
  routes.use(express.static(PAGE_FOLDER));
  routes.use((_request, response) => {
    const text = existsSync(PAGE_FOLDER) ? "Not found." : "The page is not built: npm run build";
    response.status(404).type("text").send(`${text}\n`);
  });
  return routes;
}

/**
 * What a page asks for, to learn of a new world, its warnings or why it does not build. The world
 * is named by its content, so that a page also notices an edit made while the server was down.
 * @param {import("./world-source.js").WorldSource} world
 * @returns {express.RequestHandler}
 */
function latestBuild(world) {
  /** @type {WeakMap<Uint8Array, string>} */
  const digests = new WeakMap();
  return (_request, response) => {
    const { bytes = new Uint8Array(), warnings, problem } = world;
    if (!digests.has(bytes)) digests.set(bytes, createHash("sha256").update(bytes).digest("hex"));
    response.set("cache-control", "no-store");
    response.json({ world: digests.get(bytes), warnings, problem });
  };
}

/**
 * Server-sent events: `reload` after each good build, and `problem` with the text of a bad one.
 * @param {import("./world-source.js").WorldSource} world
 * @returns {express.RequestHandler}
 */
function reloadStream(world) {
  /** @type {Set<express.Response>} */
  const streams = new Set();
  /** @type {(stream: express.Response, event: string, text: string) => void} */
  const write = (stream, event, text) => {
    const lines = text.split(/\r\n|\r|\n/).map((line) => `data: ${line}\n`);
    stream.write(`event: ${event}\n${lines.join("")}\n`);
  };
  world.on("reload", () => streams.forEach((stream) => write(stream, "reload", "world")));
  world.on("problem", (text) => streams.forEach((stream) => write(stream, "problem", text)));
  return (_request, response) => {
    if (streams.size >= MAX_RELOAD_STREAMS) return void response.sendStatus(503);
    response.set({ "content-type": "text/event-stream", "cache-control": "no-store" });
    response.flushHeaders();
    streams.add(response);
    response.on("close", () => streams.delete(response));
    if (world.problem) write(response, "problem", world.problem);
  };
}
