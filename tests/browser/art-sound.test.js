import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../helpers.js";
import { compile, layer, objects, point, tmx, tone } from "./art-files.js";
import { barePage } from "./art-support.js";
import { button, chooseInMenu } from "./play-support.js";

const NOTES = { town: 500, cave: 1000, punch: 2000, gem: 2500, chime: 3000 };

const room = (things, more = "") =>
  tmx(8, 3, [layer("a", 8, 3, () => 0), objects([point("spawn", 1, 1), ...things]), more]);

const WARP = `<objectgroup><object ${point("warp", 3, 1)}>
  <properties><property name="to" value="Level 2"/></properties></object></objectgroup>`;

const FILES = {
  ...Object.fromEntries(Object.entries(NOTES).map(([name, hz]) => [`${name}.wav`, tone(hz)])),
  "town.tmx": room([point("item", 1, 1, "gem"), point("item", 1, 2, "potion")], WARP),
  "cave.tmx": room([]),
  "world.toml": `
    mode = "open"
    levels = [{ map = "town.tmx", music = "town.wav" }, { map = "cave.tmx", music = "cave.wav" }]
    attacks.fists.sound = "punch.wav"
    items.gem.sound = "gem.wav"
    sounds.pick_up = "chime.wav"`,
};

test("a world's own sound", async (t) => {
  const { page, call, share, errors } = await barePage(t, { width: 800, height: 500 });
  await call("listen");
  await call("play", share(await compile(FILES)), { hud: true });
  await page.keyboard.press("Shift");
  const isSilent = (note) => until(async () => !(await call("hears", note))[0]);
  const sounds = (note, action) => Promise.all([call("hearsTogether", note), call("act", action)]);

  await t.test("a level plays its music", () => call("hearsTogether", NOTES.town));

  await t.test("an attack and an item have their own sounds, and so has an event", async () => {
    await sounds(NOTES.punch, { type: "attack", aim: [1, 0] });
    await sounds(NOTES.gem, { type: "interact" });
    assert.deepEqual(await call("hears", NOTES.chime), [false]);
    await sounds(NOTES.chime, { type: "interact" });
  });

  await t.test("across a warp, one level's music fades into the other's", async () => {
    await call("act", { type: "move", dir: [1, 0] });
    await call("hearsTogether", NOTES.town, NOTES.cave);
    await isSilent(NOTES.town);
    await call("hearsTogether", NOTES.cave);
  });

  await t.test("the menu turns the music down to nothing, and up again", async () => {
    await chooseInMenu(page, "Music: 60%", "Music: 40%", "Music: 20%");
    await isSilent(NOTES.cave);
    await button(page, "Music: 0%").click();
    await call("hearsTogether", NOTES.cave);
    await button(page, "Sound: on").click();
    await isSilent(NOTES.cave);
  });

  assert.deepEqual(errors, []);
});
