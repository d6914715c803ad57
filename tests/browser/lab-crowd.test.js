import assert from "node:assert/strict";
import { test } from "node:test";
import { allPlaying, hasRole, openLab, panel, press } from "./lab-support.js";

test("a room of 64 is drawn in six panes, and survives a crash and a restart", async (t) => {
  const page = await openLab(t);
  const players = panel(page, "Players");
  await press(page, "Fill to 64");
  await players.getByText("64 of 64").waitFor();
  await page.locator("button:disabled", { hasText: "Join late" }).waitFor();
  await press(players.getByRole("listitem").last(), "Watch");
  await panel(page, "Pike 4").getByText("Knows").waitFor();
  assert.equal(await page.locator(".pane").count(), 6);

  await press(page, "Crash owner");
  await hasRole(page, "Birch", "Owner");
  await page.locator(".tally", { hasText: "1 checked, nothing confirmed lost" }).waitFor();
  await press(panel(page, "Ash"), "Rejoin");
  await players.getByText("64 of 64").waitFor();

  // A browser allows about 125 instances, so a second full room must reuse the first one's.
  await page.getByLabel("World", { exact: true }).selectOption("Generated dungeon");
  await page.locator(".tally:empty").waitFor({ state: "attached" });
  await players.getByText("64 of 64").waitFor();
  await allPlaying(page, 6);
});
