import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, until } from "../helpers.js";
import {
  button,
  chooseInMenu,
  folderOf,
  frames,
  holds,
  inTheWorld,
  partyNames,
  play,
  shows,
  takeSword,
  tiledMap,
  tileOf,
  walk,
  worldFiles,
  YARD,
} from "./play-support.js";

/** From the lower passage, nothing of the upper one can be seen. */
const BEND = `
  ##########
  #........#
  #...@....#
  #.########
  #.########
  #.########
  #........#
  ##########`;

/** How many pixels of the map show an explored tile. */
function exploredPixels(page) {
  return page.locator(".minimap canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((value, index) => index % 4 === 3 && value > 0).length;
  });
}

async function pickMap(page, name, picture) {
  const folder = await folderOf({ [name]: tiledMap(picture) });
  await page.getByRole("button", { name: /^World/ }).click();
  const picking = page.waitForEvent("filechooser");
  await button(page, "Choose files").click();
  await (await picking).setFiles(join(folder, name));
}

test("a player who has taken over keeps control through a reload", async (t) => {
  const { page, errors } = await play(t, undefined, { path: "/?world=emberdeep" });
  await button(page, "Take over").click();
  await page.reload();
  await until(async () => (await partyNames(page)).length === 4);
  await frames(page, 3);
  assert.equal(await page.getByText("A bot is playing for you").isVisible(), false);
  assert.deepEqual(errors, []);
});

test("in a small world", async (t) => {
  const { page, errors } = await play(t, worldFiles(BEND));

  await t.test("the explored map outlasts a reload, and a new match starts a new one", async () => {
    await frames(page, 3);
    const atFirst = await exploredPixels(page);
    await walk(page, ["KeyA", "KeyS"], ({ y }) => y === 6);
    await walk(page, ["KeyD", "KeyS"], ({ x }) => x >= 6);
    await frames(page, 3);
    const explored = await exploredPixels(page);
    assert.ok(explored > atFirst);
    await page.reload();
    await inTheWorld(page);
    await eventually(async () => assert.equal((await tileOf(page)).y, 6));
    await until(async () => (await exploredPixels(page)) >= explored * 0.98);

    await chooseInMenu(page, "Start the match again", "Start again");
    await until(async () => (await tileOf(page)).y === 2);
    await until(async () => (await exploredPixels(page)) < explored * 0.9);
  });

  await t.test("the browser is asked to keep its storage once there is a reward", async () => {
    await page.evaluate(() => {
      navigator.storage.persist = async () => (window.wasAsked = true);
    });
    await pickMap(page, "yard.tmj", YARD.replace("d", "."));
    await takeSword(page);
    await page.waitForFunction(() => window.wasAsked);
  });

  await t.test("each bare map has a character of its own", async () => {
    await pickMap(page, "cell.tmj", "##### #@p.# #####");
    await shows(page, "Take potion");
    await holds(page, "Right hand", "empty");
    await pickMap(page, "yard.tmj", YARD.replace("d", "."));
    await holds(page, "Right hand", "Sword");
  });

  assert.deepEqual(errors, []);
});
