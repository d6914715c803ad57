import { loadModule } from "torchpass";
import { drivePagePadMenus } from "#player/controls/pad-menus.js";
import { el, messageOf } from "#player/dom.js";
import { offerWorlds } from "./world/index.js";

/**
 * What every page is given.
 * @typedef {object} App
 * @property {WebAssembly.Module} module
 * @property {Uint8Array | undefined} world The compiled world; without one, a generated dungeon.
 * @property {import("torchpass/art").Art | undefined} art
 * @property {boolean} [dropped] The world came from the user, and not from the server.
 *
 * @typedef {() => void | Promise<void>} Unmount
 * @typedef {{ mount(root: HTMLElement, app: App): Promise<Unmount> }} Page
 */

/** @type {Record<string, () => Promise<Page>>} */
const PAGES = {
  play: () => import("./play/index.js"),
  party: () => import("./party/index.js"),
  lab: () => import("./lab/index.js"),
  replay: () => import("./replay/index.js"),
};

const frame = /** @type {HTMLElement} */ (document.getElementById("page"));

/** @type {Unmount | undefined} */
let unmount;
let turn = Promise.resolve();

/** @param {App} app */
async function showPage(app) {
  const asked = location.hash.slice(1);
  const name = Object.hasOwn(PAGES, asked) ? asked : "play";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${name}` ? "page" : null;
  }
  const page = await PAGES[name]();
  const leave = unmount;
  unmount = undefined;
  await leave?.();
  const root = el("div");
  frame.replaceChildren(root);
  unmount = await page.mount(root, app);
}

/**
 * Pages change one at a time, so that each has saved and let go before the next starts.
 * @param {App} app
 */
function remount(app) {
  turn = turn.then(() => showPage(app)).catch(showFailure);
}

/** @param {unknown} error */
function showFailure(error) {
  const text = `Torchpass could not start: ${messageOf(error)}`;
  frame.replaceChildren(el("p", { class: "splash", role: "alert" }, text));
}

async function start() {
  /** @type {App} */
  const app = { module: await loadModule(), world: undefined, art: undefined };
  await offerWorlds(app, () => remount(app));
  addEventListener("hashchange", () => remount(app));
  remount(app);
}

drivePagePadMenus();
start().catch(showFailure);
