import { checkMethods, checkObject, wrongArgument } from "./checks.js";
import { workerClock } from "./clocks.js";
import { Listeners } from "./listeners.js";
import { loadModule } from "./load.js";
import { Recorder } from "./recording/recorder.js";
import { Session } from "./session.js";
import { SaveKeeper } from "./stores/keeper.js";

/** @import { Clock, StartOptions, Store, Transport } from "./types.js" */

/**
 * @typedef {object} Surroundings
 * @property {Transport} transport
 * @property {WebAssembly.Module} [module] Default: the packaged file.
 * @property {Clock} [clock] Default: the transport's, or else `workerClock()`.
 * @property {Store} [store] Where saves are kept. Without one, nothing is saved.
 * @property {string | null} [campaign] The stored campaign to reopen, or null for a new one.
 *   Default: the room's own, or else the last played.
 * @property {boolean | Recorder} [record]
 */

/** @typedef {Partial<Omit<StartOptions, "me" | "owner" | "players">>} GameOptions */
/** @typedef {Surroundings & GameOptions} JoinOptions */

/**
 * Starts playing in a room. If it fails, the transport is closed.
 *
 * @param {JoinOptions} options
 * @returns {Promise<Session>}
 */
export async function join(options) {
  checkObject("options", options);
  const { transport, module, clock, store, campaign, record, ...game } = options;
  checkMethods("transport", transport, ["send", "listen", "close"]);
  try {
    if (clock !== undefined) checkMethods("clock", clock, ["now", "every"]);
    if (store !== undefined) checkMethods("store", store, ["list", "put"]);
    if (record && record !== true && !(record instanceof Recorder)) {
      throw wrongArgument("record", "true or a Recorder", record);
    }
    const parts = {
      module: module ?? (await loadModule()),
      clock: clock ?? transport.clock ?? workerClock(),
      listeners: new Listeners(),
    };
    const keeper = new SaveKeeper(store, parts);
    await keeper.load(campaign);
    return new Session({
      ...parts,
      transport,
      recorder: record === true ? new Recorder() : record || undefined,
      keeper,
      game,
    });
  } catch (error) {
    transport.close();
    throw error;
  }
}
