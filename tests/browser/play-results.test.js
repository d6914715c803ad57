import assert from "node:assert/strict";
import { test } from "node:test";
import { button, dialog, hasTheKeys, play, shows, worldFiles } from "./play-support.js";

const PIT = `
  #####
  #...#
  #.@.#
  #...#
  #####`;

/** A boss that falls to two blows, and whose own first blow is slow and deadly. */
const ONE_WAVE = `
  [[levels.waves]]
  delay_s = 0.5
  monsters = { ogre = 1 }
  [monsters.ogre]
  like = "rat"
  attacks = ["doom"]
  boss = true
  score = 77
  [attacks.doom]
  damage = 500
  range = 1
  windup_s = 2`;

test("a player who stands still is wiped out, and one who fights wins the next match", async (t) => {
  const { page, errors } = await play(t, worldFiles(PIT, { more: ONE_WAVE }));
  await shows(page, "Wave 1 of 1: 1 left");
  await page
    .getByRole("meter", { name: "Boss" })
    .getByText(/^Ogre · \d+$/)
    .waitFor();
  const wipe = dialog(page, "The party has fallen");
  await wipe.getByText("Party score 0").waitFor();
  await wipe.getByText("The next match waits for you.").waitFor();

  await button(wipe, "New match").click();
  await hasTheKeys(page);
  await page.keyboard.down("Space");
  const victory = dialog(page, "Victory");
  await victory.getByText("Party score 77").waitFor();
  await page.keyboard.up("Space");
  await victory.getByRole("row", { name: /\(you\) 1 77/ }).waitFor();
  assert.deepEqual(errors, []);
});
