import assert from "node:assert/strict";
import { test } from "node:test";
import { temporaryFolder } from "../helpers.js";
import { snippet, textOf } from "../manual/pages.js";
import {
  anotherPage,
  button,
  dialog,
  holds,
  inTheWorld,
  play,
  shows,
  tiledMap,
  writeFiles,
} from "./play-support.js";
import { goalIs, hears, talk, talkEnds, walkAndUse, walkUntil } from "./story-support.js";

const [, EXAMPLE] = textOf("docs/stories.md").split("## An example");

/** The digits count the rows of the manual's table that are for that map. */
const PICTURES = {
  Village: `
    #########
    #1###3###
    #..0..45#
    #.#######
    #.#######
    #.2######
    #########`,
  Cave: `
    #########
    #0.1.2.3#
    #########`,
};

function mapOf(name) {
  const rows = [...EXAMPLE.matchAll(/^\| (\w+) \| `(\w+)` \|(.*)\|(.*)\|$/gm)];
  const legend = rows
    .filter(([, map]) => map === name)
    .map(([, , type, objectName, properties]) => {
      const pairs = [...properties.matchAll(/`(.+?)` = `(.+?)`/g)].map((match) => match.slice(1));
      return [type, objectName.trim(), Object.fromEntries(pairs)];
    });
  return tiledMap(PICTURES[name], { legend });
}

function followTheManual(t) {
  return writeFiles(temporaryFolder(t), {
    "world.toml": snippet("docs/stories.md", "An example", "toml").replaceAll(".tmx", ".tmj"),
    "story.yarn": snippet("docs/stories.md", "An example", "yarn"),
    "village.tmj": mapOf("Village"),
    "cave.tmj": mapOf("Cave"),
  });
}

const level = (page, name) => page.getByRole("heading", { name, exact: true });
const answer = (page, name) => button(talk(page), name);

test("two players finish the manual's quest, though the owner crashes in mid-conversation", async (t) => {
  const world = await followTheManual(t);
  const { page: owner } = await play(t, undefined, { serverOptions: { world } });
  await button(owner, "Invite").click();
  const link = await owner.getByRole("textbox", { name: "Invitation link" }).inputValue();
  const guests = await Promise.all([anotherPage(owner, link), anotherPage(owner, link)]);
  const [ada, bo] = guests.map(({ page }) => page);
  const both = (step) => Promise.all([ada, bo].map(step));

  await both(async (page) => {
    await inTheWorld(page);
    await walkAndUse(page, "KeyA", "Talk to Elder");
    await hears(page, "Have you found my stone?");
    assert.ok(await answer(page, "Here it is.").isDisabled());
    await page.keyboard.press("Digit2");
    await hears(page, "It lies in the cave");
    await page.keyboard.press("KeyE");
    await talkEnds(page);
    await goalIs(page, "Bring the elder his stone");
  });

  await walkAndUse(ada, "KeyD", "Use Lever");
  await shows(bo, "Chains rattle.");
  await both(async (page) => {
    await walkAndUse(page, "KeyD", "Take The elder's stone");
    await holds(page, "Bag 1", "The elder's stone");
    await walkUntil(page, "KeyA", level(page, "Village"));
    await walkAndUse(page, "KeyA", "Talk to Elder");
    await answer(page, "Here it is.").waitFor();
  });

  // One has been paid and the other is about to be.
  await answer(ada, "Here it is.").click();
  await hears(ada, "Bless you.");
  const tools = await owner.context().newCDPSession(owner);
  tools.send("Page.crash").catch(() => {});
  await both((page) => shows(page, "The world changed hands."));
  await answer(bo, "Here it is.").click();

  await both(async (page) => {
    await hears(page, "Bless you.");
    await answer(page, "Continue").click();
    await button(page, "Talk to Elder").click();
    await hears(page, "Thank you again");
    await page.keyboard.press("Escape");
    await talkEnds(page);
    await holds(page, "Bag 1", "Coin ×50");
    await page.keyboard.press("KeyL");
    const done = dialog(page, "Quests").getByRole("list", { name: "Done" });
    assert.equal(await done.textContent(), "Bring the elder his stone");
    await page.keyboard.press("KeyL");
  });

  await bo.keyboard.down("KeyA");
  await walkAndUse(bo, "KeyS", "Talk to Smith");
  await bo.keyboard.up("KeyA");
  await answer(bo, "Continue").click();
  await button(bo, "Buy Sword for 30").click();
  await dialog(bo, "Smith").getByText("Coin: 20").waitFor();
  await button(bo, "Leave").click();
  await holds(bo, "Right hand", "Sword");
  assert.deepEqual(
    guests.flatMap(({ errors }) => errors),
    [],
  );
});
