import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, until } from "../helpers.js";
import { OPEN_WORLD } from "./open-world-support.js";
import {
  anotherPage,
  backToTheGame,
  button,
  inTheWorld,
  play,
  shows,
  tileOf,
} from "./play-support.js";
import { collectErrors, newContext } from "./support.js";

/** Four pages draw at once, in software. */
const SMALL = { width: 640, height: 480 };

const isIn = (page, level) => page.getByRole("heading", { name: level, exact: true }).waitFor();
const places = (page) => page.locator(".member .where:visible").allTextContents();

async function hasGem(page) {
  await page.keyboard.press("KeyI");
  await page.getByRole("dialog").getByRole("button", { name: /Gem/ }).waitFor();
  await page.keyboard.press("Escape");
}

async function walkTo(page, level, key) {
  await page.keyboard.down(key);
  await isIn(page, level);
  await page.keyboard.up(key);
}

/** They attack until one of them has been hit back, so that the fight is known to be on. */
async function fight(...pages) {
  const meters = pages.map((page) => page.getByRole("meter", { name: "Your health" }));
  const healths = () => Promise.all(meters.map((meter) => meter.getAttribute("aria-valuenow")));
  const before = await healths();
  await until(async () => {
    for (const page of pages) await page.keyboard.press("Space");
    return (await healths()).some((health, index) => Number(health) < Number(before[index]));
  });
}

test("four friends in three places outlast their owner, and the cave remembers", async (t) => {
  const { page: host, errors, url } = await play(t, OPEN_WORLD, { viewport: SMALL });
  await button(host, "Invite").click();
  const link = await host.getByRole("textbox", { name: "Invitation link" }).inputValue();
  await backToTheGame(host);
  const join = async (context) => {
    context ??= await newContext(host.context().browser(), { viewport: SMALL });
    const { page } = await anotherPage(host, link, { context });
    page.on("pageerror", (error) => errors.push(error.stack));
    await inTheWorld(page);
    return page;
  };
  await walkTo(host, "Cave", "KeyD");
  const walker = await join();
  const resident = await join();
  await walkTo(resident, "House", "KeyA");
  const fighter = await join();

  await t.test("a newcomer can choose to join a friend", async () => {
    await fighter.getByRole("button", { name: /^Join .* in Cave$/ }).click();
    await isIn(fighter, "Cave");
    await until(async () => (await fighter.getByRole("button", { name: /^Join / }).count()) === 0);
  });

  await t.test("the party panel says where each friend is", async () => {
    await until(async () => String((await places(walker)).sort()) === "Cave,Cave,House");
  });

  // A crash may undo the last steps. These end at a wall, before the ticks that confirm the gem.
  await walker.keyboard.down("KeyW");
  await until(async () => (await tileOf(walker)).y === 1);
  await button(fighter, "Open chest").click();
  await button(fighter, "Take gem").click();
  await hasGem(fighter);
  await fight(host, fighter);
  await walker.keyboard.up("KeyW");

  await t.test(
    "when the owner crashes in the fight, all four carry on where they were",
    async () => {
      const before = await Promise.all([walker, fighter, resident, host].map(tileOf));
      const devTools = await host.context().newCDPSession(host);
      devTools.send("Page.crash").catch(() => {});
      for (const page of [walker, fighter, resident]) await shows(page, "The world changed hands.");
      const back = await join(host.context());
      const pages = [walker, fighter, resident, back];
      await Promise.all(["Village", "Cave", "House", "Cave"].map((at, i) => isIn(pages[i], at)));
      await eventually(async () => assert.deepEqual(await Promise.all(pages.map(tileOf)), before));
      await fight(back, fighter);
      await walkTo(resident, "Village", "KeyD");
      await hasGem(fighter);
      await walkTo(fighter, "Village", "KeyA");
      await Promise.all([fighter, resident, back].map((page) => page.close()));
    },
  );

  await t.test("the next day the cave's chest is still open", async () => {
    await until(async () => (await places(walker)).length === 0);
    const tomorrow = await walker.context().newPage();
    const laterErrors = collectErrors(tomorrow);
    await walker.close();
    await tomorrow.goto(url);
    await isIn(tomorrow, "Village");
    await until(async () => (await tileOf(tomorrow)).y === 1);
    await walkTo(tomorrow, "Cave", "KeyD");
    await button(tomorrow, "Take gem").click();
    await hasGem(tomorrow);
    assert.equal(
      await tomorrow.getByRole("button", { name: /^(Open chest|Take gem)$/ }).count(),
      0,
    );
    assert.deepEqual(laterErrors, []);
  });

  assert.deepEqual(errors, []);
});
