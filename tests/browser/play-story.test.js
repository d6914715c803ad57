import assert from "node:assert/strict";
import { test } from "node:test";
import { Explored } from "../../host-shim/page/player/draw/explored.js";
import { eventually, until } from "../helpers.js";
import { panel } from "./lab-support.js";
import {
  button,
  dialog,
  frames,
  holds,
  play,
  shows,
  tiledMap,
  writeFiles,
} from "./play-support.js";
import { goalIs, hears, talk, talkEnds, walkUntil } from "./story-support.js";
import { PHONE } from "./support.js";

const MARKUP = "<img src=x> & co";
const STORY = `title: Trader
---
<<declare $world_visits = 0>>
<<declare $tipped = false>>
<<set $world_visits += 1>>
Trader: {"${MARKUP}"}
-> A secret. <<if false>>
-> Trade.
    <<shop stall>>
    Trader: Come again.
-> A tip?
    <<set $tipped to true>>
    <<give coin 12>>
    <<quest nuts "Buy some nuts">>
===
title: Eat
---
<<take nut>>
Crunch.
===`;

const FILES = {
  "world.toml": `mode = "open"
    scripts = ["story.yarn"]
    levels = [{ name = "Market", map = "market.tmj" }]
    shops.stall.sells = ["nut", "sword"]
    items.sword.price = 99
    [items.nut]
    like = "gem"
    title = "<b>Nut</b>"
    description = "Roasted."
    price = 4
    stack = 9
    on_use = "Eat"`,
  "story.yarn": STORY,
  "market.tmj": tiledMap("########## #T@......# ##########", {
    legend: { T: ["npc", "Trader", { talk: "Trader" }] },
  }),
};

const [A, B, DOWN] = [0, 1, 13];

function plugInPad() {
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
  window.pad = { mapping: "standard", axes: [0, 0, 0, 0], buttons };
  navigator.getGamepads = () => [window.pad];
}

const hasFocus = (control) => until(() => control.evaluate((it) => it.matches(":focus")));

test("a story on screen", async (t) => {
  const { page, errors, world } = await play(t, FILES, { hasTouch: true });
  const press = (key) => page.keyboard.press(key);
  const shop = dialog(page, "Stall");
  async function begin(how = () => press("KeyE")) {
    await button(page, "Talk to Trader").waitFor();
    await how();
    await hears(page, MARKUP);
  }

  await t.test("a line stays text, is read out with its answers, and the keys choose", async () => {
    await begin();
    assert.equal(await page.locator("main img").count(), 0);
    assert.equal(
      await page.locator(".game > [aria-live]").textContent(),
      `Trader: ${MARKUP}\n1: A secret. (unavailable)\n2: Trade.\n3: A tip?`,
    );
    await hasFocus(button(page, "Trade."));
    await press("Digit1");
    await press("ArrowDown");
    await press("Enter");
    await holds(page, "Bag 1", "Coin ×12");
    await goalIs(page, "Buy some nuts");
    await hasFocus(page.locator(".game"));
  });

  await t.test("a gamepad answers, buys and leaves the shop", async () => {
    await page.evaluate(plugInPad);
    async function push(index) {
      for (const pressed of [true, false]) {
        await frames(page, 2);
        await page.evaluate(
          ([at, state]) => (window.pad.buttons[at] = state),
          [index, { pressed }],
        );
      }
    }
    await begin(() => push(A));
    await push(DOWN);
    await hasFocus(button(page, "A tip?"));
    await push(DOWN);
    await push(A);
    await hasFocus(shop);
    await push(DOWN);
    for (const coins of [8, 4]) {
      await push(A);
      await shop.getByText(`Coin: ${coins}`).waitFor();
    }
    await push(B);
    await hears(page, "Come again.");
    await push(B);
    await talkEnds(page);
  });

  await t.test("on a phone, a finger sells, and a refusal is shown in the shop", async () => {
    await page.setViewportSize(PHONE);
    const tools = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      tools.send("Input.dispatchTouchEvent", { type, touchPoints });
    await begin(async () => {
      const { x, y, width, height } = await button(page, "Talk to Trader").boundingBox();
      await touch("touchStart", { x: x + width / 2, y: y + height / 2 });
    });
    // The finger is over an answer by now, and lifting it gives none.
    await touch("touchEnd");
    for (const control of await talk(page).getByRole("button").all()) {
      const { x, y, width, height } = await control.boundingBox();
      assert.ok(x >= 0 && x + width <= PHONE.width && y + height <= PHONE.height && height >= 44);
    }
    await button(page, "Trade.").tap();
    await button(shop, "Buy Sword for 99").tap();
    await shop.getByRole("alert").getByText(/\w/).waitFor();
    await button(shop, "Sell <b>Nut</b> ×2 for 2 each").tap();
    await shop.getByText("Coin: 6").waitFor();
    await button(shop, "Leave").tap();
    await button(page, "Continue").tap();
    await talkEnds(page);
  });

  await t.test("the bag describes an item, and uses it", async () => {
    await button(page, "Bag").tap();
    await button(dialog(page, "Hands and bag"), "Bag 2: <b>Nut</b>").tap();
    await dialog(page, "<b>Nut</b>").getByText("Roasted.").waitFor();
    await button(page, "Use").tap();
    await hears(page, "Crunch.");
    await button(page, "Continue").tap();
    await talkEnds(page);
  });

  await t.test("at 640×480 the buttons keep clear of the health bar", async () => {
    await page.setViewportSize({ width: 640, height: 480 });
    for (const device of ["touch", "gamepad", "keyboard"]) {
      await page.locator(".game").evaluate((game, it) => (game.dataset.device = it), device);
      const [bars, buttons] = await Promise.all(
        [".vitals", ".actions"].map((part) => page.locator(part).boundingBox()),
      );
      assert.ok(bars.x + bars.width <= buttons.x, device);
    }
  });

  await t.test("a saved script is reloaded, and walking away ends a talk", async () => {
    await begin();
    await writeFiles(world, { "story.yarn": STORY.replace("Trader: ", "Trader: {$tipped}! ") });
    await talkEnds(page);
    await begin();
    await hears(page, "True!");
    await walkUntil(page, "KeyD", page.locator(".game:not(:has(> .dialogue:not([hidden])))"));
  });

  await t.test(
    "the lab shows variables, and the conversation of a pane that is driven",
    async () => {
      await page.setViewportSize({ width: 1280, height: 800 });
      await page.getByRole("link", { name: "Lab" }).click();
      const pane = panel(page, "Birch");
      const rows = () => panel(page, "Variables").getByRole("row").allInnerTexts();
      const has = (row) => eventually(async () => assert.ok((await rows()).includes(row), row));
      await has("Birch\t$tipped\tfalse");
      await pane.getByRole("application").focus();
      await walkUntil(page, "KeyA", pane.getByText(/; true 1\./));
      await press("KeyE");
      await talk(pane).waitFor();
      await has("Birch\tIn the node\tTrader");
      await press("Digit3");
      await has("Birch\t$tipped\ttrue");
      await has("Ash\t$tipped\tfalse");
      await shows(page, "$world_visits");
    },
  );
  assert.deepEqual(errors, []);
});

test("a chest that a story has taken away is forgotten once its place has been seen", () => {
  const [near, far] = [0.5, 9.5].map((x) => ({ type: "chest", x, y: 0.5 }));
  const explored = new Explored();
  explored.recall([], [near, far]);
  const view = { sight: { x: 0, y: 0, size: 2, rows: [3, 3] }, entities: [] };
  explored.forgetMissing(view, 0);
  assert.equal(explored.landmarks.size, 2, "it may only be late");
  explored.forgetMissing(view, 1000);
  assert.deepEqual([...explored.landmarks.values()], [far]);
});
