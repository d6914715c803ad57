import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, until } from "../helpers.js";
import { play, worldFiles } from "./play-support.js";

const TORCHLIT = `
  #######
  #.*...#
  #.@..p#
  #######`;

/** How many different pictures are drawn in a second, which is longer than any idle animation. */
function picturesInASecond(page) {
  return page.getByRole("img", { name: "The dungeon" }).evaluate(async (canvas) => {
    const pictures = new Set();
    for (let sample = 0; sample < 5; sample++) {
      await new Promise((done) => setTimeout(() => requestAnimationFrame(done), 200));
      pictures.add(canvas.toDataURL());
    }
    return pictures.size;
  });
}

test("with reduced motion a quiet room stands still, and otherwise it flickers", async (t) => {
  const { page, errors } = await play(t, worldFiles(TORCHLIT), { reducedMotion: "reduce" });
  await until(async () => (await picturesInASecond(page)) === 1);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await eventually(async () => assert.ok((await picturesInASecond(page)) > 2));
  assert.deepEqual(errors, []);
});
