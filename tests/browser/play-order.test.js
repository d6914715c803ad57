import assert from "node:assert/strict";
import { test } from "node:test";
import { join } from "torchpass";
import { joinRoom } from "torchpass/rooms";
import { serve } from "torchpass/server";
import { atEnd, until } from "../helpers.js";
import {
  anotherPage,
  button,
  chooseInMenu,
  dialog,
  folderOf,
  holds,
  inTheWorld,
  partyNames,
  play,
  shows,
  takeSword,
  worldFiles,
  YARD,
} from "./play-support.js";

const isTitled = (page, name) => page.getByRole("alert").getByRole("heading", { name }).waitFor();
const firstButton = (page) => page.locator(".stop button").first();
const hasParty = (page, size) => until(async () => (await partyNames(page)).length === size);

const named = (name) => (page) =>
  page.addInitScript((name) => {
    localStorage["torchpass.settings.1"] ??= JSON.stringify({ name });
  }, name);

/** Ends the page's process, with no goodbye and no last save. */
async function crash(page) {
  const crashed = page.waitForEvent("crash");
  (await page.context().newCDPSession(page)).send("Page.crash").catch(() => {});
  await crashed;
}

test("a host bans a troublemaker and crashes, and the troublemaker still cannot get back in", async (t) => {
  const { page: host, url } = await play(t, worldFiles(YARD));
  await button(host, "Invite").dblclick();
  const link = await host.getByRole("textbox", { name: "Invitation link" }).inputValue();
  assert.equal(await host.getByRole("dialog").count(), 1);
  await button(host, "Back to the game").click();
  const { page: pest } = await anotherPage(host, link, { prepare: named("Pest") });
  await Promise.all([hasParty(host, 2), inTheWorld(pest)]);
  const announced = shows(host, "Friend joined.");
  const { page: friend, errors } = await anotherPage(host, `${link}.`, {
    prepare: named("Friend"),
  });
  await Promise.all([announced, hasParty(friend, 3)]);

  await host.keyboard.press("p");
  await button(host, "Remove Pest").click();
  await Promise.all([shows(friend, "Pest left."), button(host, "Ban").click()]);
  await isTitled(pest, "Removed from the room");
  await crash(host);
  await friend.keyboard.press("p");
  await button(friend, "Lift ban on Pest").waitFor();

  await pest.reload();
  await shows(pest, "You are banned from this room.");
  await hasParty(friend, 1);

  await t.test("its first button leads to a game", async () => {
    await firstButton(pest).click();
    await inTheWorld(pest);
    assert.equal(pest.url(), url);
  });

  await t.test("the new host lifts the ban, and locks the room against strangers", async () => {
    await button(friend, "Lift ban on Pest").click();
    await button(friend, "Lock the room").click();
    await button(friend, "Unlock the room").waitFor();
    const { page: stranger } = await anotherPage(friend, link);
    await isTitled(stranger, "The room is locked");
    await stranger.close();
    await pest.goto(link);
    await hasParty(pest, 2);
    await pest.close();
  });

  await t.test("the opener takes the room back, even from a host who bans it", async () => {
    const { page: opener } = await anotherPage(friend, link, { context: host.context() });
    await inTheWorld(opener);
    await opener.keyboard.press("p");
    await button(opener, "Take the room back").waitFor();
    const [name] = await partyNames(opener);
    await button(friend, `Remove ${name}`).click();
    await button(friend, "Ban").click();
    await isTitled(opener, "Removed from the room");
    await firstButton(opener).click();
    await inTheWorld(opener);
    await opener.keyboard.press("p");
    await button(opener, "Remove Friend").waitFor();
    await button(dialog(friend, "Party"), "Unlock the room").waitFor({ state: "hidden" });
  });
  assert.deepEqual(errors, []);
});

test("on a dedicated server", async (t) => {
  const { page: first } = await play(t, worldFiles(YARD));
  const world = await folderOf(worldFiles(YARD));
  const saves = await folderOf({});
  const server = await serve({ port: 0, world, saves, dedicated: true, password: "sesame" });
  atEnd(t, () => server.close());
  async function givePassword(page, password) {
    await page.getByLabel("Password").fill(password);
    await firstButton(page).click();
  }

  await t.test("the page asks for the password, and keeps it through a reload", async () => {
    await first.goto(server.url);
    await givePassword(first, "barley");
    await shows(first, "That is not the room's password.");
    await givePassword(first, "sesame");
    await inTheWorld(first);
    await first.reload();
    await inTheWorld(first);
  });

  await t.test("a player who leaves the room is shown the way back", async () => {
    await chooseInMenu(first, "Leave the room");
    await button(first, "Rejoin").click();
    await button(first, "Invite").waitFor();
  });

  await t.test("a second player keeps its own name and character through a reload", async () => {
    await inTheWorld(first);
    const { page: second } = await anotherPage(first, first.url(), { context: first.context() });
    await givePassword(second, "sesame");
    await button(first, "Join as a second player").click();
    await takeSword(first);
    await hasParty(first, 2);
    const names = await partyNames(first);
    assert.notEqual(names[0], names[1]);
    await first.reload();
    await holds(first, "Right hand", "Sword");
    await Promise.all([hasParty(first, 2), hasParty(second, 2)]);
    assert.deepEqual(await partyNames(first), names);
    await second.close();
  });

  await t.test("the first button leads to a game though the server cannot be reached", async () => {
    await first.route("**/rooms/**", (route) => route.abort());
    await first.reload();
    await isTitled(first, "The server is gone");
    await firstButton(first).click();
    await shows(first, /You are playing on this device.*does not answer/);
    await button(first, "Rejoin").waitFor();
  });
});

test("Invite shows that it is waiting for a server that hangs, and can be given up", async (t) => {
  const { page, url } = await play(t, worldFiles("##### #@.># #####"));
  await page.route("**/rooms?*", () => {}, { times: 1 });
  await button(page, "Invite").click();
  await page.getByRole("progressbar", { name: "Opening a room" }).waitFor();
  await button(page, "Cancel").click();
  await button(page, "Invite").click();
  const link = await page.getByRole("textbox", { name: "Invitation link" }).inputValue();
  assert.equal(await page.getByRole("dialog").count(), 1);
  await button(page, "Back to the game").click();

  await t.test("the host is told who runs to the exit, and who asks for a new match", async () => {
    const id = new URL(link).searchParams.get("room");
    const hasty = await join({ transport: await joinRoom({ server: url, id, name: "Hasty" }) });
    atEnd(t, () => hasty.leave());
    await hasParty(page, 2);
    const told = shows(page, "Hasty reached the exit");
    hasty.act({ type: "move", dir: [1, 0] });
    await Promise.all([told, dialog(page, "Victory").waitFor()]);
    const why = dialog(page, "Victory").getByText("Hasty asked for a new match.").waitFor();
    hasty.act({ type: "newMatch" });
    await why;
  });
});
