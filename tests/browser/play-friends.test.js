import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, until } from "../helpers.js";
import {
  anotherPage,
  button,
  chooseInMenu,
  holds,
  inTheWorld,
  partyNames,
  play,
  shows,
  takeSword,
  worldFiles,
  YARD,
} from "./play-support.js";

const NAME = "<img src=x>Åsa";
const WORDS = "<script>alert(1)</script> こんにちは";

async function say(page, text, { nearby = false } = {}) {
  await button(page, "Chat").click();
  if (nearby) await button(page, "To party").click();
  await page.getByRole("textbox", { name: "Message" }).fill(text);
  await page.keyboard.press("Enter");
  await chatOf(page).getByText(text).waitFor();
}

const chatOf = (page) => page.getByRole("log", { name: "Chat" });

test("two friends", async (t) => {
  const { page: host, errors } = await play(t, worldFiles(YARD));
  await chooseInMenu(host, "Change name");
  await host.keyboard.type(NAME);
  await host.keyboard.press("Enter");
  await until(async () => (await partyNames(host))[0] === NAME);
  await takeSword(host);
  await button(host, "Invite").click();
  const link = await host.getByRole("textbox", { name: "Invitation link" }).inputValue();
  await button(host, "Back to the game").click();
  const { page: friend, errors: friendErrors } = await anotherPage(host, link);

  await t.test("an invitation carries the world and the campaign into a room", async () => {
    await holds(host, "Right hand", "Sword");
    await friend.getByRole("heading", { name: "The yard" }).waitFor();
    await inTheWorld(friend);
    await eventually(async () => assert.equal(await button(friend, "Take sword").count(), 0));
  });

  await t.test("names and chat stay text", async () => {
    await until(async () => (await partyNames(friend)).includes(NAME));
    await say(host, WORDS, { nearby: true });
    await chatOf(friend).getByText(`${NAME} (nearby): ${WORDS}`).waitFor();
    assert.equal(await friend.locator("main img, main script").count(), 0);
  });

  await t.test("a muted player is not heard", async () => {
    await chooseInMenu(friend, "Party and scores", `Mute ${NAME}`);
    await button(friend, `Unmute ${NAME}`).waitFor();
    await button(friend, "Close").click();
    await say(host, "can you hear me");
    await say(friend, "quiet at last");
    assert.equal(await chatOf(friend).getByText("can you hear me").count(), 0);
  });

  await t.test("an item can be given", async () => {
    await button(host, "Right hand: Sword").click();
    await host.getByRole("button", { name: /^Give to / }).click();
    await holds(friend, "Right hand", "Sword");
  });

  await t.test(
    "when the host's page dies, the friend is told and plays on with its loot",
    async () => {
      const browser = await host.context().newCDPSession(host);
      browser.send("Page.crash").catch(() => {});
      await shows(friend, "The world changed hands. You are the host now.");
      await friend.keyboard.press("KeyQ");
      await holds(friend, "Left hand", "Sword");
    },
  );

  assert.deepEqual([...errors, ...friendErrors], []);
});
