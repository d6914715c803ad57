import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { COMMAND, temporaryFolder, until } from "../helpers.js";
import { snippet } from "../manual/pages.js";
import { png, tone } from "./art-files.js";
import { anotherPage, button, countPixels, inTheWorld, play, writeFiles } from "./play-support.js";

/** Colours that nothing else has, however they are lit. */
const HERO = [
  [90, 255],
  [0, 12],
  [90, 255],
];
const RAT = [
  [0, 12],
  [0, 12],
  [90, 255],
];

/** The village of `torchpass init`, with the manual's sprites and music. */
async function followTheManual(t) {
  const world = join(temporaryFolder(t), "my-world");
  execFileSync(process.execPath, [COMMAND, "init", world]);
  const sprites = snippet("docs/looks.md", "Sprites", "toml");
  const level = snippet("docs/looks.md", "Music and sounds", "toml");
  // A rat at the spawn, so that nobody has to walk to one.
  const map = readFileSync(join(world, "village.tmx"), "utf8").replace(
    /<object [^>]*"spawn" x="(\d+)" y="(\d+)"/,
    (spawn, x, y) => `<object type="monster" name="rat" x="${Number(x) + 32}" y="${y}"/>${spawn}`,
  );
  return writeFiles(world, {
    "world.toml": `name = "Mine"\n${level}${sprites}speed = 0`,
    "village.tmx": map,
    "hero.png": png(48, 96, () => [255, 0, 255]),
    "rat.png": png(16, 16, () => [0, 0, 255]),
    "town.ogg": tone(440),
  });
}

function noteMusic() {
  const { play } = HTMLMediaElement.prototype;
  HTMLMediaElement.prototype.play = function () {
    globalThis.music = this;
    return play.call(this);
  };
}

test("a friend who joins by link gets the sprites and music that the manual adds", async (t) => {
  const host = await play(t, undefined, { serverOptions: { world: await followTheManual(t) } });
  await button(host.page, "Invite").click();
  const link = await host.page.getByRole("textbox", { name: "Invitation link" }).inputValue();
  const wasm = [];
  const friend = await anotherPage(host.page, link, {
    async prepare(page) {
      await page.route("**/world.tpworld", (route) => route.fulfill({ body: "", status: 404 }));
      page.on("request", (request) => /\.wasm$/.test(request.url()) && wasm.push(request.url()));
      await page.addInitScript(noteMusic);
    },
  });
  await inTheWorld(friend.page);
  await until(async () => (await countPixels(friend.page, HERO)) > 1000, "the hero's sprite");
  await until(async () => (await countPixels(friend.page, RAT)) > 400, "the rat's sprite");
  await friend.page.keyboard.press("KeyQ");
  await friend.page.waitForFunction(() => globalThis.music?.currentTime > 0);
  assert.deepEqual(
    wasm.filter((url) => /authoring/.test(url)),
    [],
  );
  assert.deepEqual(host.errors, []);
});
