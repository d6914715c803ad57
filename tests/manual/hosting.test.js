// The snippets that name a port or an interface. In a network of their own, they run as written.

import assert from "node:assert/strict";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as esbuild from "esbuild";
import { inRoot } from "../../tools/paths.js";
import { hostFiles } from "../browser/static-host.js";
import { collectErrors } from "../browser/support.js";
import { temporaryFolder } from "../helpers.js";
import { launchChromium, ownNetwork, startSignalling } from "../peers/network.js";
import { enter, startProcess } from "../server/support.js";
import { snippet } from "./pages.js";
import { commandsIn, run, startServing } from "./shell.js";

const skip = ownNetwork();

test("the manual's server opens a room", { skip }, async (t) => {
  const [command] = commandsIn(snippet("docs/server.md", "Running a server", "sh"));
  const room = await enter(t, await startServing(t, temporaryFolder(t), command), "Ada");
  assert.equal(room.owner, room.me);
});

test("the manual's dedicated server takes the manual's orders", { skip }, async (t) => {
  const folder = temporaryFolder(t);
  const [command] = commandsIn(snippet("docs/server.md", "A dedicated server", "sh"));
  await startServing(t, folder, command);
  const orders = commandsIn(snippet("docs/server.md", "Keeping order", "sh"));
  assert.match(orders.map((order) => run(folder, order).stdout).at(-1), /is locked/);
});

test("the manual's two processes share their rooms", { skip }, async (t) => {
  const folder = temporaryFolder(t);
  await startProcess(t, "redis-server", ["--save", "", "--dir", folder], /Ready to accept/);
  const commands = commandsIn(snippet("docs/server.md", "Several processes", "sh"));
  const [first, second] = await Promise.all(commands.map((it) => startServing(t, folder, it)));
  const ada = await enter(t, first, "Ada");
  assert.equal((await enter(t, second, "Bo", { id: ada.id })).owner, ada.me);
});

test("the manual's page opens a room of peers, and its link joins that", { skip }, async (t) => {
  await startSignalling(t, { port: 8080 });
  const site = temporaryFolder(t);
  await esbuild.build({
    stdin: {
      contents: snippet("docs/peers.md", "Browser to browser", "js"),
      resolveDir: inRoot("."),
    },
    bundle: true,
    format: "esm",
    external: ["node:*"],
    outfile: join(site, "main.js"),
  });
  const html = `<link rel="icon" href="data:,"><script type="module" src="main.js"></script>`;
  writeFileSync(join(site, "index.html"), html);
  symlinkSync(inRoot("dist"), join(site, "dist"));
  const { url } = await hostFiles(t, site);
  const browser = await launchChromium(t);

  async function linkShownAt(address) {
    const page = await browser.newPage();
    const errors = collectErrors(page);
    const said = page.waitForEvent("console", (message) => message.text().startsWith("Send "));
    await page.goto(address);
    const message = await said.catch((timeout) => assert.fail(errors.join("\n") || timeout));
    return /http[^,]+/.exec(message.text())[0];
  }

  const link = await linkShownAt(url);
  assert.equal(await linkShownAt(link), link);
});
