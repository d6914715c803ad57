// Starts and stops Colyseus's matchmaker. There is one in a process, so servers that run in the
// same process share it, and with it their rooms.

import { LocalDriver, LocalPresence, matchMaker } from "@colyseus/core";
import { setLogger } from "@colyseus/core/Logger";
import { GameRoom, ROOM_TYPE } from "./room.js";

/**
 * @typedef {object} Matchmaker
 * @property {() => boolean} isReachable Whether rooms can be found.
 * @property {() => string | undefined} problem Why none can be opened.
 * @property {() => Promise<void>} close
 */
/** @typedef {{ redis?: string, publicAddress?: string, log(text: string): void }} Settings */

/** With Redis down, Colyseus would wait for ever to take its rooms off the list. */
const SHUTDOWN_TIMEOUT_MS = 5000;

/** @type {(Matchmaker & { users: number, usesRedis: boolean }) | undefined} */
let running;
/** @type {Promise<unknown>} */
let lastChange = Promise.resolve();

/**
 * @template T
 * @param {() => Promise<T>} change
 */
function inTurn(change) {
  const result = lastChange.then(change);
  lastChange = result.catch(() => {});
  return result;
}

/**
 * @param {Settings} settings
 * @returns {Promise<Matchmaker>}
 */
export function useMatchmaker(settings) {
  return inTurn(async () => {
    const usesRedis = settings.redis !== undefined;
    if (running && (usesRedis || running.usesRedis)) {
      throw new Error("A server that uses Redis needs a process of its own.");
    }
    const shared = (running ??= { ...(await start(settings)), users: 0, usesRedis });
    shared.users += 1;
    const release = async () => {
      if (--shared.users > 0) return;
      running = undefined;
      await shared.close();
    };
    const { isReachable, problem } = shared;
    return { isReachable, problem, close: () => inTurn(release) };
  });
}

/**
 * @param {Settings} settings
 * @returns {Promise<Matchmaker>}
 */
async function start({ redis, publicAddress, log }) {
  // Colyseus logs a stack trace for each broken socket; its first line says all there is to say.
  const report = (/** @type {unknown[]} */ ...parts) => log(parts.join(" ").split("\n")[0]);
  const ignore = () => {};
  setLogger({ error: report, warn: report, info: ignore, debug: ignore, trace: ignore });
  const backend =
    redis === undefined
      ? localBackend()
      : await (await import("./redis.js")).redisBackend(redis, log);
  await matchMaker.setup(backend.presence, backend.driver, publicAddress);
  // Colyseus shares its room counts once a second, so a rush of new rooms would go to one process.
  matchMaker.defineRoomType(ROOM_TYPE, GameRoom).on("create", () => matchMaker.stats.persist(true));
  await matchMaker.accept();
  return {
    isReachable: backend.isReachable,
    problem: backend.problem,
    async close() {
      let timer;
      const late = new Promise((resolve) => (timer = setTimeout(resolve, SHUTDOWN_TIMEOUT_MS)));
      await Promise.race([matchMaker.gracefullyShutdown(), late]);
      clearTimeout(timer);
      await backend.close();
    },
  };
}

function localBackend() {
  const presence = new LocalPresence();
  const close = async () => presence.shutdown();
  const driver = new LocalDriver();
  return { presence, driver, isReachable: () => true, problem: () => undefined, close };
}
