import assert from "node:assert/strict";
import { test } from "node:test";
import { openRecording } from "torchpass";
import { recordRoom, ROOMS, withAnotherSeed } from "../hosts/recordings.js";
import { HALL } from "../shim/dungeon.js";
import { openInFirefox } from "./firefox.js";
import { launchChromium, ownNetwork, startSignalling } from "./network.js";
import { passPotion, play, playerIn, sees, startSite, takePotion, visit } from "./players.js";

const skip = ownNetwork();

/** Runs in the page. A recording's checks hash every byte that the module returned in Node. */
async function replay(name) {
  const { openRecording } = await import("/host-shim/index.js");
  const bytes = new Uint8Array(await (await fetch(name)).arrayBuffer());
  return (await openRecording(bytes)).verify();
}

test("Firefox", { skip }, async (t) => {
  const files = { hall: HALL };
  const titles = Object.keys(ROOMS);
  for (const [at, title] of titles.entries()) {
    files[`same-${at}`] = await recordRoom(await ROOMS[title]());
    files[`other-${at}`] = withAnotherSeed(files[`same-${at}`]);
  }
  const url = await startSite(t, files);
  const page = await openInFirefox(t, url);

  for (const [at, title] of titles.entries()) {
    await t.test(`gives identical bytes for the ${title}, and not with another seed`, async () => {
      const inNode = await (await openRecording(files[`same-${at}`])).verify();
      assert.deepEqual(await page.evaluate(replay, `same-${at}`), inNode);
      await assert.rejects(page.evaluate(replay, `other-${at}`), /differs? from the record/);
    });
  }

  await t.test("plays in a room with Chromium, takes it over, and lets Chromium in", async () => {
    const signal = (await startSignalling(t)).url;
    const browser = await launchChromium(t);
    const [host, late, fox] = [
      await visit(browser, url),
      await visit(browser, url),
      playerIn(page),
    ];
    const code = await play(host, { name: "Host", signal, behaviour: "dungeon", worldUrl: "hall" });
    await play(fox, { name: "Fox", signal, code });
    await sees(fox, ({ view }) => view.standby);
    await takePotion(fox);
    await host.page.close();
    await sees(fox, ({ view }) => view.role === "owner" && view.ready);
    await play(late, { name: "Late", signal, code });
    await passPotion(fox, late);
    assert.deepEqual((await fox.look()).setbacks, []);
  });
});
