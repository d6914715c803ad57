// Twelve sessions in Chromium, on real sockets and IndexedDB. They draw nothing, since twelve
// pictures in software would leave no time to play.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { launchBrowser } from "../browser/support.js";
import { atEnd, temporaryFolder, until } from "../helpers.js";
import { flakyNetwork, startServer } from "../server/support.js";
import { RELICS, VAULT } from "./vault.js";

const PROFILES = 3;

const inRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

async function bundledShim(t) {
  const entry = join(temporaryFolder(t), "entry.js");
  const sources = ["host-shim/index.js", "host-shim/rooms.js"].map(inRoot);
  await writeFile(entry, sources.map((path) => `export * from ${JSON.stringify(path)};`).join(""));
  const lib = { entry, name: "torchpass", formats: ["es"] };
  const settings = { lib, write: false, minify: false };
  const [{ output }] = await build({ configFile: false, logLevel: "silent", build: settings });
  return output[0].code;
}

/** Runs in the page: one player, with a store and a secret of their own. */
async function enter({ relic, id, world }) {
  const { indexedDbStore, join, joinRoom, openRoom } = await import("/shim.js");
  const visitor = { name: relic, secret: `the secret of ${relic}` };
  const room = await (id
    ? joinRoom({ ...visitor, id })
    : openRoom({ ...visitor, behaviour: "dungeon", world: Uint8Array.from(world) }));
  const session = await join({ transport: room, store: indexedDbStore(relic) });
  const player = { relic, session, firstNetId: session.me, alarms: [] };
  session.on("event", ({ name, data }) => {
    if (["restarted", "rolledBack", "warning"].includes(name)) player.alarms.push(data.text);
  });
  (window.players ??= []).push(player);
  return room.id;
}

/** Runs in the page: each player reaches for their own relic, and says how things stand. */
function report(reaches) {
  return window.players.map(({ relic, session, firstNetId, alarms }) => {
    const { ready, me, party, entities } = session.view();
    const lying = entities?.find(({ kind }) => kind === relic);
    if (reaches && lying) session.act({ type: "pickUp", entity: lying.id, hand: "left" });
    const items = me?.items.map(({ kind }) => kind) ?? [];
    const isBack = session.me !== firstNetId && ready && party.length === 12;
    return { relic, items, isBack, alarms };
  });
}

test("a relay room of twelve keeps everything when all its connections drop at once", async (t) => {
  const network = await flakyNetwork(t, await startServer(t));
  const [shim, browser] = await Promise.all([bundledShim(t), launchBrowser()]);
  atEnd(t, () => browser.close());
  const pages = [];
  const errors = [];
  while (pages.length < PROFILES) {
    const page = await browser.newPage();
    page.on("pageerror", (error) => errors.push(error.message));
    await page.route("**/shim.js", (route) =>
      route.fulfill({ contentType: "text/javascript", body: shim }),
    );
    // Any document of the server's own will do, and this one starts no game.
    await page.goto(`${network.url}config.json`);
    pages.push(page);
  }
  let id;
  for (const [index, relic] of RELICS.entries()) {
    id = await pages[index % PROFILES].evaluate(enter, { relic, id, world: [...VAULT] });
  }
  const everyone = async (reaches) =>
    (await Promise.all(pages.map((page) => page.evaluate(report, reaches)))).flat();
  await until(async () => (await everyone(true)).every(({ items }) => items.length > 0));

  network.cut();
  await until(async () => (await everyone(false)).every(({ isBack }) => isBack));
  const after = await everyone(false);
  assert.equal(after.length, 12);
  for (const { relic, items, alarms } of after) assert.deepEqual([items, alarms], [[relic], []]);
  assert.deepEqual(errors, []);
});
