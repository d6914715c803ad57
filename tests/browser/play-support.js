// Tiny worlds drawn as text, and ways to read the play page as a player does.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { until } from "../helpers.js";
import { collectErrors, newContext, openPage } from "./support.js";

/** The smallest window with the desktop layout, since headless drawing costs by the pixel. */
export const WINDOW = { width: 960, height: 600 };

const OBJECTS = {
  "@": ["spawn", ""],
  ">": ["exit", ""],
  "*": ["light", ""],
  s: ["item", "sword"],
  w: ["item", "wand"],
  p: ["item", "potion"],
  d: ["monster", "dummy"],
  r: ["monster", "rat"],
  g: ["monster", "golem"],
};

/** A Tiled map of `picture`, in which "#" is a wall and the letters are those of OBJECTS or `legend`. */
export function tiledMap(picture, { tilesets, floorGid, legend } = {}) {
  const rows = picture.trim().split(/\s+/);
  const size = { width: rows[0].length, height: rows.length };
  const cells = [...rows.join("")];
  const objects = cells.flatMap((cell, index) => {
    const [type, name, own = {}] = legend?.[cell] ?? OBJECTS[cell] ?? [];
    if (!type) return [];
    const properties = Object.entries(own).map(([name, value]) => ({ name, value }));
    const [x, y] = [index % size.width, Math.floor(index / size.width)].map((at) => at * 16 + 8);
    return { id: index, type, name, x, y, point: true, properties };
  });
  const tiles = (name, gidOf) => ({ type: "tilelayer", name, ...size, data: cells.map(gidOf) });
  return JSON.stringify({
    type: "map",
    orientation: "orthogonal",
    ...size,
    tilewidth: 16,
    tileheight: 16,
    tilesets: tilesets ?? [
      { firstgid: 1, name: "plain", tilewidth: 16, tileheight: 16, tilecount: 1 },
    ],
    layers: [
      tiles("floor", () => floorGid ?? 0),
      tiles("collision", (cell) => Number(cell === "#")),
      { type: "objectgroup", name: "things", objects },
    ],
  });
}

/** A world of one level. Its dummy neither moves nor fights, and is worth a level. */
export function worldFiles(picture, { name = "The yard", more = "", ...mapOptions } = {}) {
  const toml = `name = "Tiny"
    [monsters.dummy]
    like = "rat"
    speed = 0
    attacks = []
    xp = 100
    [[levels]]
    name = "${name}"
    map = "yard.tmj"
    ${more}`;
  return { "world.toml": toml, "yard.tmj": tiledMap(picture, mapOptions) };
}

export async function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) await writeFile(join(folder, name), content);
  return folder;
}

export async function folderOf(files) {
  const folder = await mkdtemp(join(tmpdir(), "torchpass-play-"));
  // Only at exit: a server may still be watching the folder, or saving to it.
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return writeFiles(folder, files);
}

/** Serves `files` as the world, and opens the page once the player stands in it. */
export async function play(t, files, { serverOptions, ...options } = {}) {
  const world = files && (await folderOf(files));
  const opened = await openPage({
    viewport: WINDOW,
    serverOptions: { world, log() {}, ...serverOptions },
    ...options,
  });
  t.after(opened.close);
  await inTheWorld(opened.page);
  return { ...opened, world };
}

/** Another page of the same browser: a stranger's, unless `context` says whose. */
export async function anotherPage(page, address, { context, prepare } = {}) {
  context ??= await newContext(page.context().browser(), { viewport: WINDOW });
  const other = await context.newPage();
  const errors = collectErrors(other);
  await prepare?.(other);
  await other.goto(address);
  return { page: other, errors };
}

export const inTheWorld = (page) => page.getByRole("meter", { name: "Your health" }).waitFor();
/** After a dialog closes, the game may take the focus only on its next frame. */
export const hasTheKeys = (page) => page.locator(".game:focus").waitFor();
export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const dialog = (page, name) => page.getByRole("dialog", { name, exact: true });
export const shows = (page, text) => page.getByText(text).first().waitFor();
export const holds = (page, place, item) => button(page, `${place}: ${item}`).first().waitFor();
export const partyNames = (page) => page.locator(".member bdi").allTextContents();

/** The player's tile, as the map shows it. */
export async function tileOf(page) {
  const [x, y] = (await page.locator(".minimap .place").textContent()).split(", ").map(Number);
  return { x, y };
}

export async function chooseInMenu(page, ...names) {
  await button(page, "Menu").click();
  for (const name of names) await page.getByRole("dialog").getByRole("button", { name }).click();
}

export async function backToTheGame(page) {
  await button(page, "Back to the game").click();
  await hasTheKeys(page);
}

export async function takeSword(page) {
  await button(page, "Take sword").click();
  await holds(page, "Right hand", "Sword");
}

/** Drags a file or folder from the disk onto the page, as the desktop does. */
export async function drop(page, path) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
  }
}

export function frames(page, count) {
  return page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);
}

/** How many of the picture's pixels have each channel within its range. */
export function countPixels(page, ranges) {
  return page.getByRole("img", { name: "The dungeon" }).evaluate((canvas, wanted) => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) {
      if (wanted.every(([min, max], i) => data[at + i] >= min && data[at + i] <= max)) count++;
    }
    return count;
  }, ranges);
}

/** A sword within reach, and a dummy that is out of it. */
export const YARD = `
  #########
  #.......#
  #.@s...d#
  #.......#
  #########`;

/** The words that the next few frames write on the picture, such as name tags. */
export function captions(page) {
  return page.evaluate(async () => {
    const { prototype } = CanvasRenderingContext2D;
    const { fillText } = prototype;
    const written = new Set();
    prototype.fillText = function (text, ...place) {
      written.add(text);
      fillText.call(this, text, ...place);
    };
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    prototype.fillText = fillText;
    return [...written];
  });
}

/** Holds `keys` until the player's tile satisfies `hasArrived`. */
export async function walk(page, keys, hasArrived) {
  for (const key of keys) await page.keyboard.down(key);
  await until(async () => hasArrived(await tileOf(page)));
  for (const key of keys) await page.keyboard.up(key);
}

export const DANGER_RED = [
  [255, 255],
  [90, 90],
  [72, 72],
];

/** Each button that shows is on the screen, with nothing over its middle or its edges. */
export async function assertInReach(scope) {
  const hidden = await scope.locator("button:visible").evaluateAll((buttons) =>
    buttons.flatMap((it) => {
      const { x, y, width, height } = it.getBoundingClientRect();
      const isOnTop = (share) =>
        it.contains(it.getRootNode().elementFromPoint(x + width * share, y + height * share));
      return [0.1, 0.5, 0.9].every(isOnTop) ? [] : it.textContent;
    }),
  );
  assert.ok((await scope.locator("button:visible").count()) > 0);
  assert.deepEqual(hidden, []);
}

/** A headless browser has no gamepads, so this one stands where the browser's would. */
export async function plugInPad(page) {
  await page.evaluate(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
    window.pad = { mapping: "standard", axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [null, window.pad];
    dispatchEvent(new Event("gamepadconnected"));
  });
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
  return { hold, tilt, press };
}
