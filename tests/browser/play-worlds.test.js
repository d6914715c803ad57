import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { compileWorld } from "torchpass/authoring";
import { eventually, until } from "../helpers.js";
import {
  button,
  countPixels,
  dialog,
  drop,
  folderOf,
  holds,
  play,
  shows,
  takeSword,
  tiledMap,
  worldFiles,
  writeFiles,
  YARD,
} from "./play-support.js";

const GREEN = [
  [0, 30],
  [90, 255],
  [0, 30],
];

const LAWN = {
  name: "The lawn",
  floorGid: 2,
  tilesets: [
    {
      firstgid: 1,
      name: "lawn",
      image: "lawn.png",
      imagewidth: 32,
      imageheight: 16,
      tilewidth: 16,
      tileheight: 16,
      tilecount: 2,
      columns: 2,
    },
  ],
};

/** Two tiles: a grey one, and one of a green that the built-in art never uses. */
async function lawnImage(page) {
  const url = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 32, height: 16 });
    const image = canvas.getContext("2d");
    Object.assign(image, { fillStyle: "#888" }).fillRect(0, 0, 16, 16);
    Object.assign(image, { fillStyle: "#0f0" }).fillRect(16, 0, 16, 16);
    return canvas.toDataURL();
  });
  return Buffer.from(url.split(",")[1], "base64");
}

const WARNED = "The world loaded, with warnings";
const isIn = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

test("a creator's world", async (t) => {
  const { page, errors, world } = await play(t, worldFiles(YARD));

  await t.test("saving a file reloads the world, and the character keeps its items", async () => {
    await takeSword(page);
    await writeFiles(world, worldFiles(YARD, { name: "The new yard" }));
    await isIn(page, "The new yard");
    await holds(page, "Right hand", "Sword");
  });

  await t.test("saving a faulty file shows the fault until it is mended", async () => {
    await writeFiles(world, worldFiles(YARD, { more: "wavs = []" }));
    await dialog(page, "That world has problems")
      .getByText(/world\.toml:\d+.*wavs/)
      .waitFor();
    await writeFiles(world, worldFiles(YARD));
    await dialog(page, "That world has problems").waitFor({ state: "hidden" });
    await isIn(page, "The yard");
  });

  await t.test("a level with no exit sets no goal", async () => {
    await eventually(async () =>
      assert.equal(await page.locator(".objective .goal").textContent(), ""),
    );
    await writeFiles(world, worldFiles(YARD.replace("d", ">")));
    await shows(page, "Find the way out");
  });

  await t.test(
    "the warnings of a saved file stay beside the game until they are closed",
    async () => {
      const more = '[monsters.rat]\nlook = "skelton"';
      await writeFiles(world, worldFiles(YARD, { name: "The warned yard", more }));
      await isIn(page, "The warned yard");
      await dialog(page, WARNED)
        .getByText(/unknown look "skelton"/)
        .waitFor();
      await button(page, "Close").click();
      await dialog(page, WARNED).waitFor({ state: "hidden" });
    },
  );

  await t.test("a dropped folder is drawn with its own tileset", async () => {
    assert.equal(await countPixels(page, GREEN), 0);
    const files = { ...worldFiles(YARD, LAWN), "lawn.png": await lawnImage(page) };
    await drop(page, await folderOf(files));
    await isIn(page, "The lawn");
    await until(async () => (await countPixels(page, GREEN)) > 5000);
  });

  await t.test("a dropped world's warnings stay until they are closed", async () => {
    const more = '[monsters.rat]\nlook = "skelton"';
    await drop(page, await folderOf(worldFiles(YARD, { name: "The odd yard", more })));
    await isIn(page, "The odd yard");
    await dialog(page, WARNED)
      .getByText(/unknown look "skelton"/)
      .waitFor();
    await button(page, "Close").click();
    await drop(page, await folderOf(worldFiles(YARD, { name: "The lawn" })));
    await isIn(page, "The lawn");
  });

  await t.test("a drop that is no world says why, and the game goes on", async () => {
    const faults = {
      "lost.tmj": [
        tiledMap(YARD, { tilesets: [{ firstgid: 1, source: "gone.tsx" }] }),
        /gone\.tsx/,
      ],
      "notes.txt": ["hello", /no Tiled map/],
      "torn.tpworld": ["not a world", /world:/],
    };
    for (const [name, [content, cause]] of Object.entries(faults)) {
      await drop(page, join(await folderOf({ [name]: content }), name));
      await dialog(page, "That world has problems").getByText(cause).waitFor();
      await button(page, "Close").click();
      await isIn(page, "The lawn");
    }
  });

  await t.test("a dropped compiled world is played", async () => {
    const files = Object.entries(worldFiles(YARD, { name: "The packed yard" }));
    const { bytes } = await compileWorld(new Map(files.map(([n, text]) => [n, Buffer.from(text)])));
    const path = join(await folderOf({}), "packed.tpworld");
    await writeFile(path, bytes);
    await drop(page, path);
    await isIn(page, "The packed yard");
  });

  await t.test("a bare map can be picked without dragging", async () => {
    const folder = await folderOf({ "cell.tmj": tiledMap("##### #@p.# #####") });
    await page.keyboard.press("Escape");
    await page.keyboard.press("Escape");
    await button(page, "World: Tiny").click();
    const picking = page.waitForEvent("filechooser");
    await button(page, "Choose files").click();
    await (await picking).setFiles(join(folder, "cell.tmj"));
    await shows(page, "Take potion");
  });

  assert.deepEqual(errors, []);
});
