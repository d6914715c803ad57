import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../helpers.js";
import {
  button,
  dialog,
  frames,
  hasTheKeys,
  holds,
  play,
  shows,
  tileOf,
  WINDOW,
  worldFiles,
} from "./play-support.js";

const HALL = `
  #########
  #......d#
  #.@s....#
  #.......#
  #.......#
  #.......#
  #.......#
  #......g#
  #########`;

const focusedText = (page) => page.locator("dialog :focus").textContent();

async function tabTo(page, text) {
  await until(async () => (await focusedText(page)) === text || page.keyboard.press("Tab"));
}

async function walk(page, key, arrived) {
  await page.keyboard.down(key);
  await until(async () => arrived(await tileOf(page)));
  await page.keyboard.up(key);
}

test("keyboard and mouse", async (t) => {
  const { page, errors } = await play(t, worldFiles(HALL));

  await t.test("E takes an item, and Q swaps hands", async () => {
    await button(page, "Take sword").waitFor();
    await page.keyboard.press("KeyE");
    await holds(page, "Right hand", "Sword");
    await page.keyboard.press("KeyQ");
    await holds(page, "Left hand", "Sword");
  });

  await t.test("the bag and an item's menu work by keyboard alone", async () => {
    await page.keyboard.press("KeyI");
    await dialog(page, "Hands and bag").waitFor();
    await page.keyboard.press("Enter");
    await dialog(page, "Sword").waitFor();
    await tabTo(page, "Put in bag");
    await page.keyboard.press("Enter");
    await holds(page, "Bag 1", "Sword");
    await page.keyboard.press("Escape");
    await frames(page, 2);
    await page.keyboard.press("Digit1");
    await holds(page, "Right hand", "Sword");
  });

  await t.test("the menu works by keyboard alone, and gives the focus back", async () => {
    await page.keyboard.press("Escape");
    await tabTo(page, "Controls");
    await page.keyboard.press("Enter");
    await dialog(page, "Controls").waitFor();
    await page.keyboard.press("Escape");
    await hasTheKeys(page);
  });

  await t.test("typing in the chat does not steer the character", async () => {
    await page.keyboard.press("Enter");
    await page.keyboard.type("good dog", { delay: 40 });
    await page.keyboard.press("Enter");
    await page.getByRole("log", { name: "Chat" }).getByText("good dog").waitFor();
    assert.deepEqual(await tileOf(page), { x: 2, y: 2 });
    assert.ok(await button(page, "Right hand: Sword").isVisible());
  });

  await t.test("keys move, and the mouse aims an attack", async () => {
    await walk(page, "KeyD", ({ x }) => x === 7);
    await page.mouse.move(WINDOW.width / 2, WINDOW.height / 4);
    await page.mouse.down();
    await shows(page, "You reached level 2.");
    await page.mouse.up();
  });

  await t.test("E possesses a golem, and X releases it", async () => {
    await walk(page, "ArrowDown", ({ y }) => y >= 6);
    await button(page, "Possess golem").waitFor();
    await page.keyboard.press("KeyE");
    await button(page, "Release golem").waitFor();
    await page.keyboard.press("KeyX");
    await button(page, "Release golem").waitFor({ state: "hidden" });
  });

  await t.test("a refusal shows its reason", async () => {
    await page.keyboard.press("KeyG");
    await holds(page, "Right hand", "empty");
    await page.keyboard.press("KeyG");
    await shows(page, "You have nothing there.");
  });

  assert.deepEqual(errors, []);
});
