// Colyseus's presence and driver on Redis, with which processes find each other's rooms.

import { matchMaker } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import { Redis } from "ioredis";
import { messageOf } from "../core/checks.js";

/** How often a Redis that refuses commands is tried again. */
const RETRY_MS = 1000;

class Presence extends RedisPresence {
  resubscribe() {
    this.resubscribeAll();
  }

  /** Drops both connections without waiting for an answer, which a Redis that is down never gives. */
  shutdown() {
    this.sub.disconnect();
    this.pub.disconnect();
  }
}

/** Remembers the rooms that Redis would not take off its list. */
class Driver extends RedisDriver {
  /** @type {Set<string>} */
  unremoved = new Set();

  /** @param {string} roomId */
  async remove(roomId) {
    this.unremoved.add(roomId);
    const wasListed = await super.remove(roomId);
    this.unremoved.delete(roomId);
    return wasListed;
  }
}

/**
 * @param {string} url
 * @param {(text: string) => void} log
 */
export async function redisBackend(url, log) {
  const client = await connect(url);
  const presence = new Presence(client);
  const driver = new Driver(client);
  const isReachable = () => client.status === "ready";
  let refusals = 0;
  /** Set while Redis may lack some of what it has been told. @type {NodeJS.Timeout | undefined} */
  let retryTimer;
  let isClosed = false;

  /** @param {unknown} error */
  function refused(error) {
    refusals += 1;
    if (retryTimer || isClosed) return;
    log(`Redis refuses a command, so no room can be opened: ${messageOf(error)}`);
    retryTimer = setTimeout(retry, RETRY_MS);
  }

  async function retry() {
    const before = refusals;
    await listRooms().catch(refused);
    if (isClosed) return;
    retryTimer = refusals > before ? setTimeout(retry, RETRY_MS) : undefined;
    if (!retryTimer) log("Redis takes commands again.");
  }

  /** Makes Redis's list of this process's rooms right, whatever it has missed or lost. */
  async function listRooms() {
    presence.resubscribe();
    for (const roomId of [...driver.unremoved]) await driver.remove(roomId);
    await Promise.all([matchMaker.restoreMissingRoomCaches(), matchMaker.stats.persist(true)]);
  }

  // Colyseus does not await these, so a refusal would end the process with all its rooms.
  catchFailures(presence, ["hset", "hdel", "publish", "subscribe", "unsubscribe"], refused);
  catchFailures(driver, ["persist", "update", "remove", "cleanup"], refused);
  client.on("ready", () => {
    log("Redis is back.");
    listRooms().catch(refused);
  });
  return {
    presence,
    driver,
    isReachable,
    problem() {
      if (!isReachable()) return "Redis does not answer.";
      return retryTimer && "Redis refuses commands.";
    },
    async close() {
      isClosed = true;
      clearTimeout(retryTimer);
      // Colyseus does not await its last commands. This one is answered after them.
      if (isReachable()) await presence.exists("torchpass").catch(refused);
      presence.shutdown();
    },
  };
}

/**
 * @template {object} Target
 * @param {Target} target
 * @param {(keyof Target)[]} methods Each returns a promise, and from now on one that never rejects.
 * @param {(error: unknown) => void} onFailure
 */
function catchFailures(target, methods, onFailure) {
  for (const name of methods) {
    const method = /** @type {Function} */ (target[name]).bind(target);
    Reflect.set(target, name, (/** @type {unknown[]} */ ...args) =>
      method(...args).catch(onFailure),
    );
  }
}

/** @param {string} url */
async function connect(url) {
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url)) {
    throw new Error("The Redis address must look like redis://127.0.0.1:6379.");
  }
  // Commands wait out an outage. Colyseus does not await some, so a failure would end the process.
  const client = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null });
  let cause = "";
  client.on("error", (error) => (cause ||= error.message));
  try {
    await client.connect();
  } catch (error) {
    client.disconnect();
    // Only the host is named, since the address may hold a password.
    throw new Error(`Could not reach Redis at ${new URL(url).host}: ${cause}`, { cause: error });
  }
  return client;
}
