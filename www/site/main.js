// The page of an exported site: one world, and no lab.

import { indexedDbStore, loadModule, memoryStore } from "torchpass";
import { readArt } from "torchpass/art";
import { drivePagePadMenus } from "#player/controls/pad-menus.js";
import { el, messageOf } from "#player/dom.js";
import { Lobby } from "../play/lobby.js";
import { loadSettings } from "../play/settings.js";
import { siteRooms } from "./rooms.js";
import { keptSecret } from "./secret.js";

/**
 * What `torchpass export` wrote into the page.
 * @typedef {object} Config
 * @property {number} bots
 * @property {string} [id]
 * @property {string[]} [signal]
 * @property {RTCIceServer[]} [ice]
 * @property {string} [server]
 */

const root = /** @type {HTMLElement} */ (document.querySelector("main"));

/** Private windows, and some browsers' settings, give a frame from another site no storage. */
const NOTHING_KEPT =
  "This browser lets the page store nothing, so your progress lasts only until you close it. " +
  "To keep it, allow this site's cookies and reload.";

/** @type {Map<string, import("torchpass").Store>} */
const passingStores = new Map();

/** @param {string} name */
function passingStore(name) {
  const store = passingStores.get(name) ?? memoryStore();
  passingStores.set(name, store);
  return store;
}

async function fetchWorld() {
  // A host may let browsers keep files for long, and the world is what a creator changes.
  const response = await fetch("world.tpworld", { cache: "no-cache" });
  if (!response.ok) throw new Error(`the server answered ${response.status} for world.tpworld`);
  return new Uint8Array(await response.arrayBuffer());
}

async function start() {
  /** @type {Config} */
  const config = JSON.parse(root.dataset.config ?? "");
  // Many games may share an origin, as on itch.io, so all that this one stores has its own prefix.
  const prefix = `torchpass-site:${config.id ?? new URL(".", location.href).pathname}`;
  loadSettings(`${prefix}:settings`, { bots: config.bots });
  const [module, world, { secret, isKept }] = await Promise.all([
    loadModule(),
    fetchWorld(),
    keptSecret(`${prefix}:secrets`, config.server ?? "peers"),
  ]);
  // A campaign reaches a room by way of its store, so there must be one even if it does not last.
  const storeNamed = isKept ? indexedDbStore : passingStore;
  const app = { module, world, art: readArt(world) };
  const lobby = new Lobby(root, app, {
    rooms: await siteRooms(config, secret),
    store: (art) => storeNamed(`${prefix}:world:${art?.name ?? ""}`),
    opensOnAutopilot: false,
    botsSetting: "bots",
  });
  addEventListener("hashchange", () => lobby.followAddress());
  await lobby.open();
  if (!isKept) lobby.warn(NOTHING_KEPT);
}

drivePagePadMenus();
start().catch((error) => {
  const text = `The game could not start: ${messageOf(error)}`;
  root.replaceChildren(el("p", { class: "splash", role: "alert" }, text));
});
