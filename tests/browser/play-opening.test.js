import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, until } from "../helpers.js";
import { button, partyNames, play, shows, tileOf } from "./play-support.js";

test("the page opens on bots at play, and a person can take over or go to the party game", async (t) => {
  const { page, errors } = await play(t, undefined, { path: "/?world=emberdeep" });
  await shows(page, "A bot is playing for you");
  await until(async () => (await partyNames(page)).length === 4);
  await eventually(async () =>
    assert.deepEqual((await partyNames(page)).slice(1), [
      "Ash (bot)",
      "Flint (bot)",
      "Tinder (bot)",
    ]),
  );
  const start = await tileOf(page);
  await until(async () => JSON.stringify(await tileOf(page)) !== JSON.stringify(start));

  await button(page, "Take over").click();
  await page.getByText("A bot is playing for you").waitFor({ state: "hidden" });

  await page.keyboard.press("Escape");
  await button(page, "Let a bot play for me").click();
  await shows(page, "A bot is playing for you");
  await page.keyboard.press("KeyD");
  await page.getByText("A bot is playing for you").waitFor({ state: "hidden" });

  await page.getByRole("link", { name: "Party game" }).click();
  await button(page, "Attack").first().waitFor();
  assert.deepEqual(errors, []);
});
