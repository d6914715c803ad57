import assert from "node:assert/strict";
import { test } from "node:test";
import * as lab from "./lab-support.js";

const { allPlaying, hasEarned, hasRole, isAtLeast, openLab, panel, press, progressIn } = lab;
const { progressOf, setSpeed, slide, until } = lab;

const rowOf = (page, name) => panel(page, "Players").getByRole("listitem", { name, exact: true });
const rolesIn = (page) => panel(page, "Players").locator(".badge").allTextContents();
const tally = (page, text) => page.locator(".tally", { hasText: text }).waitFor();

test("the owner crashes five times running, in mid-fight, and nothing confirmed is lost", async (t) => {
  const page = await openLab(t);
  await setSpeed(page, "4× speed");
  await until(() => progressOf(page, "Ash"), hasEarned);
  await press(page, "Crash 5 times");
  await tally(page, "5 checked");
  await page.getByRole("button", { name: "Crash 5 times" }).waitFor();
  await setSpeed(page, "Paused");

  const entries = await page.locator(".handovers ol > li").all();
  assert.equal(entries.length, 5);
  const befores = [];
  for (const entry of entries) {
    const summary = entry.locator("summary");
    assert.match(
      await summary.textContent(),
      /crashed mid-fight\. \w+ led in .* 4 players lost nothing\.$/,
    );
    await summary.click();
    const lines = await until(
      () => entry.locator("li").allTextContents(),
      (all) => all.length === 4,
    );
    for (const line of lines) {
      const [before, after] = line.split("→").map(progressIn);
      assert.ok(isAtLeast(after, before), line);
      befores.push(before);
    }
  }
  assert.ok(befores.filter(hasEarned).length >= 5, "there was something to lose");
});

test("a frozen standby is replaced, and a frozen owner wakes to find itself a guest", async (t) => {
  const page = await openLab(t);
  const count = (roles, role) => roles.filter((each) => each === role).length;
  const roles = await until(
    () => rolesIn(page),
    (all) => count(all, "Standby") === 2,
  );
  const standby = ["Ash", "Birch", "Cedar", "Dusk"][roles.indexOf("Standby")];
  await hasRole(page, standby, "Standby");
  await press(rowOf(page, standby), "Freeze");
  await panel(page, standby).getByText("Frozen for").waitFor();
  await until(
    () => rolesIn(page),
    (all) => all[roles.indexOf("Guest")] === "Standby",
  );

  await setSpeed(page, "4× speed");
  await allPlaying(page, 4);
  await setSpeed(page, "Paused");
  await press(page, "Freeze owner");
  await press(page, "Hand over");
  await setSpeed(page, "4× speed");
  await hasRole(page, "Birch", "Owner");
  await tally(page, "1 checked, nothing confirmed lost");
  assert.notEqual(await panel(page, "Ash").locator(".badge").textContent(), "Owner");

  await press(rowOf(page, "Dusk"), "Crash");
  await press(panel(page, "Dusk"), "Rejoin");
  await press(rowOf(page, "Dusk"), "Make owner");
  await hasRole(page, "Dusk", "Owner");
  await tally(page, "2 checked, nothing confirmed lost");
});

test("with no standbys a crash does lose rewards, and the lab says so", async (t) => {
  const page = await openLab(t);
  await until(
    () => rolesIn(page),
    (all) => all.includes("Standby"),
  );
  await slide(page, "Standbys", 0);
  await setSpeed(page, "4× speed");
  await until(
    () => rolesIn(page),
    (all) => all.join() === "Owner,Guest,Guest,Guest",
  );
  await lab.earnsMore(page, "Birch");
  await press(page, "Crash owner");
  await tally(page, "1 of 1 lost something");
});
