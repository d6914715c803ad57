// The promise about saves, on the real page: each friend has a browser profile of their own.

import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../helpers.js";
import { flakyNetwork, startServer } from "../server/support.js";
import {
  anotherPage,
  button,
  chooseInMenu,
  dialog,
  folderOf,
  holds,
  inTheWorld,
  partyNames,
  play,
  shows,
  worldFiles,
} from "./play-support.js";

/** Twelve spawns, each with swords in reach. */
const ARMOURY = `
  ##############
  #ssssssssssss#
  #@@@@@@@@@@@@#
  #ssssssssssss#
  ##############`;

/** Software drawing at 60 frames a second would leave many pages no time to play. */
function drawSeldom(page) {
  return page.addInitScript(() => {
    window.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 400);
    window.cancelAnimationFrame = clearTimeout;
  });
}

async function takeSword(page, hand) {
  await button(page, "Take sword").dispatchEvent("click");
  await holds(page, `${hand} hand`, "Sword");
}

async function invite(page) {
  await button(page, "Invite").dispatchEvent("click");
  const link = await page.getByRole("textbox", { name: "Invitation link" }).inputValue();
  await button(page, "Back to the game").dispatchEvent("click");
  return link;
}

async function visit(page, address) {
  await page.goto(address);
  await inTheWorld(page);
}

test("two friends play, part, play on and meet again in either order, with nothing gone", async (t) => {
  const { page: ada, url, errors } = await play(t, worldFiles(ARMOURY));
  await takeSword(ada, "Right");
  const { page: bo, errors: bosErrors } = await anotherPage(ada, await invite(ada));
  await takeSword(bo, "Right");
  const part = () => Promise.all([ada, bo].map((page) => visit(page, url)));
  const meet = async (host, guest) => visit(guest, await invite(host));
  const hasOneSword = (page) => holds(page, "Left hand", "empty");

  await t.test("the room goes on from the guest's later save", async () => {
    await part();
    await takeSword(bo, "Left");
    await meet(ada, bo);
    await holds(bo, "Left hand", "Sword");
    await holds(ada, "Right hand", "Sword");
    assert.equal(await ada.getByRole("alert").count(), 0);
  });

  await t.test("when both played on, the guest is told and the host may switch", async () => {
    await part();
    await takeSword(ada, "Left");
    await button(bo, "Take sword").dispatchEvent("click");
    await holds(bo, "Bag 1", "Sword");
    await meet(ada, bo);
    await shows(bo, "kept as a separate campaign");
    await holds(ada, "Left hand", "Sword");
    await button(ada, "Play that save").click();
    await holds(bo, "Bag 1", "Sword");
    await shows(ada, "kept as a separate campaign");
    await hasOneSword(ada);
  });

  await t.test(
    "the other history is still there to open, and to meet in the other order",
    async () => {
      await part();
      await chooseInMenu(ada, "Campaigns");
      await dialog(ada, "Campaigns")
        .getByRole("button", { name: /^Campaign / })
        .nth(1)
        .click();
      await holds(ada, "Left hand", "Sword");
      await meet(bo, ada);
      await holds(bo, "Bag 1", "Sword");
      await shows(ada, "kept as a separate campaign");
      await button(bo, "Play that save").click();
      await holds(ada, "Left hand", "Sword");
    },
  );

  assert.deepEqual([...errors, ...bosErrors], []);
});

test("a relay room of twelve keeps everything when all its connections drop at once", async (t) => {
  const server = await startServer(t, { world: await folderOf(worldFiles(ARMOURY)) });
  const network = await flakyNetwork(t, server);
  const { page: host } = await play(t, undefined, { url: network.url });
  await drawSeldom(host);
  await visit(host, network.url);
  const link = await invite(host);
  const pages = [host];
  while (pages.length < 12)
    pages.push((await anotherPage(host, link, { prepare: drawSeldom })).page);
  for (const page of pages) await takeSword(page, "Right");

  const reconnecting = pages.map((page) => page.waitForEvent("websocket"));
  network.cut();
  await Promise.all(reconnecting);
  // A second sword shows that play has resumed, and that the first is still in the other hand.
  for (const page of pages) {
    await until(async () => (await partyNames(page)).length === 12);
    await takeSword(page, "Left");
    await holds(page, "Right hand", "Sword");
    assert.deepEqual(await page.getByRole("alert").allTextContents(), []);
  }
});
