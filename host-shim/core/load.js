import { messageOf, wrongArgument } from "./checks.js";

/** @type {WeakMap<WebAssembly.Module, Uint8Array>} */
const sources = new WeakMap();

/** @type {Promise<WebAssembly.Module> | undefined} */
let packaged;

/**
 * Compiles the behaviour module. One module serves any number of peers.
 *
 * @param {string | URL | BufferSource | Uint8Array | Response} [source] A string is an address, as
 *   `fetch` takes it, or in Node also a path. Default: the packaged file.
 * @returns {Promise<WebAssembly.Module>}
 */
export function loadModule(source) {
  if (typeof source === "string") return compileAt(source);
  if (source !== undefined) return compile(source);
  packaged ??= compile(new URL("../../dist/torchpass.wasm", import.meta.url)).catch((error) => {
    packaged = undefined;
    throw error;
  });
  return packaged;
}

/**
 * The file that `loadModule` compiled, which a recording embeds.
 *
 * @param {WebAssembly.Module} module
 */
export function sourceOf(module) {
  return sources.get(module);
}

/** @param {string} address */
async function compileAt(address) {
  const base = globalThis.document?.baseURI ?? globalThis.location?.href;
  if (base || /^(https?|file|data|blob):/i.test(address)) return compile(new URL(address, base));
  return compile(process.getBuiltinModule("node:url").pathToFileURL(address));
}

/** @param {URL | BufferSource | Uint8Array | Response} source */
async function compile(source) {
  const bytes = await read(source);
  try {
    const module = await WebAssembly.compile(bytes);
    sources.set(module, bytes);
    return module;
  } catch (cause) {
    const name = source instanceof URL ? source.href : "the module";
    throw new Error(`cannot compile ${name} as WebAssembly: ${messageOf(cause)}`, { cause });
  }
}

/** @param {URL | BufferSource | Uint8Array | Response} source */
async function read(source) {
  if (ArrayBuffer.isView(source)) {
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength).slice();
  }
  if (source instanceof ArrayBuffer) return new Uint8Array(source).slice();
  if (!(source instanceof URL || source instanceof Response)) {
    throw wrongArgument("the module's source", "an address, bytes or a Response", source);
  }
  try {
    return await (source instanceof URL ? readUrl(source) : readResponse(source));
  } catch (cause) {
    const name = source instanceof URL ? source.href : source.url || "the response";
    throw new Error(`cannot load the module from ${name}: ${messageOf(cause)}`, { cause });
  }
}

/** @param {URL} url */
async function readUrl(url) {
  // Node's fetch reads no files. Asking for the module by name keeps it out of page bundles.
  const fs = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (fs && url.protocol === "file:") return new Uint8Array(await fs.readFile(url));
  return readResponse(await fetch(url));
}

/** @param {Response} response */
async function readResponse(response) {
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
