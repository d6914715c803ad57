// One WebAssembly instance, seen through the ABI: bytes in, one call, bytes out.

import { messageOf, wrongArgument } from "./checks.js";

export const ABI_VERSION = 1;
export const PAGE_BYTES = 65_536;

/** Recordings store these numbers, so they never change. */
export const Call = Object.freeze({
  start: 0,
  destroy: 1,
  tick: 2,
  playerJoined: 3,
  playerLeft: 4,
  ownerChange: 5,
  message: 6,
  action: 7,
  view: 8,
  tiles: 9,
  inspect: 10,
  suspend: 11,
  readSave: 12,
  compareSaves: 13,
});

/** @typedef {Record<string, (...numbers: number[]) => number>} Exports */

const FUNCTIONS = `abi_version inbox outbox panic_text start on_destroy on_tick on_player_joined
  on_player_left on_owner_change on_message on_action view tiles inspect`.split(/\s+/);

const NOTHING = new Uint8Array(0);
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** The module stopped in the middle of a call. Its instance is discarded; the host lives on. */
export class TrapError extends Error {
  /**
   * @param {string} panicText
   * @param {unknown} cause
   */
  constructor(panicText, cause) {
    super(`the module trapped: ${panicText || messageOf(cause)}`, { cause });
    this.name = "TrapError";
    /** What the module said as it stopped; empty if it said nothing. */
    this.panicText = panicText;
  }
}

export class Instance {
  #module;
  /** @type {Exports | undefined} */
  #exports;
  /** @type {WebAssembly.Memory | undefined} */
  #memory;
  #heap = NOTHING;
  /** @type {TrapError | undefined} */
  #trap;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    if (!(module instanceof WebAssembly.Module)) {
      throw wrongArgument("module", "what `await loadModule()` returns", module);
    }
    const exports = instantiate(module);
    this.#module = module;
    this.#exports = /** @type {Exports} */ (exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    const version = this.#exports.abi_version();
    if (version !== ABI_VERSION) {
      throw new Error(`the module has ABI version ${version}; this host needs ${ABI_VERSION}`);
    }
  }

  get module() {
    return this.#module;
  }

  get trapped() {
    return this.#trap !== undefined;
  }

  /** The module's memory, good until the next call: growing it empties every earlier view. */
  get heap() {
    if (this.#heap.length === 0 && this.#memory) this.#heap = new Uint8Array(this.#memory.buffer);
    return this.#heap;
  }

  /**
   * Puts the next call's input in the inbox. False if the module takes nothing so large.
   *
   * @param {Uint8Array} input
   */
  write(input) {
    const exports = this.#live();
    try {
      const address = exports.inbox(input.length);
      if (address === 0) return input.length === 0;
      this.heap.set(input, address);
      return true;
    } catch (cause) {
      throw this.#discard(exports, cause);
    }
  }

  /**
   * Returns the length of the output, which is negative for an error text.
   *
   * @param {number} call
   * @param {number} nowMs
   * @param {number} id
   * @param {number} inputLength
   */
  call(call, nowMs, id, inputLength) {
    const exports = this.#live();
    try {
      return dispatch(exports, call, nowMs, id, inputLength);
    } catch (cause) {
      throw this.#discard(exports, cause);
    }
  }

  /**
   * The last call's output, in place: copy what must outlive the next call.
   *
   * @param {number} result
   */
  output(result) {
    if (result === 0) return NOTHING;
    const exports = this.#live();
    try {
      return this.#outbox(exports, Math.abs(result));
    } catch (cause) {
      throw this.#discard(exports, cause);
    }
  }

  /** @param {number} result */
  text(result) {
    return decoder.decode(this.output(result));
  }

  /**
   * A new instance that carries on from a copy of another's `heap`. Between calls, memory is all
   * the state that the module has.
   *
   * @param {WebAssembly.Module} module
   * @param {Uint8Array} heap
   */
  static restore(module, heap) {
    const instance = new Instance(module);
    instance.#memory?.grow((heap.length - instance.heap.length) / PAGE_BYTES);
    instance.heap.set(heap);
    return instance;
  }

  #live() {
    if (!this.#exports) throw this.#trap;
    return this.#exports;
  }

  /**
   * @param {Exports} exports
   * @param {number} length
   */
  #outbox(exports, length) {
    const address = exports.outbox() >>> 0;
    const bytes = this.heap.subarray(address, address + length);
    if (bytes.length !== length) throw new RangeError("its output lies outside its memory");
    return bytes;
  }

  /**
   * @param {Exports} exports
   * @param {unknown} cause
   */
  #discard(exports, cause) {
    this.#trap = new TrapError(this.#panicText(exports), cause);
    this.#exports = this.#memory = undefined;
    this.#heap = NOTHING;
    return this.#trap;
  }

  /** @param {Exports} exports */
  #panicText(exports) {
    try {
      return decoder.decode(this.#outbox(exports, Math.abs(exports.panic_text())));
    } catch {
      // After a stack overflow, even this call can trap.
      return "";
    }
  }
}

/** @type {WeakMap<WebAssembly.Module, Set<string>>} */
const exportNames = new WeakMap();

/**
 * Some exports are newer than the ABI's version, so a module may lack them.
 *
 * @param {WebAssembly.Module} module
 * @param {string} name
 */
export function hasExport(module, name) {
  if (!exportNames.has(module)) {
    exportNames.set(module, new Set(WebAssembly.Module.exports(module).map((it) => it.name)));
  }
  return Boolean(exportNames.get(module)?.has(name));
}

/** @param {WebAssembly.Module} module */
function instantiate(module) {
  const [wanted] = WebAssembly.Module.imports(module);
  if (wanted) {
    throw new Error(`not a Torchpass module: it imports ${wanted.module}.${wanted.name}`);
  }
  const { exports } = new WebAssembly.Instance(module);
  const missing = FUNCTIONS.filter((name) => typeof exports[name] !== "function");
  if (!(exports.memory instanceof WebAssembly.Memory)) missing.push("memory");
  if (missing.length > 0) {
    throw new Error(`not a Torchpass module: it does not export ${missing.join(", ")}`);
  }
  return exports;
}

/**
 * @param {Exports} exports
 * @param {number} call
 * @param {number} nowMs
 * @param {number} id
 * @param {number} length
 */
function dispatch(exports, call, nowMs, id, length) {
  switch (call) {
    case Call.message:
      return exports.on_message(nowMs, id, length);
    case Call.tick:
      return exports.on_tick(nowMs);
    case Call.view:
      return exports.view(nowMs);
    case Call.tiles:
      return exports.tiles(id);
    case Call.action:
      return exports.on_action(nowMs, length);
    case Call.playerJoined:
      return exports.on_player_joined(nowMs, length);
    case Call.playerLeft:
      return exports.on_player_left(nowMs, id);
    case Call.ownerChange:
      return exports.on_owner_change(nowMs, id);
    case Call.start:
      return exports.start(nowMs, length);
    case Call.destroy:
      return exports.on_destroy(nowMs);
    case Call.suspend:
      return exports.suspend();
    case Call.readSave:
      return exports.read_save(length);
    case Call.compareSaves:
      return exports.compare_saves(length);
    default:
      return exports.inspect();
  }
}
