import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../helpers.js";
import { allPlaying, hasRole, openLab, panel, press } from "./lab-support.js";

const MEASURE_MS = 5000;

/** How smooth the page is and how fast the game runs. It depends on the machine, so is only told. */
function measure(page) {
  return page.evaluate(async (durationMs) => {
    const tick = () => Number(/\d+/.exec(document.querySelector(".facts").textContent));
    const [firstTick, startMs] = [tick(), performance.now()];
    const gapsMs = [];
    for (let lastMs = startMs; lastMs - startMs < durationMs; lastMs += gapsMs.at(-1)) {
      await new Promise(requestAnimationFrame);
      gapsMs.push(performance.now() - lastMs);
    }
    const perSecond = (count) => Math.round((1000 * count) / (performance.now() - startMs));
    const frames = `${perSecond(gapsMs.length)} frames a second`;
    const longest = `longest frame ${Math.round(Math.max(...gapsMs))} ms`;
    return `${frames}, ${longest}, ${perSecond(tick() - firstTick)} of 20 ticks a second`;
  }, MEASURE_MS);
}

test("a room of 64 is drawn in six panes, and survives a crash and a restart", async (t) => {
  const page = await openLab(t, { everyFrame: true });
  const players = panel(page, "Players");
  await press(page, "Fill to 64");
  await players.getByText("64 of 64").waitFor();
  await page.locator("button:disabled", { hasText: "Join late" }).waitFor();
  await press(players.getByRole("listitem").last(), "Watch");
  await panel(page, "Pike 4").getByText("Knows").waitFor();
  await eventually(async () => assert.equal(await page.locator(".pane").count(), 6));
  t.diagnostic(`64 players: ${await measure(page)}`);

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
