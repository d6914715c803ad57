import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { join, MemoryRoom, memoryStore, VirtualClock } from "torchpass";
import { compileWorld } from "torchpass/authoring";
import { serve } from "torchpass/server";
import { until } from "../helpers.js";
import {
  anotherPage,
  button,
  chooseInMenu,
  dialog,
  holds,
  inTheWorld,
  play,
  shows,
  takeSword,
  worldFiles,
  YARD,
} from "./play-support.js";

const NAME = "<b>Tuesdays</b> ☕";

const rows = (page) => page.getByRole("list", { name: "Saved campaigns" }).getByRole("listitem");
const listed = (page, count) => until(async () => (await rows(page).count()) === count);

async function importFile(page, name, bytes) {
  const picking = page.waitForEvent("filechooser");
  await button(page, "Import a file").click();
  await (await picking).setFiles({ name, mimeType: "", buffer: Buffer.from(bytes) });
}

/** The saves of campaigns that one friend each has played in. */
async function friendsSaves(count) {
  const files = Object.entries(worldFiles(YARD)).map(([name, text]) => [name, Buffer.from(text)]);
  const { bytes: world } = await compileWorld(new Map(files));
  const saves = [];
  for (let seed = 1; seed <= count; seed++) {
    const [clock, store] = [new VirtualClock(), memoryStore()];
    const friend = { name: `Friend ${seed}`, userId: `friend-${seed}` };
    const transport = new MemoryRoom({ clock }).connect(friend);
    const session = await join({ transport, behaviour: "dungeon", world, store, seed });
    clock.advance(500);
    await session.leave();
    saves.push((await store.list())[0]);
  }
  return saves;
}

test("a player's campaigns", async (t) => {
  const { page, errors, world, url } = await play(t, worldFiles(YARD));
  await takeSword(page);
  let exported;

  await t.test("all are listed with level, place, companions and date", async () => {
    const saves = (await friendsSaves(13)).map((save) => ({ ...save, bytes: [...save.bytes] }));
    await page.evaluate(async (saves) => {
      const opening = indexedDB.open("torchpass:Tiny");
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const transaction = opening.result.transaction("saves", "readwrite");
      for (const [index, save] of saves.entries()) {
        const savedAtMs = Date.UTC(2020, 0, index + 1, 12);
        transaction
          .objectStore("saves")
          .put({ ...save, bytes: new Uint8Array(save.bytes), savedAtMs });
      }
      await new Promise((resolve) => (transaction.oncomplete = resolve));
    }, saves);
    await chooseInMenu(page, "Campaigns");
    await listed(page, 14);
    assert.match(await rows(page).first().textContent(), /Level 1 · The yard · alone · /);
    assert.match(await rows(page).last().textContent(), /The yard · with Friend 1 · Jan \d, 2020/);
    await dialog(page, "Campaigns").getByText(new URL(url).origin).waitFor();
  });

  await t.test("one can be renamed and exported", async () => {
    await rows(page).first().getByRole("button", { name: "More" }).click();
    await page.getByLabel("The campaign's name").fill(NAME);
    await page.keyboard.press("Enter");
    await button(page, `More about ${NAME}`).click();
    const downloading = page.waitForEvent("download");
    await button(page, "Export").click();
    const download = await downloading;
    assert.match(download.suggestedFilename(), /Tuesdays.*\.tpsave$/);
    exported = await readFile(await download.path());
    await button(page, "Back").click();
  });

  await t.test("a file that is no campaign of this world is refused with the cause", async () => {
    const other = await readFile(
      new URL("../fixtures/release-0.1/authored.tpsave", import.meta.url),
    );
    await importFile(page, "other.tpsave", other);
    await shows(page, /other\.tpsave was not imported.*belongs to the world "Keepsake"/);
    await importFile(page, "torn.tpsave", exported.subarray(0, 60));
    await shows(page, /torn\.tpsave was not imported.*damaged/);
    await listed(page, 14);
  });

  await t.test("the oldest can be opened, and deleted while it is being played", async () => {
    await rows(page).last().getByRole("button").first().click();
    await button(page, "Take sword").waitFor();
    await chooseInMenu(page, "Campaigns");
    await rows(page)
      .filter({ hasText: /with Friend 1 ·/ })
      .getByRole("button", { name: "More" })
      .click();
    await button(page, "Delete").click();
    await button(page, "Delete for good").click();
    await listed(page, 13);
    await page.reload();
    await holds(page, "Right hand", "Sword");
    await chooseInMenu(page, "Campaigns");
    await listed(page, 13);
  });

  await t.test("its file carries a campaign and its character to another address", async () => {
    const server = await serve({ port: 0, world, log() {} });
    t.after(() => server.close());
    await page.goto(server.url);
    await inTheWorld(page);
    await holds(page, "Right hand", "empty");
    await chooseInMenu(page, "Campaigns");
    await importFile(page, "Tuesdays.tpsave", exported);
    await dialog(page, "Tuesdays")
      .getByRole("button", { name: /^Play as .*: level 1, with sword$/ })
      .click();
    await holds(page, "Right hand", "Sword");
    await page.reload();
    await holds(page, "Right hand", "Sword");
    await chooseInMenu(page, "Campaigns");
    await listed(page, 2);
  });

  assert.deepEqual(errors, []);
});

test("two tabs of one browser", async (t) => {
  const { page: first, errors, url } = await play(t, worldFiles(YARD));
  await takeSword(first);
  const { page: second } = await anotherPage(first, url, { context: first.context() });

  await t.test("one plays the campaign, and the other says so", async () => {
    await shows(second, "This campaign is being played in another tab");
    await first.keyboard.press("KeyQ");
    await holds(first, "Left hand", "Sword");
  });

  await t.test("the other can take it over, with the latest play", async () => {
    await button(second, "Play here instead").click();
    await holds(second, "Left hand", "Sword");
    await shows(first, "This campaign has moved to another tab");
  });

  await t.test("a tab that is in a room keeps another from playing it alone", async () => {
    await button(second, "Invite").click();
    const link = await second.getByRole("textbox", { name: "Invitation link" }).inputValue();
    await holds(second, "Left hand", "Sword");
    await first.goto(link);
    await button(second, "Play on this device").click();
    await shows(second, "This campaign is being played in another tab");
    await holds(first, "Left hand", "Sword");
  });

  await t.test("each tab may play a campaign of its own", async () => {
    await button(second, "Start a new campaign").click();
    await takeSword(second);
    await holds(first, "Left hand", "Sword");
  });

  assert.deepEqual(errors, []);
});
