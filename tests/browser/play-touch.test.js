import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, until } from "../helpers.js";
import {
  assertInReach,
  button,
  chooseInMenu,
  countPixels,
  DANGER_RED,
  dialog,
  frames,
  holds,
  play,
  shows,
  tileOf,
  worldFiles,
} from "./play-support.js";
import { PHONE } from "./support.js";

/** The dummy is in sight, and too far to the side for a phone's screen. */
const GALLERY = `
  ##############
  #............#
  #.@s........d#
  #............#
  ##############`;

function tileWidthOnMap(page) {
  return page
    .locator(".minimap canvas")
    .evaluate((map) => (map.getContext("2d").getTransform().a * map.clientWidth) / map.width);
}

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

  await t.test("Bag opens and closes while a thumb rests on the stick", async () => {
    const thumb = { id: 0, x: 60, y: 520 };
    await touch("touchStart", thumb);
    for (const name of ["Bag", "Close"]) {
      const { x, y } = await button(page, name).boundingBox();
      const finger = { id: 1, x: x + 10, y: y + 10 };
      await touch("touchStart", thumb, finger);
      await touch("touchEnd", finger);
    }
    await dialog(page, "Hands and bag").waitFor({ state: "hidden" });
    await touch("touchEnd");
  });

  await t.test(
    "the left thumb moves, and the marker goes once the monster is on screen",
    async () => {
      await touch("touchStart", { x: 60, y: 520 });
      await touch("touchMove", { x: 120, y: 520 });
      await until(async () => (await tileOf(page)).x >= 11);
      await touch("touchEnd");
      await eventually(async () => assert.equal(await countPixels(page, DANGER_RED), 0));
    },
  );

  await t.test("the right thumb attacks", async () => {
    await touch("touchStart", { x: 320, y: 480 });
    await shows(page, "You reached level 2.");
    await touch("touchEnd");
  });

  for (const [width, height] of [
    [667, 375],
    [800, 360],
  ]) {
    await t.test(`held sideways at ${width}×${height}, everything is in reach`, async () => {
      await page.setViewportSize({ width, height });
      await assertInReach(page.locator(".hud"));
      await chooseInMenu(page, "Let a bot play for me");
      await shows(page, "A bot is playing for you");
      await assertInReach(page.locator(".hud"));
      await button(page, "Take over").tap();

      await button(page, "Bag").tap();
      await assertInReach(dialog(page, "Hands and bag"));
      await page.touchscreen.tap(4, height / 2);
      await button(page, "Menu").tap();
      await assertInReach(dialog(page, "Menu"));
      await button(page, "Controls").tap();
      await assertInReach(dialog(page, "Controls"));
      assert.equal(await dialog(page, "Controls").evaluate((it) => it.scrollTop), 0);
      await button(page, "Close").tap();

      await button(page, "Chat").tap();
      await page.keyboard.insertText("a".repeat(250));
      await shows(page, "250 / 200");
      await assertInReach(page.locator(".chat"));
      await page.getByLabel("Message").fill("");
      await page.keyboard.press("Escape");

      const small = await tileWidthOnMap(page);
      await button(page, "Map").tap();
      await frames(page, 12);
      await eventually(async () =>
        assert.ok((await button(page, "Map").boundingBox()).height > 0.75 * height),
      );
      await eventually(async () => assert.ok((await tileWidthOnMap(page)) > small - 0.01));
      await button(page, "Map").tap();
    });
  }

  assert.deepEqual(errors, []);
});
