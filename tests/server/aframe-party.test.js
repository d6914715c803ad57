import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, until } from "../helpers.js";
import { startExample } from "./aframe-support.js";

/** Clicks where the in-world button is drawn. */
async function press({ page }, button) {
  const [x, y] = await page.evaluate((selector) => {
    const { object3D, sceneEl } = document.querySelector(selector);
    const { x, y } = object3D.getWorldPosition(object3D.position.clone()).project(sceneEl.camera);
    return [((1 + x) / 2) * innerWidth, ((1 - y) / 2) * innerHeight];
  }, button);
  await page.mouse.move(x, y);
  await page.waitForFunction((s) => document.querySelector(s).is("cursor-hovered"), button);
  await page.mouse.click(x, y);
}

const partyLabel = ({ page }) =>
  page.evaluate(() => {
    const label = document.querySelector("[torchpass-label*=partyLabel]");
    return label.components["torchpass-label"].text;
  });

async function rowOf(viewer, name) {
  return (await viewer.view())?.party.find((member) => member.name === name);
}

test("three pages play the party game, lose their owner's page, and play on", async (t) => {
  const visit = await startExample(t);
  const pages = [];
  for (const name of ["Ada", "Bo", "<Cy> 火"]) {
    pages.push(await visit("", name));
    await until(async () => (await pages.at(-1).view())?.party.length === pages.length);
  }
  const [ada, bo, cy] = pages;
  const roles = await Promise.all(pages.map(async (page) => (await page.view()).role));
  assert.deepEqual(roles, ["owner", "guest", "guest"]);

  await press(cy, "#attack");
  const xp = await until(async () => (await rowOf(bo, "<Cy> 火"))?.xp);
  await until(async () => new RegExp(`^#3 .* XP ${xp}$`, "m").test(await partyLabel(ada)));

  await ada.page.close();
  await until(async () => (await bo.view()).role === "owner");
  await until(async () => (await cy.view()).party.length === 2);
  await eventually(async () => assert.equal((await rowOf(cy, "<Cy> 火")).xp, xp));
  await press(cy, "#attack");
  await until(async () => (await rowOf(bo, "<Cy> 火")).xp > xp);
  assert.deepEqual(
    pages.flatMap((page) => page.errors),
    [],
  );
});
