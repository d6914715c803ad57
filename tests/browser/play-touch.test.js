import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../helpers.js";
import { button, countPixels, holds, play, shows, tileOf, worldFiles } from "./play-support.js";
import { PHONE } from "./support.js";

/** The dummy is in sight, and too far to the side for a phone's screen. */
const GALLERY = `
  ##############
  #............#
  #.@s........d#
  #............#
  ##############`;

const DANGER_RED = [
  [255, 255],
  [90, 90],
  [72, 72],
];

test("on a phone", async (t) => {
  const phone = { viewport: PHONE, hasTouch: true, isMobile: true };
  const { page, errors } = await play(t, worldFiles(GALLERY), phone);
  const device = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    device.send("Input.dispatchTouchEvent", { type, touchPoints });

  await t.test("every control fits on the screen", async () => {
    for (const control of await page.locator("button:visible, nav a").all()) {
      const { x, y, width, height } = await control.boundingBox();
      const fits = x >= 0 && y >= 0 && x + width <= PHONE.width && y + height <= PHONE.height;
      assert.ok(fits, await control.textContent());
    }
  });

  await t.test("a monster beyond the edge is marked", async () => {
    await until(async () => (await countPixels(page, DANGER_RED)) > 50);
  });

  await t.test("a button works while a thumb rests on the stick", async () => {
    const { x, y } = await button(page, "Take sword").boundingBox();
    const thumb = { id: 0, x: 60, y: 520 };
    await touch("touchStart", thumb);
    await touch("touchStart", thumb, { id: 1, x: x + 10, y: y + 10 });
    await touch("touchEnd");
    await holds(page, "Right hand", "Sword");
  });

  await t.test(
    "the left thumb moves, and the marker goes once the monster is on screen",
    async () => {
      await touch("touchStart", { x: 60, y: 520 });
      await touch("touchMove", { x: 120, y: 520 });
      await until(async () => (await tileOf(page)).x >= 11);
      await touch("touchEnd");
      assert.equal(await countPixels(page, DANGER_RED), 0);
    },
  );

  await t.test("the right thumb attacks", async () => {
    await touch("touchStart", { x: 320, y: 480 });
    await shows(page, "You reached level 2.");
    await touch("touchEnd");
  });

  assert.deepEqual(errors, []);
});
