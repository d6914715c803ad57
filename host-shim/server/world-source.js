// The world that a server gives out: the shipped one, or a creator's, rebuilt on each save.

import { EventEmitter } from "node:events";
import { readFile, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { worldAt } from "../node/world-file.js";
import { messageOf } from "../core/checks.js";

const SHIPPED_WORLD = new URL("../../dist/worlds/emberdeep.tpworld", import.meta.url);

/**
 * Files are polled, since system events miss files that do not exist yet, shared folders, and
 * editors that save by renaming. A change is built once it has held still for one more poll.
 */
const POLL_MS = 150;

/** Emits `reload` when `bytes` are new or good again, and `problem` with a failed build's text. */
export class WorldSource extends EventEmitter {
  /** The last world that built. @type {Uint8Array | undefined} */
  bytes;
  /** Why the files do not build now. @type {string | undefined} */
  problem;
  /** Those of the last world that built. @type {string[]} */
  warnings = [];
  watching = false;

  /** What each file that the last build used looked like before it. @type {Map<string, string>} */
  #stamps = new Map();
  #log;

  /**
   * @param {string | undefined} path
   * @param {(text: string) => void} log
   */
  static async open(path, log) {
    const source = new WorldSource(log);
    if (path === undefined) {
      // Without it, as in a checkout that is half built, rooms play a generated dungeon.
      source.bytes = await readFile(SHIPPED_WORLD).catch(() => undefined);
      return source;
    }
    source.bytes = await source.#build(path);
    source.watching = true;
    void source.#watch(path);
    return source;
  }

  /**
   * @private
   * @param {(text: string) => void} log
   */
  constructor(log) {
    super();
    this.#log = log;
  }

  close() {
    this.watching = false;
  }

  /** @param {string} path */
  async #watch(path) {
    let previous = this.#stamps;
    while (this.watching) {
      await sleep(POLL_MS, undefined, { ref: false });
      const current = await stampsOf([...this.#stamps.keys()]);
      const isSettled = sameStamps(current, previous);
      previous = current;
      if (this.watching && isSettled && !sameStamps(current, this.#stamps))
        await this.#rebuild(path);
    }
  }

  /** @param {string} path */
  async #rebuild(path) {
    let bytes;
    try {
      bytes = await this.#build(path);
    } catch (error) {
      const problem = messageOf(error);
      if (problem === this.problem) return;
      this.problem = problem;
      this.#log(`${problem}\nThe last world that built is still being served.`);
      this.emit("problem", problem);
      return;
    }
    if (!this.problem && this.bytes && Buffer.compare(bytes, this.bytes) === 0) return;
    this.bytes = bytes;
    this.problem = undefined;
    this.#log(`Rebuilt ${path}.`);
    this.emit("reload");
  }

  /** @param {string} path */
  async #build(path) {
    const startedAtMs = Date.now();
    /** @type {string[]} */
    let files = [...this.#stamps.keys()];
    try {
      const built = await worldAt(path);
      files = built.files;
      for (const warning of built.warnings) this.#log(`warning: ${warning}`);
      this.warnings = built.warnings;
      return built.bytes;
    } catch (error) {
      files = Object(error).files ?? files;
      throw error;
    } finally {
      this.#stamps = await stampsOf([resolve(path), ...files], startedAtMs);
    }
  }
}

/**
 * A file that changed while a build was reading it gets a stamp that nothing matches.
 * @param {string[]} files
 * @param {number} [buildStartedAtMs]
 */
async function stampsOf(files, buildStartedAtMs = Infinity) {
  const stampOf = async (/** @type {string} */ file) => {
    const stats = await stat(file).catch(() => undefined);
    if (!stats) return "missing";
    const { ino, size, ctimeMs } = stats;
    const raced = ctimeMs >= buildStartedAtMs && ctimeMs <= Date.now();
    return raced ? "raced" : `${ino} ${size} ${ctimeMs}`;
  };
  const stamps = await Promise.all(files.map(stampOf));
  return new Map(files.map((file, index) => [file, stamps[index]]));
}

/**
 * @param {Map<string, string>} a
 * @param {Map<string, string>} b
 */
function sameStamps(a, b) {
  return [...a].every(([file, stamp]) => b.get(file) === stamp);
}
