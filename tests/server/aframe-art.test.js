import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { compile, layer, objects, point, swatches, tileset, tmx } from "../browser/art-files.js";
import { temporaryFolder, until } from "../helpers.js";
import { startExample } from "./aframe-support.js";

/** Draws a frame, and counts the pixels in which each of red, green and blue outshines the others. */
function countHues() {
  const { renderer, object3D, camera } = document.querySelector("a-scene");
  renderer.render(object3D, camera);
  const { width, height } = renderer.domElement;
  const copy = new OffscreenCanvas(width, height).getContext("2d");
  copy.drawImage(renderer.domElement, 0, 0);
  const { data } = copy.getImageData(0, 0, width, height);
  const counts = [0, 0, 0];
  for (let at = 0; at < data.length; at += 4) {
    const pixel = [...data.slice(at, at + 3)];
    const [least, middle, most] = pixel.toSorted((a, b) => a - b);
    if (most > 120 && least + middle < 40) counts[pixel.indexOf(most)]++;
  }
  return counts;
}

test("the A-Frame host shows a world's own floor, sprites, tiles, classes and conversations", async (t) => {
  const placed = objects([point("spawn", 4, 7), point("monster", 4, 3, "golem")]);
  const talk = '<properties><property name="talk" value="Stall"/></properties>';
  const stall = `<object type="prop" gid="2" x="80" y="112" width="16" height="16">${talk}</object>`;
  const things = `${placed}<objectgroup name="props">${stall}</objectgroup>`;
  const world = join(temporaryFolder(t), "lawn.tpworld");
  const files = {
    "lawn.tmx": tmx(9, 9, [tileset(1, "lawn.png"), layer("ground", 9, 9, () => 1), things]),
    "lawn.png": swatches([
      [0, 255, 0],
      [255, 0, 0],
    ]),
    "golem.png": swatches([[0, 0, 255]]),
    "world.toml": `levels = [{ map = "lawn.tmx" }]
      scripts = ["story.yarn"]
      monsters.golem.sprite = "golem.png"
      classes.scout = { title = "Scout", abilities = ["roll"] }
      abilities.roll = { title = "Roll", dash = 2, cooldown_s = 600 }
      items.potion.price = 2
      shops.stall.sells = ["potion"]`,
    "story.yarn": `title: Stall
      ---
      Keeper: Thirsty?
      -> No.
      -> Yes.
          <<give coin 5>>
          <<shop stall>>
      ===`.replace(/^ {6}/gm, ""),
  };
  await writeFile(world, await compile(files));
  const visit = await startExample(t, "--world", world);
  const { page, errors, view } = await visit("dungeon.html", "Ada");
  const panelShows = (text) => page.locator("#said", { hasText: text }).waitFor();
  await panelShows("Choose a class 1. Scout. (Roll) 0. Leave");
  await page.keyboard.press("Digit1");
  await page.locator("#hud", { hasText: "1: Roll, ready" }).waitFor();
  await until(async () => {
    const [red, green, blue] = await page.evaluate(countHues);
    return red > 100 && green > 1000 && blue > 100;
  }, "a red stall, a green floor and a blue golem");

  const [, greenBefore] = await page.evaluate(countHues);
  await page.keyboard.press("KeyE");
  await panelShows("Keeper Thirsty? 1. No. 2. Yes. 0. Leave");
  await until(async () => (await page.evaluate(countHues))[1] < greenBefore * 0.8, "the panel");
  await page.keyboard.press("Digit2");
  await panelShows("Coin: 5 1. Buy Potion for 2");
  await page.keyboard.press("Digit1");
  await panelShows("Coin: 3");
  await page.keyboard.press("Digit0");
  await until(async () => !(await view()).shop);

  const before = (await view()).me.trueY;
  await page.locator("#said:empty").waitFor({ state: "attached" });
  await page.keyboard.press("Digit1");
  await page.locator("#hud", { hasText: /1: Roll, in \d+ s/ }).waitFor();
  await until(async () => before - (await view()).me.trueY > 1.9, "a dash the way that Ada looks");
  assert.deepEqual(errors, []);
});
