// `torchpass export`

import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";

import { readArt } from "../art.js";
import { WorldError } from "../core/authoring/compile.js";
import { worldAt } from "../node/world-file.js";
import { messageOf } from "../core/checks.js";
import { iceServers, signalUrls } from "../page/peers/options.js";
import { UsageError } from "./errors.js";
import { writeOwnFiles } from "./own-files.js";
import { counted, printable, printFailure, printWarnings } from "./world-text.js";

export const usage = `torchpass export PATH -o DIR [--signal URL] [--ice URL] [--server URL]

Writes a static site that plays one world: a folder, a world.toml, a Tiled map or a .tpworld.
Friends play browser to browser. It replaces only the files that an earlier export wrote.

  -o, --output DIR   Where to write it
  --title TEXT       The page's title. Default: the world's name
  --bots N           Bot teammates, 0 to 3, for a player who is alone. Default: 0
  --id NAME          What the players' saves are kept under. Default: the site's path. Give one
                     where the path changes with each upload, as on itch.io
  --signal URL       Where players find each other: a torchpass serve or a Nostr relay. May be
                     repeated. Default: public Nostr relays
  --ice URL          stun:HOST:PORT, turn:USER:PASSWORD@HOST:PORT or none. May be repeated.
                     Default: public STUN servers
  --server URL       Play through the rooms of this torchpass serve, in place of all that`;

/** The built page. It has no folders, since some hosts take only single files. */
const TEMPLATE = new URL("../../dist/site/", import.meta.url);
const WORLD_FILE = "world.tpworld";
const MAX_BOTS = 3;

/** @param {string[]} args */
export async function run(args) {
  const { path, output, title, config } = readOptions(args);
  try {
    const { bytes, warnings } = await worldAt(path);
    printWarnings([...warnings, ...insecureAddresses(config)]);
    const files = await templateFiles();
    const page = String(files.get("index.html"));
    const name = title ?? readArt(bytes).name;
    // The page is written last, so that it never names a file that is not there yet.
    files.delete("index.html");
    files.set(WORLD_FILE, bytes);
    files.set(
      "index.html",
      Buffer.from(fill(page, { title: name, config: JSON.stringify(config) })),
    );
    await writeOwnFiles(output, files);
    console.log(summary(name, output, files, config));
    return 0;
  } catch (error) {
    if (!(error instanceof WorldError)) throw error;
    printFailure(error);
    return 1;
  }
}

/** @param {string[]} args */
function readOptions(args) {
  const text = /** @type {const} */ ({ type: "string" });
  const texts = /** @type {const} */ ({ type: "string", multiple: true });
  const { values, positionals } = parseArgs({
    args,
    options: {
      output: { ...text, short: "o" },
      title: text,
      bots: text,
      id: text,
      signal: texts,
      ice: texts,
      server: text,
    },
    allowPositionals: true,
  });
  const empty = Object.entries(values).find(([, value]) => [value].flat().some((it) => !it.trim()));
  if (empty) throw new UsageError(`--${empty[0]} needs a value`);
  const { output, title, id, bots = "0" } = values;
  if (positionals.length !== 1 || !positionals[0]) throw new UsageError("give one world or map");
  if (!output) throw new UsageError("give the folder to write with -o");
  if (!/^\d$/.test(bots) || Number(bots) > MAX_BOTS) {
    throw new UsageError(`--bots takes a number from 0 to ${MAX_BOTS}, not "${bots}"`);
  }
  const config = { bots: Number(bots), id, ...meetingPlace(values) };
  return { path: positionals[0], output, title, config };
}

/**
 * @typedef {ReturnType<typeof readOptions>["config"]} Config
 * @param {{ signal?: string[], ice?: string[], server?: string }} flags
 * @returns {{ signal?: string[], ice?: RTCIceServer[], server?: string }}
 */
function meetingPlace({ signal, ice, server }) {
  if (server !== undefined) {
    if (signal || ice) throw new UsageError("--server takes the place of --signal and --ice");
    if (/^https?:\/\//i.test(server) && URL.canParse(server))
      return { server: new URL(server).href };
    throw new UsageError(`--server takes an address such as https://example.com/, not "${server}"`);
  }
  const isNone = ice?.length === 1 && ice[0].toLowerCase() === "none";
  try {
    return { signal: signal && signalUrls(signal), ice: isNone ? [] : ice && iceServers(ice) };
  } catch (cause) {
    throw new UsageError(`--${messageOf(cause)}`, { cause });
  }
}

/** @param {Config} config */
function insecureAddresses({ signal = [], server }) {
  return [...signal, ...(server ? [server] : [])]
    .map((address) => new URL(address))
    .filter(({ protocol }) => protocol === "http:" || protocol === "ws:")
    .filter(({ hostname }) => !/^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname))
    .map(({ host }) => `${host} is given without TLS, so a site on https cannot reach it`);
}

async function templateFiles() {
  if (!existsSync(TEMPLATE)) throw new Error("the page is not built: npm run build");
  /** @type {Map<string, Uint8Array>} */
  const files = new Map();
  for (const name of await readdir(TEMPLATE)) {
    files.set(name, await readFile(new URL(name, TEMPLATE)));
  }
  return files;
}

/**
 * Puts each value, as text, in the place of its `{{name}}`.
 * @param {string} page
 * @param {Record<string, string>} values
 */
function fill(page, values) {
  return page.replace(/\{\{(\w+)\}\}/g, (_, name) =>
    values[name].replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`),
  );
}

/**
 * @param {string} title
 * @param {string} output
 * @param {Map<string, Uint8Array>} files
 * @param {Config} config
 */
function summary(title, output, files, { id, signal, server }) {
  /** @param {Uint8Array[]} parts */
  const size = (parts) => `${Math.ceil(parts.reduce((sum, it) => sum + it.length, 0) / 1000)} KB`;
  const gzipped = (/** @type {boolean} */ isWorld) =>
    [...files].flatMap(([name, bytes]) =>
      (name === WORLD_FILE) === isWorld ? gzipSync(bytes) : [],
    );
  const meeting = signal?.map((address) => new URL(address).host).join(", ");
  return [
    `Wrote "${printable(title)}" to ${output}: ${counted(files.size, "file")}, ${size([...files.values()])}`,
    `Gzipped, the world is ${size(gzipped(true))} and the rest ${size(gzipped(false))}.`,
    server
      ? `Friends play through ${server}`
      : `Friends play browser to browser, and find each other through ${meeting ?? "public relays"}.`,
    "Put the folder on any static host that has https.",
    ...(id ? [] : ["For itch.io, add --id NAME, or each upload starts its players afresh."]),
  ].join("\n");
}
