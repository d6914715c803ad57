// A site that has the package's source, and players who open it in real browsers.

import assert from "node:assert/strict";
import { once } from "node:events";
import { extname } from "node:path";
import express from "express";
import { inRoot } from "../../tools/paths.js";
import { atEnd, until } from "../helpers.js";

const IMPORTS = {
  "@noble/hashes/": "/node_modules/@noble/hashes/",
  "@noble/secp256k1": "/node_modules/@noble/secp256k1/index.js",
  "@trystero-p2p/core": "/node_modules/@trystero-p2p/core/dist/index.mjs",
  "@trystero-p2p/nostr": "/node_modules/@trystero-p2p/nostr/dist/index.mjs",
};
const PAGE = `<!doctype html><title>Peers</title><link rel="icon" href="data:,">
<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;

/** Serves the page, and each of `files` under its name. Gives the page's address. */
export async function startSite(t, files = {}) {
  const app = express().get("/", (_request, response) => response.send(PAGE));
  for (const [name, bytes] of Object.entries(files)) {
    app.get(`/${name}`, (_request, response) => response.type(extname(name)).end(bytes));
  }
  for (const folder of ["host-shim", "dist", "node_modules", "tests/peers"]) {
    app.use(`/${folder}`, express.static(inRoot(folder)));
  }
  const server = app.listen(0, "127.0.0.1");
  await once(server, "listening");
  atEnd(t, () => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

/** The functions of page.js, called in `page`. */
export function playerIn(page) {
  const run = async ([name, argument]) => (await import("/tests/peers/page.js"))[name](argument);
  const names = ["enter", "look", "act", "leave", "userId", "network", "blockConnections", "lie"];
  const remote = (name) => [name, (argument) => page.evaluate(run, [name, argument])];
  return { page, ...Object.fromEntries(names.map(remote)) };
}

/** A new person at `url`, in a browser from `launchChromium`. */
export async function visit(browser, url) {
  const page = await browser.newPage();
  await page.goto(url);
  return playerIn(page);
}

/** Opens or joins a room, and waits until the player can act. Gives the room's code. */
export async function play(player, options) {
  assert.ok(options.signal, "a test never uses the public relays");
  const { code, error } = await player.enter(options);
  assert.equal(error, undefined);
  await sees(player, ({ view }) => view.ready);
  return code;
}

/** Waits until `check` holds for what the player sees, and gives that. */
export function sees(player, check) {
  return until(async () => {
    const seen = await player.look();
    assert.equal(seen.closedBecause ?? undefined, undefined);
    return check(seen) && seen;
  }, String(check));
}

const itemsIn = ({ view }) => view.entities.filter((entity) => entity.type === "item");

/** Takes the potion in sight, and waits until that is confirmed. */
export async function takePotion(player) {
  const [potion] = itemsIn(await sees(player, (seen) => itemsIn(seen).length > 0));
  await player.act({ type: "pickUp", entity: potion.id, hand: "left" });
  await sees(player, ({ carried }) => carried.includes("potion"));
}

/** The potion passes from one player to another, which only a running game allows. */
export async function passPotion(giver, taker) {
  assert.deepEqual((await giver.look()).carried, ["potion"]);
  await giver.act({ type: "drop", hand: "left" });
  await sees(giver, ({ carried }) => carried.length === 0);
  await takePotion(taker);
}
