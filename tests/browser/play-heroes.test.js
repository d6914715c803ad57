import assert from "node:assert/strict";
import { test } from "node:test";
import { SIGNS } from "#player/draw/art/signs.js";
import { eventually, until } from "../helpers.js";
import { heroFiles } from "./heroes-support.js";
import {
  assertInReach,
  button,
  chooseInMenu,
  dialog,
  frames,
  holds,
  play,
  plugInPad,
  shows,
  tileOf,
} from "./play-support.js";
import { PHONE } from "./support.js";

const RANGE = `
  ############
  #..........#
  #.@.....o..#
  #..........#
  ############`;

const [A, LB, RB, LT, RIGHT_STICK, RIGHT] = [0, 4, 5, 6, 11, 15];

const card = (page, title) =>
  page.getByRole("dialog").getByRole("button", { name: new RegExp(`^${title}`) });
const isCooling = (page, title) =>
  page.getByRole("button", { name: new RegExp(`^${title}: in \\d+ s$`) }).waitFor();

/** A sign's outline: which of its pixels are drawn. */
const shapeOf = (sign) => sign.trim().replace(/\s+/g, "/").replace(/[a-z]/gi, "#");

/** Runs in a page. Keeps the size and the count of pixels of each small picture put on the screen. */
function watchSigns() {
  const { prototype } = CanvasRenderingContext2D;
  const { drawImage } = prototype;
  window.pictures = new Set();
  prototype.drawImage = function (source, ...place) {
    if (this.canvas.ariaLabel === "The dungeon" && source.width === 11) window.pictures.add(source);
    drawImage.call(this, source, ...place);
  };
}

/** The kinds whose signs the picture has shown since `watchSigns`. */
async function signsShown(page) {
  const shapes = await page.evaluate(() =>
    [...window.pictures].map((sign) => {
      const { data, width, height } = sign.getContext("2d").getImageData(1, 1, 9, sign.height - 2);
      // The rest is clear, or the dark line round a sprite.
      const isDrawn = (at) => data[4 * at] + data[4 * at + 1] + data[4 * at + 2] > 100;
      const row = (_, y) =>
        Array.from({ length: width }, (_, x) => (isDrawn(y * width + x) ? "#" : ".")).join("");
      return Array.from({ length: height }, row).join("/");
    }),
  );
  return Object.keys(SIGNS).filter((kind) => shapes.includes(shapeOf(SIGNS[kind])));
}

const showsSigns = (page, ...kinds) =>
  eventually(async () => {
    const shown = await signsShown(page);
    assert.deepEqual(
      kinds.filter((kind) => !shown.includes(kind)),
      [],
    );
  });

test("no two signs have one outline", () => {
  assert.equal(new Set(Object.values(SIGNS).map(shapeOf)).size, Object.keys(SIGNS).length);
});

test("classes by keyboard, with reduced motion", async (t) => {
  const { page, errors } = await play(t, heroFiles(RANGE), { reducedMotion: "reduce" });
  const press = (key) => page.keyboard.press(key);
  await page.evaluate(watchSigns);

  await t.test("a newcomer is shown each class, and can put the choice off", async () => {
    assert.match(
      await card(page, "Guard").textContent(),
      /Holds the line\.140 hp.*Sword.*Jeer.*Mend Lv\s2/,
    );
    await press("Escape");
    await button(page, "Choose a class").click();
    await press("Digit1");
    await holds(page, "Right hand", "Sword");
    await shows(page, "Guard 1");
  });

  await t.test("the bar has each ability, its cooldown and the level that it needs", async () => {
    await button(page, "Mend: at level 2").waitFor();
    await button(page, "Jeer: ready").waitFor();
    for (const [index, title] of ["Jeer", "Ward", "Bash"].entries()) {
      await press(`Digit${index + 1}`);
      await isCooling(page, title);
    }
    await page.getByRole("group", { name: "Effects on you" }).getByText("Shield 40").waitFor();
    await showsSigns(page, "taunt", "shield", "attack", "stun");
  });

  await t.test("with Shift a digit still reaches the bag", async () => {
    await holds(page, "Bag 1", "Shield");
    await press("Shift+Digit1");
    await holds(page, "Left hand", "Shield");
  });

  await t.test("a class cannot be changed with a monster in sight", async () => {
    await press("KeyC");
    await dialog(page, "Change class").getByText("only in a safe place").waitFor();
    assert.ok(await card(page, "Scout").isDisabled());
    await press("KeyC");
  });

  assert.deepEqual(errors, []);
});

test("a gamepad chooses a class and uses four abilities", async (t) => {
  const { page, errors } = await play(t, heroFiles(RANGE));
  await page.evaluate(watchSigns);
  const { press } = await plugInPad(page);
  await dialog(page, "Choose a class").waitFor();
  await frames(page, 2);
  await press(RIGHT, A);
  await button(page, "Roll: ready").waitFor();
  await press(LT, RB, RIGHT_STICK, LB);
  for (const title of ["Roll", "Snare", "Scorch", "Shove"]) await isCooling(page, title);
  await until(async () => (await tileOf(page)).x === 5);
  await showsSigns(page, "dash", "slow", "burn");
  assert.deepEqual(errors, []);
});

test("classes on a phone", async (t) => {
  const phone = { viewport: PHONE, hasTouch: true, isMobile: true };
  const { page, errors } = await play(t, heroFiles(RANGE.replace("o", ".")), phone);
  const sizes = [
    PHONE,
    { width: 360, height: 640 },
    { width: 667, height: 375 },
    { width: 800, height: 360 },
  ];
  await page.evaluate(watchSigns);

  await t.test("every class and every ability is in reach, upright and sideways", async () => {
    await dialog(page, "Choose a class").waitFor();
    for (const size of sizes) {
      await page.setViewportSize(size);
      await assertInReach(dialog(page, "Choose a class"));
    }
    await card(page, "Scout").tap();
    for (const size of sizes) {
      await page.setViewportSize(size);
      const { x, y, width, height } = await button(page, "Shove: ready").boundingBox();
      assert.ok(Math.min(width, height) >= 44 && x > size.width - 70 && y > size.height * 0.7);
      await assertInReach(page.locator(".hud"));
    }
  });

  await t.test("the menu changes class in a safe place, and a tap uses an ability", async () => {
    await chooseInMenu(page, "Change class", /^Healer/);
    await button(page, "Mend: ready").tap();
    await isCooling(page, "Mend");
    await showsSigns(page, "heal");
    await page.locator(".party-panel").tap();
    await dialog(page, "Party")
      .getByRole("row", { name: /\(you\) Healer/ })
      .waitFor();
  });

  assert.deepEqual(errors, []);
});
