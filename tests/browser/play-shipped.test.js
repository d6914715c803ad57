import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { until } from "../helpers.js";
import {
  anotherPage,
  button,
  chooseInMenu,
  dialog,
  inTheWorld,
  shows,
  WINDOW,
} from "./play-support.js";
import { openPage } from "./support.js";

const RELEASED = JSON.parse(
  readFileSync(new URL("../fixtures/release-0.1/browser.json", import.meta.url)),
);

/** Runs in a page. The fixture's secret is kept under the address of the server that it was for. */
async function restore({ localStorage: items, databases }) {
  for (const [key, value] of Object.entries(items)) {
    localStorage.setItem(key.replace(/http:.*/, location.origin), value);
  }
  for (const { name, version, store, keyPath, rows } of databases) {
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
      const saves = opening.result.createObjectStore(store, { keyPath });
      for (const row of rows) {
        saves.put({ ...row, bytes: Uint8Array.from(atob(row.bytes), (it) => it.charCodeAt(0)) });
      }
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
    opening.result.close();
  }
}

const isIn = (page, name) => page.locator(".objective h2", { hasText: name }).waitFor();

test("a player of release 0.1 comes back", async (t) => {
  const { page, errors, url, close } = await openPage({
    path: "about:blank",
    viewport: WINDOW,
  });
  t.after(close);
  await page.route("**/blank", (route) =>
    route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="data:,">' }),
  );
  await page.goto(`${url}blank`);
  await page.evaluate(restore, RELEASED);

  await t.test("the page opens on Lanternfall, with a class to choose and a goal", async () => {
    await page.goto(url);
    await dialog(page, "Choose a class")
      .getByRole("button", { name: /^Knight/ })
      .click();
    await isIn(page, "Lanternfall");
    await page.locator(".goal", { hasText: "Odile" }).waitFor();
    await shows(page, "Your Emberdeep campaign is still here");
    assert.ok(await page.getByText("A bot is playing for you").isHidden());
  });

  await t.test("bots take the classes that the party lacks", async () => {
    await until(async () => {
      const classes = new Set(await page.locator(".member small").allTextContents());
      return String([...classes].sort()) === "Knight 1,Mender 1,Ranger 1";
    });
  });

  await t.test("Emberdeep is one click away, and its campaign resumes", async () => {
    await page.getByRole("link", { name: "Emberdeep" }).click();
    await isIn(page, "The cellars");
    await page.locator(".member.me", { hasText: /^Bold HareLv 2/ }).waitFor();
    await chooseInMenu(page, "Campaigns");
    await dialog(page, "Campaigns")
      .getByText(/^Campaign caef/)
      .waitFor();
    assert.equal(await dialog(page, "Campaigns").getByRole("listitem").count(), 1);
  });

  await t.test("the next visit opens the world that was played last", async () => {
    await page.goto(url);
    await isIn(page, "The cellars");
  });

  await t.test("a newcomer who is invited there is still there on leaving the room", async () => {
    await page.locator(".menus").getByRole("button", { name: "Invite" }).click();
    const link = await page.getByRole("textbox", { name: "Invitation link" }).inputValue();
    const { page: friend } = await anotherPage(page, link);
    await shows(friend, "Bold Hare");
    await chooseInMenu(friend, "Leave the room");
    await shows(friend, "Ash (bot)");
    await isIn(friend, "The cellars");
    await friend.close();
    await button(page, "Back to the game").click();
  });

  await t.test("Lanternfall has kept the class", async () => {
    await page.getByRole("link", { name: "Lanternfall" }).click();
    await inTheWorld(page);
    await page.locator(".member.me", { hasText: "Knight 1" }).waitFor();
    assert.equal(await page.getByRole("dialog").count(), 0);
  });

  await t.test("it goes on from another page of the site without being fetched again", async () => {
    await page.route("**/lanternfall.tpworld", (route) => route.abort());
    await page.getByRole("link", { name: "Replay" }).click();
    await page.locator(".objective").waitFor({ state: "detached" });
    await page.getByRole("link", { name: "Lanternfall" }).click();
    await isIn(page, "Lanternfall");
  });

  await t.test("an invitation that names no world leaves a newcomer's own as it was", async () => {
    await page.locator(".menus").getByRole("button", { name: "Invite" }).click();
    const link = new URL(await page.getByRole("textbox", { name: "Invitation link" }).inputValue());
    link.searchParams.delete("world");
    const { page: friend } = await anotherPage(page, link.href);
    await dialog(friend, "Choose a class").waitFor();
    await friend.goto(url);
    await isIn(friend, "Lanternfall");
  });

  assert.deepEqual(errors, []);
});
