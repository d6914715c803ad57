import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, until } from "../helpers.js";
import {
  button,
  countPixels,
  dialog,
  folderOf,
  frames,
  holds,
  inTheWorld,
  shows,
  worldFiles,
  YARD,
} from "./play-support.js";
import { hostFiles, torchpassIn } from "./static-host.js";
import { openPage } from "./support.js";

/** Its rules would wreck a player that they reached. */
const HOST_PAGE = `<!doctype html>
  <link rel="icon" href="data:,">
  <style>
    body { margin: 0; display: flex; flex-wrap: wrap; letter-spacing: 9px; text-transform: uppercase }
    section, torchpass-game { width: 480px; height: 360px }
    div { padding: 50px } canvas, .hud { display: none } .game { opacity: 0 }
  </style>
  <section id="left"></section><section id="right"></section>
  <input aria-label="Search"><button class="primary">Theirs</button>
  <script type="module">
    import { mount } from "./player/torchpass-player.js";
    Object.assign(window, { mount, world: "yard.tpworld" });
  </script>`;

/** Counts the frames that are asked for, and keeps each audio context. */
function watchLeftovers() {
  const leftovers = (window.leftovers = { frames: 0, audio: [] });
  const { requestAnimationFrame, AudioContext } = window;
  window.requestAnimationFrame = (call) => (leftovers.frames++, requestAnimationFrame(call));
  window.AudioContext = class extends AudioContext {
    noted = leftovers.audio.push(this);
  };
}

test("the player in somebody's page", async (t) => {
  const folder = await folderOf({ ...worldFiles(YARD), "index.html": HOST_PAGE });
  await torchpassIn(folder, "build", ".", "-o", "yard.tpworld");
  cpSync(new URL("../../dist/player", import.meta.url), join(folder, "player"), {
    recursive: true,
  });
  const { url } = await hostFiles(t, folder);
  const { page, errors, close } = await openPage({ url, viewport: { width: 980, height: 800 } });
  t.after(close);
  const [left, right] = [page.locator("#left"), page.locator("#right")];
  const search = page.getByRole("textbox", { name: "Search" });
  const theirLook = () =>
    button(page, "Theirs").evaluate((it) => {
      const { font, background } = getComputedStyle(it);
      return [font, background, getComputedStyle(document.body).background];
    });
  const devtools = await page.context().newCDPSession(page);
  async function pageListeners() {
    const types = [];
    for (const expression of ["window", "document"]) {
      const { result } = await devtools.send("Runtime.evaluate", { expression });
      const found = await devtools.send("DOMDebugger.getEventListeners", result);
      types.push(...found.listeners.map(({ type }) => type));
    }
    return types.sort();
  }

  await search.click();
  const [lookBefore, listenersBefore] = [await theirLook(), await pageListeners()];
  await page.evaluate(watchLeftovers);
  await page.evaluate(async () => {
    const { mount, world } = window;
    const places = [...document.querySelectorAll("section")];
    window.players = await Promise.all(places.map((place) => mount(place, { world })));
  });
  await Promise.all([inTheWorld(left), inTheWorld(right)]);

  await t.test("it fills its element, and styles cross neither way", async () => {
    assert.deepEqual(await theirLook(), lookBefore);
    const picture = await right.getByRole("img", { name: "The dungeon" }).boundingBox();
    assert.deepEqual(picture, { x: 480, y: 0, width: 480, height: 360 });
    assert.equal(await left.getByRole("heading").innerText(), "The yard");
  });

  await t.test("keys go only to the player in focus, and to neither at first", async () => {
    await button(left, "Take sword").waitFor();
    await page.keyboard.type("e");
    assert.equal(await search.inputValue(), "e");
    await page.mouse.click(720, 150);
    await page.keyboard.press("KeyE");
    await holds(right, "Right hand", "Sword");
    await page.keyboard.press("KeyQ");
    await holds(right, "Left hand", "Sword");
    assert.ok(await button(left, "Take sword").isVisible());
  });

  await t.test("a menu stays inside its player, and blocks nothing else", async () => {
    await page.keyboard.press("Escape");
    const { x, y, width, height } = await dialog(right, "Menu").boundingBox();
    assert.ok(x >= 480 && x + width <= 960 && y >= 0 && y + height <= 360);
    assert.equal(await button(right, "Invite a friend").count(), 0);
    await shows(right, "The game waits while this is open.");
    const paused = () => window.players.map(({ session }) => Boolean(session.view().paused));
    assert.deepEqual(await page.evaluate(paused), [false, true]);
    await page.mouse.click(240, 150);
    await page.keyboard.press("KeyE");
    await holds(left, "Right hand", "Sword");
    await search.click();
    await frames(page, 3);
    await page.keyboard.type("x");
    assert.equal(await search.inputValue(), "ex");
  });

  await t.test("destroy leaves nothing behind, and may be called twice", async () => {
    await page.evaluate(() => window.players[1].destroy());
    await page.evaluate(() => window.players[1].destroy());
    assert.equal(await page.evaluate(() => document.fonts.size), 1);
    const after = await page.evaluate(async () => {
      const { players, leftovers } = window;
      await players[0].destroy();
      leftovers.frames = 0;
      await new Promise((resolve) => setTimeout(resolve, 200));
      return {
        frames: leftovers.frames,
        closed: players.map(({ session }) => session.closed),
        elements: document.querySelectorAll("section *").length,
        fonts: document.fonts.size,
        audio: [...new Set(leftovers.audio.map(({ state }) => state))],
      };
    });
    const nothing = { frames: 0, closed: [true, true], elements: 0, fonts: 0, audio: ["closed"] };
    assert.deepEqual(after, nothing);
    assert.deepEqual(await pageListeners(), listenersBefore);
  });

  await t.test("with no HUD there is only the picture, and the keys still play", async () => {
    await page.evaluate(async () => {
      const options = { world: window.world, hud: false, module: "player/torchpass.wasm" };
      window.bare = await window.mount(document.querySelector("#left"), options);
      window.bare.focus();
    });
    const me = () => page.evaluate(() => window.bare.session.view().me);
    await until(async () => (await me())?.prompt);
    await page.keyboard.press("Escape");
    await page.keyboard.press("KeyE");
    await until(async () => (await me()).items.length === 1);
    assert.equal(await left.getByRole("button").count(), 0);
    await eventually(async () => assert.ok((await countPixels(page, [[60, 255]])) > 1000));
    await page.evaluate(() => window.bare.destroy());
  });

  await t.test("the element saves when it is removed, and plays on when it is moved", async () => {
    await page.evaluate(() => {
      const html = `<torchpass-game world="yard.tpworld" saves="mine" player-name="Tester">`;
      document.querySelector("#left").innerHTML = html;
      window.game = document.querySelector("torchpass-game");
    });
    await shows(left, "Tester");
    await button(left, "Take sword").click();
    await holds(left, "Right hand", "Sword");
    const playsOn = await page.evaluate(async () => {
      const { session } = window.game.player;
      document.querySelector("#right").append(window.game);
      await new Promise(requestAnimationFrame);
      const movedWhole = !session.closed;
      window.game.remove();
      await new Promise((resolve) => session.on("closed", resolve));
      document.querySelector("#left").append(window.game);
      await new Promise((resolve) => window.game.addEventListener("ready", resolve));
      return movedWhole;
    });
    assert.ok(playsOn);
    await holds(left, "Right hand", "Sword");
    assert.deepEqual(errors, []);
  });

  await t.test("a failure names its cause", async () => {
    await page.evaluate(() => window.game.setAttribute("world", "missing.tpworld"));
    await shows(left, /could not start.*missing\.tpworld: the server answered 404/);
    const messages = await page.evaluate(() => {
      const { mount } = window;
      const place = document.querySelector("#right");
      const tries = [mount(null), mount(place, { world: 5 }), mount(place, { world: "./" })];
      return Promise.all(tries.map((it) => it.catch((error) => error.message)));
    });
    assert.match(messages[0], /must be an element, not null/);
    assert.match(messages[1], /world.*must be a Uint8Array, not 5/);
    assert.match(messages[2], /^world: /);
    assert.equal(await right.locator("*").count(), 0);
  });
});
