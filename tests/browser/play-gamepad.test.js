import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, until } from "../helpers.js";
import {
  button,
  dialog,
  frames,
  holds,
  play,
  shows,
  tileOf,
  worldFiles,
  YARD,
} from "./play-support.js";

const [A, B, X, SELECT, START, DOWN] = [0, 1, 2, 8, 9, 13];

/** A headless browser has no gamepads, so this one stands where the browser's would. */
function plugInPad() {
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
  window.pad = { mapping: "standard", axes: [0, 0, 0, 0], buttons };
  navigator.getGamepads = () => [null, window.pad];
  dispatchEvent(new Event("gamepadconnected"));
}

test("a gamepad plays, and works the bag and the menu", async (t) => {
  const { page, errors } = await play(t, worldFiles(YARD));
  await page.evaluate(plugInPad);
  const hold = (index, on) =>
    page.evaluate(([at, pressed]) => (window.pad.buttons[at] = { pressed }), [index, on]);
  const tilt = (axes) => page.evaluate((values) => (window.pad.axes = values), axes);
  async function press(...indices) {
    for (const index of indices) {
      await hold(index, true);
      await frames(page, 3);
      await hold(index, false);
      await frames(page, 3);
    }
  }

  await button(page, "Take sword").waitFor();
  await press(A);
  await holds(page, "Right hand", "Sword");

  await tilt([1, 0, 0, 0]);
  await until(async () => (await tileOf(page)).x >= 6);
  await tilt([0, 0, 0, 0]);
  await hold(X, true);
  await shows(page, "You reached level 2.");
  await hold(X, false);

  await press(SELECT, A, DOWN, A);
  await holds(page, "Left hand", "Sword");
  await press(B);
  await dialog(page, "Hands and bag").waitFor({ state: "hidden" });

  await press(START, DOWN, DOWN, DOWN, A);
  await dialog(page, "Party").waitFor();
  await press(B);
  await eventually(async () => assert.equal(await page.getByRole("dialog").count(), 0));
  assert.deepEqual(errors, []);
});
