// Colyseus's presence and driver on Redis, with which processes find each other's rooms.

import { matchMaker } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import { Redis } from "ioredis";

/** Drops both connections without waiting for an answer, which a Redis that is down never gives. */
class Presence extends RedisPresence {
  shutdown() {
    this.sub.disconnect();
    this.pub.disconnect();
  }
}

/**
 * @param {string} url
 * @param {(text: string) => void} log
 */
export async function redisBackend(url, log) {
  const client = await connect(url);
  client.on("ready", () => {
    log("Redis is back.");
    // It may have restarted empty.
    Promise.all([matchMaker.restoreMissingRoomCaches(), matchMaker.stats.persist(true)]).catch(
      (error) => log(`Could not list this process's rooms in Redis: ${error.message}`),
    );
  });
  const presence = new Presence(client);
  const isReachable = () => client.status === "ready";
  return {
    presence,
    driver: new RedisDriver(client),
    isReachable,
    async close() {
      // Colyseus does not await its last commands. This one is answered after them.
      if (isReachable()) await presence.exists("torchpass");

      presence.shutdown();
    },
  };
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
