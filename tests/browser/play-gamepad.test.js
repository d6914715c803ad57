import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, until } from "../helpers.js";
import {
  button,
  dialog,
  holds,
  play,
  plugInPad,
  shows,
  tileOf,
  worldFiles,
  YARD,
} from "./play-support.js";

const [A, B, X, SELECT, START, DOWN] = [0, 1, 2, 8, 9, 13];

test("a gamepad plays, and works the bag and the menu", async (t) => {
  const { page, errors } = await play(t, worldFiles(YARD));
  const { hold, tilt, press } = await plugInPad(page);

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
