import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, until } from "../helpers.js";
import {
  anotherPage,
  backToTheGame,
  button,
  chooseInMenu,
  dialog,
  frames,
  holds,
  inTheWorld,
  partyNames,
  play,
  shows,
  takeSword,
  worldFiles,
} from "./play-support.js";

/** All three are in reach, and are offered in this order. */
const ARMOURY = `
  ######
  #.sg.#
  #w@..#
  #....#
  ######`;

/** A wave that is far off gives the page a clock to read. */
const DISTANT_WAVE = `
  [[levels.waves]]
  delay_s = 600
  monsters = { dummy = 1 }`;

const isGone = (locator) => locator.waitFor({ state: "hidden" });

async function secondsLeft(page) {
  return Number(/in (\d+) s/.exec(await page.locator(".goal").textContent())[1]);
}

test("playing in comfort", async (t) => {
  const { page, errors } = await play(t, worldFiles(ARMOURY, { more: DISTANT_WAVE }));
  const press = (key) => page.keyboard.press(key);
  const map = button(page, "Map");

  await t.test("a right click works while the left button is held", async () => {
    await page.getByRole("button", { name: /^Take / }).waitFor();
    await page.mouse.move(700, 300);
    await page.mouse.down();
    await page.mouse.down({ button: "right" });
    await page.mouse.up({ button: "right" });
    await page.getByRole("button", { name: /^Right hand: (Sword|Wand)/ }).waitFor();
    await page.mouse.up();
  });

  await t.test("the bag says what each item does", async () => {
    await page.getByRole("button", { name: /^Take / }).click();
    await page.getByRole("button", { name: /^Left hand: (Sword|Wand)/ }).waitFor();
    await press("KeyI");
    const effectOf = (name) => page.locator(`dt:text-is("${name}") + dd`).textContent();
    await eventually(async () =>
      assert.match(await effectOf("Sword"), /^\d+ damage every [\d.]+ s\. Reaches [\d.]+ tiles\.$/),
    );
    assert.equal(await effectOf("Wand"), "12 damage every 0.4 s. Hits at once from 9 tiles.");
    await press("Escape");
  });

  await t.test("what a key opens, it closes, and so does a click beside it", async () => {
    for (const [key, title] of Object.entries({ KeyI: "Hands and bag", KeyP: "Party" })) {
      for (const close of [() => press(key), () => page.mouse.click(20, 300)]) {
        await press(key);
        await dialog(page, title).waitFor();
        await close();
        await isGone(dialog(page, title));
      }
    }
    await button(page, "World").click();
    await page.mouse.click(20, 300);
    await isGone(page.getByRole("dialog"));
    await page.mouse.click(20, 300);
    await press("KeyM");
    await eventually(async () => assert.equal(await map.getAttribute("aria-expanded"), "true"));
    await press("Escape");
    await eventually(async () => assert.equal(await map.getAttribute("aria-expanded"), "false"));
    assert.equal(await page.getByRole("dialog").count(), 0);
  });

  await t.test("the main bar is the golem's while it is steered", async () => {
    await button(page, "Possess golem").click();
    const bar = page.getByRole("meter", { name: "Golem's health" });
    await eventually(async () => assert.match(await bar.textContent(), /^Golem · (\d+) \/ \1$/));
    assert.notEqual(await bar.getAttribute("aria-valuemax"), "100");
    await press("KeyX");
    await inTheWorld(page);
  });

  await t.test("a box keeps text that is too long or refused, and shows its limit", async () => {
    const box = page.getByRole("textbox", { name: "Message" });
    const say = async (text) => {
      if (await box.isHidden()) await press("KeyT");
      await box.fill(text);
      await press("Enter");
    };
    await say("あ".repeat(200));
    await shows(page, "200 / 160");
    assert.equal(await box.inputValue(), "あ".repeat(200));
    await say("あ".repeat(160));
    await page.getByRole("log", { name: "Chat" }).getByText("あ".repeat(160)).waitFor();
    await say("あ".repeat(160));
    const hiddenBox = page.getByLabel("Message");
    await until(async () => (await hiddenBox.inputValue()) === "あ".repeat(160));

    await chooseInMenu(page, "Change name");
    const name = page.getByRole("textbox", { name: "Your name" });
    await name.fill("名".repeat(24));
    await press("Enter");
    await shows(page, "24 / 21");
    await name.fill("名".repeat(21));
    await press("Enter");
    await until(async () => (await partyNames(page))[0] === "名".repeat(21));
  });

  await t.test("a lone player's game waits in the menu, until a friend comes", async () => {
    async function assertWaits() {
      await press("Escape");
      await shows(page, "The game waits while this is open.");
      await frames(page, 2);
      const before = await secondsLeft(page);
      await sleep(1200);
      assert.equal(await secondsLeft(page), before);
      return before;
    }
    await assertWaits();
    await button(page, "Invite a friend").click();
    const link = await page.getByRole("textbox", { name: "Invitation link" }).inputValue();
    await backToTheGame(page);
    await inTheWorld(page);
    const before = await assertWaits();
    const { page: friend } = await anotherPage(page, link);
    await shows(page, "The game goes on while this is open.");
    await until(async () => (await secondsLeft(page)) < before);
    await chooseInMenu(friend, "Leave the room");
    await shows(page, "The game waits while this is open.");
    await friend.close();
    const whenLeft = await secondsLeft(page);
    await button(page, "Back to the game").click();
    await until(async () => (await secondsLeft(page)) < whenLeft);
  });

  assert.deepEqual(errors, []);
});

test("a gamepad that cannot be used disturbs nothing", async (t) => {
  const { page, errors } = await play(t, worldFiles("###### #@s.d# ######"));

  await t.test("one with no standard layout is not read, and the player is told", async () => {
    await page.evaluate(() => {
      const buttons = [{ pressed: true }];
      navigator.getGamepads = () => [{ mapping: "", axes: [0, 0, -1, -1], buttons }];
    });
    await shows(page, "does not know that gamepad's layout");
    await frames(page, 10);
    assert.equal(await page.locator(".game").getAttribute("data-device"), "keyboard");
    await holds(page, "Right hand", "empty");
  });

  await t.test("a policy that forbids gamepads leaves the keyboard working", async () => {
    await page.route(page.url(), async (route) => {
      const response = await route.fetch();
      const headers = { ...response.headers(), "permissions-policy": "gamepad=()" };
      await route.fulfill({ response, headers });
    });
    await page.reload();
    await assert.rejects(page.evaluate(() => navigator.getGamepads()));
    await takeSword(page);
    await page.keyboard.press("KeyQ");
    await holds(page, "Left hand", "Sword");
    await page.keyboard.press("Escape");
    await dialog(page, "Menu").waitFor();
  });

  const ownErrors = errors.filter((text) => !/^Permissions policy violation/i.test(text));
  assert.deepEqual(ownErrors, []);
});
