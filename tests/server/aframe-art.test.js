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

test("the A-Frame host shows a world's own floor and sprites", async (t) => {
  const things = objects([point("spawn", 4, 7), point("monster", 4, 3, "golem")]);
  const world = join(temporaryFolder(t), "lawn.tpworld");
  const files = {
    "lawn.tmx": tmx(9, 9, [tileset(1, "lawn.png"), layer("ground", 9, 9, () => 1), things]),
    "lawn.png": swatches([[0, 255, 0]]),
    "golem.png": swatches([[0, 0, 255]]),
    "world.toml": 'levels = [{ map = "lawn.tmx" }]\nmonsters.golem.sprite = "golem.png"',
  };
  await writeFile(world, await compile(files));
  const visit = await startExample(t, "--world", world);
  const { page, errors, view } = await visit("dungeon.html", "Ada");
  await until(async () => (await view())?.me);
  await until(async () => {
    const [, green, blue] = await page.evaluate(countHues);
    return green > 1000 && blue > 100;
  }, "a green floor and a blue golem");
  assert.deepEqual(errors, []);
});
