// How `torchpass room` reaches a dedicated server that is running: a port on loopback, and a token.
// Both are in a file in the campaign's folder that only the server's own user can read. The port
// is not the players', so no proxy in front of that one leads here.

import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { messageOf } from "../core/checks.js";

/** @import { Order, RoomSummary } from "./orders.js" */

const FILE = "control.json";
const ANSWER_TIMEOUT_MS = 10_000;

/**
 * Takes orders until the function that it resolves to is called.
 * @param {string} folder
 * @param {(order: Order) => Promise<RoomSummary>} obey
 */
export async function takeOrders(folder, obey) {
  const token = randomBytes(24).toString("hex");
  const expected = Buffer.from(`Bearer ${token}`);
  const server = createServer(async (request, response) => {
    const given = Buffer.from(request.headers.authorization ?? "");
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) {
      return void response.writeHead(401, { connection: "close" }).end();
    }
    try {
      response.end(JSON.stringify(await obey(/** @type {Order} */ (await json(request)))));
    } catch (error) {
      response.writeHead(400).end(messageOf(error));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const path = join(folder, FILE);
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  try {
    // The mode is set only on a new file, and a killed server may have left one behind.
    await rm(path, { force: true });
    await writeFile(path, `${JSON.stringify({ port, token })}\n`, { mode: 0o600, flag: "wx" });
  } catch (error) {
    await close();
    throw error;
  }
  // A file that cannot be removed only names a port on which nothing answers.
  return () => Promise.all([close(), rm(path, { force: true }).catch(() => {})]);
}

/**
 * @param {string} folder
 * @param {Order} order
 * @returns {Promise<RoomSummary>} The room once it has been carried out.
 */
export async function sendOrder(folder, order) {
  const notRunning = (/** @type {unknown} */ cause) =>
    new Error(`No dedicated server is running on ${folder}. Name its folder with --saves.`, {
      cause,
    });
  const text = await readFile(join(folder, FILE), "utf8").catch((error) => {
    throw error.code === "ENOENT" ? notRunning(error) : error;
  });
  let response;
  try {
    const { port, token } = JSON.parse(text);
    response = await fetch(`http://127.0.0.1:${Number(port)}/`, {
      method: "POST",
      headers: { authorization: `Bearer ${token}` },
      body: JSON.stringify(order),
      signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS),
    });
  } catch (error) {
    throw Object(error).name === "TimeoutError"
      ? new Error("The server does not answer.", { cause: error })
      : notRunning(error);
  }
  if (response.ok) return /** @type {Promise<RoomSummary>} */ (response.json());
  throw response.status === 400 ? new Error(await response.text()) : notRunning(response.status);
}
