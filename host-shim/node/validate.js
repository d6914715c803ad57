// Checks a module against the ABI before anyone embeds it.
import { runInNewContext } from "node:vm";
import { ABI_VERSION } from "../core/instance.js";
import { readLayout } from "./wasm-layout.js";

const MIB = 1024 * 1024;
const MAX_MEMORY_BYTES = 64 * MIB;
/** Far above what an honest module needs, even on a slow machine. It stops an endless loop. */
const TIME_LIMIT_MS = 5000;

export const CONTEXTS = ["world", "avatar", "prop"];

/** @type {Record<string, string>} */
const CALLBACKS = {
  start: "(f64, i32) -> i32",
  on_destroy: "(f64) -> i32",
  on_tick: "(f64) -> i32",
  on_player_joined: "(f64, i32) -> i32",
  on_player_left: "(f64, i32) -> i32",
  on_owner_change: "(f64, i32) -> i32",
  on_message: "(f64, i32, i32) -> i32",
  on_action: "(f64, i32) -> i32",
};

/** @type {Record<string, string>} */
const FUNCTIONS = {
  abi_version: "() -> i32",
  inbox: "(i32) -> i32",
  outbox: "() -> i32",
  describe: "() -> i32",
  panic_text: "() -> i32",
  view: "(f64) -> i32",
  tiles: "(i32) -> i32",
  inspect: "() -> i32",
  ...CALLBACKS,
};

/**
 * The first release's module lacks these, and hosts manage without.
 *
 * @type {Record<string, string>}
 */
const OPTIONAL_FUNCTIONS = {
  suspend: "() -> i32",
  read_save: "(i32) -> i32",
  compare_saves: "(i32) -> i32",
};

/** What each capability is for, and whether only a world's script may have it. */
const CAPABILITIES = new Map([
  ["messaging", { worldOnly: false, use: "sends and receives messages" }],
  ["roster", { worldOnly: true, use: "reads the list of players" }],
  ["ownership", { worldOnly: true, use: "follows the instance's owner" }],
  ["storage", { worldOnly: true, use: "keeps saves" }],
]);

/** @typedef {{level: "error" | "warning" | "info", text: string}} Finding */
/** @typedef {import("./wasm-layout.js").Layout} Layout */

/** @type {(text: string) => Finding} */
const error = (text) => ({ level: "error", text });
/** @type {(text: string) => Finding} */
const warning = (text) => ({ level: "warning", text });
/** @type {(text: string) => Finding} */
const info = (text) => ({ level: "info", text });

/** Quotes text that the module chose, so that it cannot steer the terminal. */
const quote = (/** @type {unknown} */ text) =>
  JSON.stringify(String(text).slice(0, 80)).replace(/[\p{Cc}\p{Cf}]/gu, "\uFFFD");
const reason = (/** @type {unknown} */ cause) => /** @type {Error} */ (cause).message;
const mebibytes = (/** @type {number} */ bytes) => `${Number((bytes / MIB).toFixed(2))} MiB`;

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {string} context One of CONTEXTS.
 * @returns {Finding[]}
 */
export function validate(bytes, context) {
  let module, imports, layout;
  try {
    module = new WebAssembly.Module(bytes);
    imports = WebAssembly.Module.imports(module);
    layout = readLayout(bytes, imports.filter(({ kind }) => kind === "function").length);
  } catch (cause) {
    return [error(`This is not a WebAssembly module that hosts can load: ${reason(cause)}`)];
  }
  const findings = [
    ...imports.map(({ module: from, name }) =>
      error(`It imports ${quote(name)} from ${quote(from)}, and hosts provide no imports.`),
    ),
    ...checkExports(module, layout),
    ...checkMemory(layout),
  ];
  // The rest means running the module, which is safe only within the limits above.
  if (findings.some(({ level }) => level === "error")) return findings;
  return [...findings, ...checkDeclarations(module, context)];
}

/**
 * @param {WebAssembly.Module} module
 * @param {Layout} layout
 */
function checkExports(module, { signatures }) {
  const findings = [];
  const optional = Object.entries(OPTIONAL_FUNCTIONS).filter(([name]) => signatures.has(name));
  const known = { ...FUNCTIONS, ...Object.fromEntries(optional) };
  for (const [name, expected] of Object.entries(known)) {
    const actual = signatures.get(name);
    if (actual === undefined) findings.push(error(`It does not export the function ${name}.`));
    else if (actual !== expected) findings.push(error(`${name} is ${actual}, not ${expected}.`));
  }
  const exports = WebAssembly.Module.exports(module);
  if (!exports.some(({ name, kind }) => name === "memory" && kind === "memory")) {
    findings.push(error(`It does not export its memory as "memory".`));
  }
  for (const { name } of exports) {
    if (name === "memory" || Object.hasOwn(known, name)) continue;
    findings.push(warning(`It exports ${quote(name)}, which no host will use.`));
  }
  const callbacks = Object.keys(CALLBACKS).filter((name) => signatures.has(name));
  return [...findings, info(`Callbacks: ${callbacks.join(", ") || "none"}`)];
}

/** @param {Layout} layout */
function checkMemory({ memories }) {
  if (memories.length !== 1) return [error(`It declares ${memories.length} memories, not one.`)];
  const [{ initialBytes, maxBytes, plain }] = memories;
  const limit = `The limit is ${mebibytes(MAX_MEMORY_BYTES)}.`;
  if (!plain) return [error("Its memory is shared or 64-bit, which not every host allows.")];
  if (maxBytes === undefined) return [error(`Its memory declares no maximum. ${limit}`)];
  if (maxBytes > MAX_MEMORY_BYTES) {
    return [error(`Its memory may grow to ${mebibytes(maxBytes)}. ${limit}`)];
  }
  return [info(`Memory: ${mebibytes(initialBytes)} at first, ${mebibytes(maxBytes)} at most`)];
}

/**
 * @param {WebAssembly.Module} module
 * @param {string} context
 */
function checkDeclarations(module, context) {
  let declared;
  try {
    const ask = () => askModule(module);
    declared = runInNewContext("ask()", { ask }, { timeout: TIME_LIMIT_MS });
  } catch (cause) {
    const timedOut = /** @type {{code?: string}} */ (cause).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    const why = timedOut ? `no answer in ${TIME_LIMIT_MS / 1000} s` : reason(cause);
    return [error(`It could not describe itself: ${why}.`)];
  }
  /** @type {ReturnType<typeof askModule>} */
  const { version, capabilities } = declared;
  if (version !== ABI_VERSION) {
    return [error(`Its ABI version is ${version}, and this package speaks ${ABI_VERSION}.`)];
  }
  const known = capabilities.filter((name) => CAPABILITIES.has(name));
  return [
    info(`ABI version: ${version}`),
    info(`Capabilities: ${known.join(", ") || "none"}`),
    ...capabilities.flatMap((name) => checkCapability(name, context)),
  ];
}

/**
 * @param {WebAssembly.Module} module
 * @returns {{version: number, capabilities: string[]}}
 */
function askModule(module) {
  const exports = /** @type {any} */ (new WebAssembly.Instance(module).exports);
  const version = exports.abi_version();
  if (version !== ABI_VERSION) return { version, capabilities: [] };
  const length = exports.describe();
  const address = exports.outbox() >>> 0;
  if (length < 0) throw new Error("describe() returned an error");
  if (address + length > exports.memory.buffer.byteLength) {
    throw new Error("its outbox lies outside its memory");
  }
  const text = new TextDecoder().decode(new Uint8Array(exports.memory.buffer, address, length));
  let capabilities;
  try {
    capabilities = JSON.parse(text)?.capabilities;
  } catch {
    throw new Error("describe() did not return JSON");
  }
  if (!Array.isArray(capabilities) || capabilities.some((name) => typeof name !== "string")) {
    throw new Error("describe() gave no list of capabilities");
  }
  return { version, capabilities: [...new Set(capabilities)] };
}

/**
 * @param {string} name
 * @param {string} context
 */
function checkCapability(name, context) {
  const capability = CAPABILITIES.get(name);
  if (!capability) return [warning(`It declares the unknown capability ${quote(name)}.`)];
  if (!capability.worldOnly || context === "world") return [];
  return [error(`It uses ${name} (${capability.use}), which only a world may.`)];
}
