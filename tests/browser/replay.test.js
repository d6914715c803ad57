import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { openRecording } from "torchpass";
import { eventually } from "../helpers.js";
import * as lab from "./lab-support.js";
import { PHONE } from "./support.js";

const { hasEarned, hasRole, openLab, panel, press, progressOf, setSpeed, slide, until } = lab;

const stopRecording = (page) => page.getByRole("button", { name: /^Stop recording/ }).click();

async function downloadFrom(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  assert.match(download.suggestedFilename(), /\.tprec$/);
  return readFile(await download.path());
}

function openFile(page, name, buffer) {
  const file = { name, buffer, mimeType: "application/octet-stream" };
  return page.getByLabel("Recording file").setInputFiles(file);
}

async function dropFile(page, name, buffer) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, base64]) => {
      const transfer = new DataTransfer();
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      transfer.items.add(new File([bytes], fileName));
      return transfer;
    },
    [name, buffer.toString("base64")],
  );
  await page.locator(".invitation").dispatchEvent("drop", { dataTransfer });
}

test("a recorded crash can be scrubbed, downloaded, verified in Node and opened again", async (t) => {
  const page = await openLab(t);
  await press(page, "Record");
  await setSpeed(page, "4× speed");
  await page.getByRole("button", { name: /^Stop recording (?!0:0[0-2])/ }).waitFor();
  await lab.earnsMore(page, "Birch");
  await press(page, "Crash owner");
  await page.locator(".tally", { hasText: "1 checked" }).waitFor();
  await setSpeed(page, "Paused");
  await stopRecording(page);
  await press(page, "Watch it");

  const end = await page.getByRole("slider", { name: "Position" }).getAttribute("max");
  await slide(page, "Position", end);
  await hasRole(page, "Ash", "Gone");
  await hasRole(page, "Birch", "Owner");
  const last = await progressOf(page, "Birch");
  assert.ok(hasEarned(last));
  await eventually(async () =>
    assert.ok((await lab.countPixels(panel(page, "Birch").locator("canvas"))) > 1000),
  );

  await slide(page, "Position", 2000);
  await hasRole(page, "Ash", "Owner");
  await until(
    () => progressOf(page, "Birch"),
    (early) => !lab.isAtLeast(early, last),
  );
  await press(page, "Play");
  await page.locator(".replay-time", { hasText: /^0:0[3-9]/ }).waitFor();

  const bytes = await downloadFrom(page);
  const replay = await openRecording(new Uint8Array(bytes));
  assert.ok(replay.verify().checks > 4);

  await page.reload();
  await page.getByRole("button", { name: "Open a recording" }).waitFor();
  await dropFile(page, "crash.tprec", bytes);
  await slide(page, "Position", end);
  await hasRole(page, "Ash", "Gone");
  await hasRole(page, "Birch", "Owner");
  await eventually(async () => assert.deepEqual(await progressOf(page, "Birch"), last));
});

test("the party game replays on a phone, and a bad file is refused by name", async (t) => {
  const page = await lab.visit(t, "/#party", { viewport: PHONE });
  await press(page, "Record");
  await page.getByRole("button", { name: /^Stop recording/ }).waitFor();
  await press(panel(page, "Birch"), "Attack");
  const label = () => panel(page, "Ash").locator(".party-label").textContent();
  const played = await until(label, (text) => /XP [1-9]/.test(text));
  await stopRecording(page);
  await press(page, "Watch it");
  await page.getByRole("button", { name: "Play", exact: true }).waitFor();
  await until(label, (text) => text === played);
  assert.equal(await lab.scrollsSideways(page), false);

  await t.test("the browser asks before a reload loses a recording", async () => {
    const asked = page.waitForEvent("dialog");
    await page.evaluate(() => void setTimeout(() => location.reload()));
    assert.equal((await asked).type(), "beforeunload");
    await (await asked).dismiss();
  });

  const bytes = await downloadFrom(page);
  const isGuarded = () => !dispatchEvent(new Event("beforeunload", { cancelable: true }));
  assert.equal(await page.evaluate(isGuarded), false);
  const damaged = Buffer.from(bytes);
  damaged[damaged.length - 100] ^= 1;
  const files = {
    "empty.tprec": Buffer.alloc(0),
    "<b>notes.txt": Buffer.from("These are only words."),
    "cut.tprec": bytes.subarray(0, bytes.length >> 1),
    "damaged.tprec": damaged,
  };
  for (const [name, buffer] of Object.entries(files)) {
    await openFile(page, name, buffer);
    await page.getByRole("alert").getByText(`${name} cannot be played: `).waitFor();
    assert.equal(await label(), played, "the open recording is kept");
  }
  await openFile(page, "whole.tprec", bytes);
  await page.getByText("whole.tprec").waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
});
