import assert from "node:assert/strict";
import { test } from "node:test";
import * as lab from "./lab-support.js";

const { allPlaying, hasEarned, isAtLeast, openLab, panel, press, progressOf, setSpeed } = lab;
const { slide, until } = lab;

const chartOf = (page, name) => page.getByRole("figure", { name });

async function readingOf(page, name) {
  const text = await chartOf(page, name).locator("b").textContent();
  return parseFloat(text) * (text.includes("KB") ? 1000 : 1);
}

test("the charts and the decoded log follow the network", async (t) => {
  const page = await openLab(t);
  for (const name of ["Owner's upload", "To each guest", "Largest packet"]) {
    await until(() => readingOf(page, name));
    await until(() => lab.countPixels(chartOf(page, name).locator("canvas")));
  }
  await slide(page, "Round trip", 600);
  await slide(page, "Loss", 40);
  await setSpeed(page, "4× speed");
  await until(() => readingOf(page, "Corrections"));

  const log = panel(page, "Messages");
  await log.getByLabel("Filter messages").fill("cedar lost");
  const rows = await until(
    () => log.locator("summary").allTextContents(),
    (all) => all.length > 10,
  );
  for (const row of rows) assert.match(row, /Cedar.*lost/);
  assert.ok(rows.every((row) => !row.includes("unreadable")));
  await press(log, "Pause");
  await log.locator("summary").first().click();
  assert.match(
    await log.locator("pre").textContent(),
    /^\{\n {2}"\w+": .*Unreliable: [0-9a-f]{2}/s,
  );
});

test("a new packet size or upload cap restarts the room from its save, under the limit", async (t) => {
  const page = await openLab(t);
  await setSpeed(page, "4× speed");
  await until(() => progressOf(page, "Birch"), hasEarned);
  await until(
    () => readingOf(page, "Owner's upload"),
    (bytes) => bytes > 2000,
  );
  const before = await progressOf(page, "Birch");

  await slide(page, "Packet size", 508);
  await slide(page, "Upload cap", 1);
  await chartOf(page, "Largest packet").getByText("limit 508 B").waitFor();
  await chartOf(page, "Owner's upload").getByText("limit 2.0 KB/s").waitFor();
  await allPlaying(page, 4);
  assert.ok(isAtLeast(await progressOf(page, "Birch"), before));

  // A chart's peak covers its whole history, so this holds only after 30 s under the limit.
  const peakOf = (name) => chartOf(page, name).locator(".peak").textContent();
  await until(
    () => peakOf("Owner's upload"),
    (text) => /^peak (\d+ B|1\.\d KB|2\.0 KB)/.test(text),
  );
  assert.ok(parseInt((await peakOf("Largest packet")).slice("peak ".length)) <= 508);
});
