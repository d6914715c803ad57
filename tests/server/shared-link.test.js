import assert from "node:assert/strict";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { collectErrors, launchOptions, newContext } from "../browser/support.js";
import { atEnd, eventually, until } from "../helpers.js";
import { LOOT, mapFile } from "./players.js";
import { enter, startServeCommand } from "./support.js";

/** A browser in processes of its own, which `kill` ends with no goodbye. */
async function openBrowser(t, url) {
  const program = await chromium.launchServer({ ...launchOptions(), host: "127.0.0.1" });
  atEnd(t, () => program.kill());
  const browser = await chromium.connect(program.wsEndpoint());
  const context = await newContext(browser, { viewport: { width: 900, height: 600 } });
  const page = await context.newPage();
  const errors = collectErrors(page);
  await page.goto(url);
  await page.locator(".inventory .bag .slot").first().waitFor({ state: "attached" });
  return { page, errors, kill: () => program.kill() };
}

const potionsOn = (page) => page.locator(".inventory [aria-label$=Potion]").count();

async function takePotion({ page }, total) {
  await page
    .getByText(/(take|pick up).*potion/i)
    .first()
    .waitFor();
  await page.keyboard.press("e");
  await until(async () => (await potionsOn(page)) === total, `${total} potions in the inventory`);
}

test("two browsers share a link; the owner's is killed, and the other keeps its loot", async (t) => {
  const world = await mapFile(t, [...LOOT, ["item", "potion", 4, 6]]);
  const server = await startServeCommand(t, "--world", world);
  const owner = await openBrowser(t, server.url);
  await takePotion(owner, 1);
  await owner.page
    .getByRole("button", { name: /invite/i })
    .first()
    .click();
  const link = await owner.page.getByLabel("Invitation link").inputValue();

  const friend = await openBrowser(t, link);
  await takePotion(friend, 1);
  const watcher = await enter(t, server, "Watcher", { id: new URL(link).searchParams.get("room") });
  const [first, second] = watcher.players;
  assert.equal(watcher.owner, first.netId);
  await eventually(async () => assert.equal(await potionsOn(owner.page), 1));

  await Promise.all([
    friend.page.getByText("You are the host now.").first().waitFor(),
    owner.kill(),
  ]);
  await until(() => watcher.owner === second.netId && watcher.players.length === 2);
  watcher.close();
  await takePotion(friend, 2);
  // Three potions lay here. A restart from nothing would have put the others back.
  await friend.page.getByText(/(take|pick up).*potion/i).waitFor({ state: "hidden" });
  assert.deepEqual([...owner.errors, ...friend.errors], []);
});
