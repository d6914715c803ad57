import { checkBytes, checkInteger, checkObject, messageOf, wrongArgument } from "../checks.js";
import { loadModule, sourceOf } from "../load.js";
import { noTiles, readTiles, readView, TileRevisions } from "../queries.js";
import { sameBytes } from "../records.js";
import { Recording } from "./format.js";
import { Playback } from "./playback.js";
import { beforeDeadline, canInterrupt } from "./time-limit.js";
import { tryInWorker } from "./trial.js";

/** @import { TileChanges, View } from "../view-types.js" */
/** @import { Keyframe } from "./playback.js" */

/**
 * @typedef {object} RecordedPlayer
 * @property {number} id What `view` and `tiles` take. Each join has its own; netIds are reused.
 * @property {number} netId
 * @property {string} name
 * @property {number} fromMs When it joined.
 * @property {number} toMs When it left, or its recording ended.
 */

const DEFAULT_TIME_LIMIT_MS = 300_000;
const STEPS_IN_A_BATCH = 500;
const KEYFRAMES_FOR_A_PLAYER = 24;
const MIN_KEYFRAME_INTERVAL_MS = 5000;
const MAX_KEYFRAME_BYTES = 192 * 1024 * 1024;
/** With a live room beside it, a replay stays under Chromium's 125 instances. */
const MAX_PLAYBACKS = 32;

/**
 * Opens a recording, to be replayed with the module and the world that it embeds.
 *
 * @param {Uint8Array} bytes
 * @param {{ timeLimitMs?: number }} [options] The limit for any one operation; default 5 minutes.
 *   A module that stalls for 10 s is stopped sooner.
 * @returns {Promise<Replay>}
 */
export async function openRecording(bytes, options = {}) {
  checkBytes("the recording", bytes);
  checkObject("options", options);
  const { timeLimitMs = DEFAULT_TIME_LIMIT_MS } = options;
  if (typeof timeLimitMs !== "number" || !(timeLimitMs > 0)) {
    throw wrongArgument("timeLimitMs", "a number above 0", timeLimitMs);
  }
  const recording = new Recording(bytes);
  const module = await loadModule(recording.module);
  if (!canInterrupt && !(await isPackaged(recording.module))) await tryInWorker(bytes, timeLimitMs);
  return new Replay(recording, module, timeLimitMs);
}

/** @param {Uint8Array} moduleBytes */
async function isPackaged(moduleBytes) {
  const packaged = await loadModule().then(sourceOf, () => undefined);
  return packaged !== undefined && sameBytes(packaged, moduleBytes);
}

/** A recording that can be wound to any moment. Only the players that are looked at are run. */
export class Replay {
  #recording;
  #module;
  #timeLimitMs;
  #originMs;
  #positionMs = 0;
  /**
   * By player, the least recently used first.
   *
   * @type {Map<number, Playback>}
   */
  #playbacks = new Map();
  /**
   * Copies of memory from which winding back carries on, the oldest first.
   *
   * @type {({ id: number } & Keyframe)[]}
   */
  #keyframes = [];
  #tileRevisions;

  /**
   * @param {Recording} recording
   * @param {WebAssembly.Module} module
   * @param {number} timeLimitMs
   */
  constructor(recording, module, timeLimitMs) {
    const { peers, worlds } = recording;
    this.#recording = recording;
    this.#module = module;
    this.#timeLimitMs = timeLimitMs;
    this.#originMs = peers.reduce((least, peer) => Math.min(least, peer.firstMs), Infinity);
    this.#tileRevisions = peers.map(() => new TileRevisions());
    /** @type {RecordedPlayer[]} */
    this.players = peers.map(({ netId, name, firstMs, lastMs }, id) => {
      return { id, netId, name, fromMs: firstMs - this.#originMs, toMs: lastMs - this.#originMs };
    });
    this.durationMs = this.players.reduce((most, player) => Math.max(most, player.toMs), 0);
    /** @type {Uint8Array | undefined} */
    this.world = worlds[0] && new Uint8Array(worlds[0]);
  }

  get positionMs() {
    return this.#positionMs;
  }

  /** @param {number} positionMs From the recording's beginning; held within its length. */
  seek(positionMs) {
    if (typeof positionMs !== "number" || Number.isNaN(positionMs)) {
      throw wrongArgument("positionMs", "a number", positionMs);
    }
    this.#positionMs = Math.min(Math.max(positionMs, 0), this.durationMs);
  }

  /**
   * What a player saw at the current position; undefined before it joined and after it left.
   *
   * @param {number} id
   * @returns {View | undefined}
   */
  view(id) {
    return this.#look(id, ({ instance }) => readView(instance, this.#originMs + this.#positionMs));
  }

  /**
   * @param {number} id
   * @param {number} sinceRevision The last answer's `revision`, or 0 for everything.
   * @returns {TileChanges}
   */
  tiles(id, sinceRevision) {
    checkInteger("sinceRevision", sinceRevision);
    const read = (/** @type {Playback} */ { instance }) =>
      this.#tileRevisions[id].changes(sinceRevision, (since) => readTiles(instance, since));
    return this.#look(id, read) ?? noTiles(sinceRevision);
  }

  /**
   * The last 40 chat lines that a player had heard by the current position, the oldest first.
   *
   * @param {number} id
   * @returns {import("./playback.js").ChatLine[]}
   */
  chat(id) {
    return this.#look(id, ({ chat }) => structuredClone(chat)) ?? [];
  }

  /**
   * Replays every player from start to end. Throws at the first hash that differs.
   *
   * @returns {{ calls: number, checks: number }}
   */
  verify() {
    const deadlineMs = performance.now() + this.#timeLimitMs;
    const totals = { calls: 0, checks: 0 };
    for (const { id } of this.players) {
      const playback = this.#newPlayback(id, undefined, deadlineMs);
      this.#advance(id, playback, Infinity, deadlineMs);
      totals.calls += playback.calls;
      totals.checks += playback.checks;
    }
    return totals;
  }

  /**
   * @template Result
   * @param {number} id
   * @param {(playback: Playback) => Result} read
   */
  #look(id, read) {
    const player = Number.isInteger(id) ? this.players[id] : undefined;
    if (!player) throw wrongArgument("id", "that of one of the replay's players", id);
    const peer = this.#recording.peers[id];
    const gone = peer.destroyed && this.#positionMs > player.toMs;
    if (this.#positionMs < player.fromMs || gone) return undefined;
    const deadlineMs = performance.now() + this.#timeLimitMs;
    // Subtracting the origin and adding it again may round down, past the first or last call.
    const atEnd = this.#positionMs >= player.toMs;
    const untilMs = atEnd ? peer.lastMs : Math.max(this.#originMs + this.#positionMs, peer.firstMs);
    const playback = this.#takePlayback(id, untilMs, deadlineMs);
    this.#wind(id, playback, untilMs, deadlineMs);
    const result = beforeDeadline(deadlineMs, () => read(playback));
    // Put back only now: one that failed or was interrupted is never used again.
    this.#playbacks.set(id, playback);
    if (this.#playbacks.size > MAX_PLAYBACKS)
      this.#playbacks.delete([...this.#playbacks.keys()][0]);
    return result;
  }

  /**
   * The running playback, unless it is past `untilMs` or a keyframe is nearer.
   *
   * @param {number} id
   * @param {number} untilMs
   * @param {number} deadlineMs
   */
  #takePlayback(id, untilMs, deadlineMs) {
    const running = this.#playbacks.get(id);
    this.#playbacks.delete(id);
    const [nearest] = this.#keyframes
      .filter((keyframe) => keyframe.id === id && keyframe.position.nowMs <= untilMs)
      .sort((a, b) => b.position.nowMs - a.position.nowMs);
    const fromMs = nearest?.position.nowMs ?? -Infinity;
    if (running && running.nowMs <= untilMs && running.nowMs >= fromMs) return running;
    this.#tileRevisions[id].restart();
    return this.#newPlayback(id, nearest, deadlineMs);
  }

  /**
   * @param {number} id
   * @param {Keyframe | undefined} from
   * @param {number} deadlineMs
   */
  #newPlayback(id, from, deadlineMs) {
    const peer = this.#recording.peers[id];
    return beforeDeadline(
      deadlineMs,
      () => new Playback(this.#module, this.#recording, peer, from),
    );
  }

  /**
   * Advances, leaving keyframes on the way.
   *
   * @param {number} id
   * @param {Playback} playback
   * @param {number} untilMs
   * @param {number} deadlineMs
   */
  #wind(id, playback, untilMs, deadlineMs) {
    const { firstMs, lastMs } = this.#recording.peers[id];
    const intervalMs = Math.max(
      (lastMs - firstMs) / KEYFRAMES_FOR_A_PLAYER,
      MIN_KEYFRAME_INTERVAL_MS,
    );
    for (let count = 1; count <= KEYFRAMES_FOR_A_PLAYER; count++) {
      const markMs = firstMs + count * intervalMs;
      if (markMs <= playback.nowMs || markMs > untilMs) continue;
      this.#advance(id, playback, markMs, deadlineMs);
      this.#keepKeyframe(id, playback);
    }
    this.#advance(id, playback, untilMs, deadlineMs);
  }

  /**
   * @param {number} id
   * @param {Playback} playback
   */
  #keepKeyframe(id, playback) {
    const keyframes = this.#keyframes;
    if (keyframes.some((kept) => kept.id === id && kept.position.nowMs === playback.nowMs)) return;
    keyframes.push({ id, ...playback.keyframe() });
    while (keyframes.reduce((sum, { heap }) => sum + heap.length, 0) > MAX_KEYFRAME_BYTES) {
      keyframes.shift();
    }
  }

  /**
   * @param {number} id
   * @param {Playback} playback
   * @param {number} untilMs
   * @param {number} deadlineMs
   */
  #advance(id, playback, untilMs, deadlineMs) {
    try {
      let done = false;
      while (!done)
        done = beforeDeadline(deadlineMs, () => playback.advance(untilMs, STEPS_IN_A_BATCH));
    } catch (cause) {
      const { name, netId } = this.players[id];
      const seconds = ((playback.nowMs - this.#originMs) / 1000).toFixed(2);
      const where = `${JSON.stringify(name)} (netId ${netId}) at ${seconds} s`;
      throw new Error(`${where}: ${messageOf(cause)}`, { cause });
    }
  }
}
