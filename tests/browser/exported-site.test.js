// Alone, and through a server's rooms. Browser to browser is in tests/peers/exported-site.test.js.

import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { serve } from "torchpass/server";
import { eventually, until } from "../helpers.js";
import {
  anotherPage,
  button,
  chooseInMenu,
  dialog,
  folderOf,
  holds,
  inTheWorld,
  partyNames,
  shows,
  takeSword,
  WINDOW,
  worldFiles,
  writeFiles,
  YARD,
} from "./play-support.js";
import { hostFiles, torchpassIn } from "./static-host.js";
import { openPage } from "./support.js";

const SANDBOX = "allow-scripts allow-same-origin allow-forms";

test("an exported site, under a sub-path on a host that calls WebAssembly text", async (t) => {
  const folder = await folderOf(worldFiles(YARD));
  const server = await serve({ port: 0 });
  t.after(() => server.close());
  const exportTo = (site, ...flags) => torchpassIn(folder, "export", ".", "-o", site, ...flags);
  // Even a site that nobody invites from names only servers of this test's own.
  const peers = ["--signal", server.url, "--ice", "none"];
  await Promise.all([
    exportTo("games/a", ...peers),
    exportTo("games/b", "--bots", "2", "--title", "<B> & co", ...peers),
    exportTo("upload/1", "--id", "mine", "--server", server.url),
  ]);
  const { url, served } = await hostFiles(t, folder);
  const { page, errors, close } = await openPage({ url, path: "about:blank", viewport: WINDOW });
  t.after(close);
  const contacted = [];
  page.on("request", (request) => contacted.push(request.url()));
  page.on("websocket", (socket) => contacted.push(socket.url()));
  const strangers = () => contacted.filter((it) => /^(http|ws)/.test(it) && !it.startsWith(url));

  await t.test("it has the world's title, no lab, and no bot plays", async () => {
    await page.goto(`${url}games/a/`);
    await button(page, "Take sword").waitFor();
    assert.equal(await page.title(), "Tiny");
    await eventually(async () => assert.equal((await partyNames(page)).length, 1));
    assert.equal(await page.getByRole("link").count(), 0);
    assert.ok(await page.getByText("A bot is playing for you").isHidden());
  });

  await t.test("the first load is under 600 KB gzipped, and contacts no other host", (load) => {
    const files = served.filter(({ path }) => !path.endsWith(".tpworld"));
    assert.ok(files.some(({ path }) => path.endsWith(".wasm")));
    const bytes = files.reduce((sum, file) => sum + gzipSync(file.bytes).length, 0);
    load.diagnostic(`${bytes} bytes in ${files.length} files`);
    assert.ok(bytes < 600_000, `${bytes} bytes`);
    assert.deepEqual(strangers(), []);
  });

  await t.test("another game on the origin, of the same name, disturbs no save", async () => {
    await takeSword(page);
    await page.goto(`${url}games/b/`);
    await until(async () => (await partyNames(page)).length === 3);
    assert.equal(await page.title(), "<B> & co");
    await holds(page, "Right hand", "empty");
    await page.evaluate(() => localStorage.clear());
    await page.goto(`${url}games/a/index.html`);
    await holds(page, "Right hand", "Sword");
    await eventually(async () => assert.equal((await partyNames(page)).length, 1));
  });

  await t.test("it lists its campaigns", async () => {
    await chooseInMenu(page, "Campaigns");
    await dialog(page, "Campaigns").getByText("The yard").first().waitFor();
  });

  const frame = page.frameLocator("iframe");
  const store = await hostFiles(t, folder);
  /** As on itch.io, the frame's origin is not the page's. */
  async function showInFrame(site, storeUrl = store.url) {
    const size = 'width="900" height="560"';
    const html = `<link rel="icon" href="data:,">
      <iframe src="${url}${site}/index.html" sandbox="${SANDBOX}" ${size}></iframe>`;
    await writeFiles(folder, { "store.html": html });
    await page.goto(`${storeUrl}store.html`);
    await inTheWorld(frame);
  }

  await t.test("it plays in a frame, and with --id keeps its saves at a new path", async () => {
    await showInFrame("upload/1");
    await button(frame, "Take sword").waitFor();
    await page.mouse.click(450, 200);
    await page.keyboard.press("KeyE");
    await holds(frame, "Right hand", "Sword");
    await chooseInMenu(frame, "Change name", "Save");
    await holds(frame, "Right hand", "Sword");
    renameSync(join(folder, "upload/1"), join(folder, "upload/2"));
    await showInFrame("upload/2");
    await holds(frame, "Right hand", "Sword");
  });

  await t.test("a frame that may store nothing says so, and plays", async () => {
    // A test's browser is a private window, where a frame from another site has no storage.
    await showInFrame("upload/2", store.url.replace("127.0.0.1", "localhost"));
    await shows(frame, "your progress lasts only until you close it");
    await takeSword(frame);
  });

  await t.test("with --server, Invite is the first contact, and a friend joins", async () => {
    assert.ok(!strangers().some((address) => address.includes(new URL(server.url).host)));
    await button(frame, "Invite").click();
    const link = await frame.getByRole("textbox", { name: "Invitation link" }).inputValue();
    assert.match(link, /\/upload\/2\/index\.html#room=\w+$/);
    await button(frame, "Back to the game").click();
    await holds(frame, "Right hand", "Sword");

    const { page: friend } = await anotherPage(page, `${url}upload/2/`);
    await chooseInMenu(friend, "Join a friend");
    await friend.getByRole("textbox").fill(link.slice(0, -1));
    await button(friend, "Join").click();
    await shows(friend, "That is not a whole code or link.");
    await friend.getByRole("textbox").fill(`${link}.`);
    await button(friend, "Join").click();
    await until(async () => (await partyNames(friend)).length === 2);
  });

  assert.deepEqual(errors, []);
});
