import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../helpers.js";
import {
  anotherPage,
  button,
  chooseInMenu,
  holds,
  play,
  takeSword,
  worldFiles,
  YARD,
} from "./play-support.js";

test("campaigns in the browser", async (t) => {
  const first = await play(t, worldFiles(YARD));
  const context = first.page.context();
  await takeSword(first.page);
  await Promise.all([
    first.page.waitForEvent("close"),
    first.page.close({ runBeforeUnload: true }),
  ]);
  const { page, errors } = await anotherPage(first.page, first.url, { context });

  await t.test("closing the page and opening it again resumes the campaign", async () => {
    await holds(page, "Right hand", "Sword");
    await eventually(async () => assert.equal(await button(page, "Take sword").count(), 0));
  });

  await t.test("a new campaign starts with nothing, and the old one can be reopened", async () => {
    await button(page, "Menu").click();
    await button(page, "Campaigns").click();
    const old = await page
      .getByRole("listitem")
      .getByText(/^Campaign \w+$/)
      .textContent();
    await button(page, "Start a new campaign").click();
    await button(page, "Take sword").waitFor();
    await holds(page, "Right hand", "empty");
    await chooseInMenu(page, "Campaigns", new RegExp(`^${old} Level 1`));
    await holds(page, "Right hand", "Sword");
  });

  await t.test("a store that refuses is reported, and play goes on", async () => {
    await page.close();
    const refuse = () => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("The disk is full.", "QuotaExceededError");
      };
    };
    const full = await anotherPage(page, first.url, { prepare: (it) => it.addInitScript(refuse) });
    await takeSword(full.page);
    await full.page
      .getByRole("alert")
      .getByText(/not being saved.*disk is full/)
      .waitFor();
    await full.page.keyboard.press("KeyQ");
    await holds(full.page, "Left hand", "Sword");
    assert.deepEqual(full.errors, []);
  });

  assert.deepEqual([...first.errors, ...errors], []);
});
