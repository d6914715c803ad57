import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  button,
  chooseInMenu,
  holds,
  inTheWorld,
  partyNames,
  shows,
  tileOf,
} from "../browser/play-support.js";
import { hostFiles, torchpassIn } from "../browser/static-host.js";
import { eventually, temporaryFolder, until } from "../helpers.js";
import { launchChromium, ownNetwork, startSignalling } from "./network.js";

const skip = ownNetwork();

/** Headless drawing costs by the pixel, and three browsers draw at once. */
const viewport = { width: 640, height: 420 };

const GATEHOUSE_ALONE = `name = "Mine"
  mode = "open"
  levels = [{ name = "The gatehouse", map = "gatehouse.tmx" }]
  items = { elixir = { look = "potion", heal = 80 }, bell = {} }`;

/** The gatehouse of `torchpass init`, exported and on a plain file server. */
async function publish(t) {
  const folder = temporaryFolder(t);
  const signalling = await startSignalling(t);
  await torchpassIn(folder, "init", "mine");
  writeFileSync(join(folder, "mine/world.toml"), GATEHOUSE_ALONE);
  const flags = ["--signal", signalling.url, "--ice", "none"];
  await torchpassIn(folder, "export", "mine", "-o", "site", ...flags);
  const { url, served } = await hostFiles(t, folder);
  return { address: `${url}site/`, served, signalling };
}

async function visit(browser, address, options) {
  const page = await browser.newPage({ viewport, ...options });
  await page.goto(address);
  return page;
}

async function invite(page) {
  await button(page, "Invite").click();
  const field = (name) => page.getByRole("textbox", { name }).inputValue();
  const invitation = { link: await field("Invitation link"), code: await field("Invitation code") };
  await button(page, "Back to the game").click();
  return invitation;
}

const partyIs = (page, size) => until(async () => (await partyNames(page)).length === size);

/** Short steps, each checked, so that a slow machine does not overshoot. */
function walkTo(page, x, y) {
  return until(async () => {
    const at = await tileOf(page);
    if (at.x === x && at.y === y) return true;
    const key = at.y === y ? (at.x < x ? "KeyD" : "KeyA") : at.y < y ? "KeyS" : "KeyW";
    await page.keyboard.press(key, { delay: 120 });
  });
}

async function takeElixir(page) {
  await walkTo(page, 7, 6);
  await button(page, "Take elixir").click();
  await carries(page, "Bag 1: Elixir");
}

/** Through the door, past the rats and to the chest. */
async function fetchSword(page) {
  await walkTo(page, 8, 4);
  await button(page, "Open door").click();
  await page.keyboard.down("Space");
  await walkTo(page, 20, 4);
  await walkTo(page, 20, 2);
  const sword = page.getByRole("button", { name: /: Sword$/ });
  await until(async () => (await sword.count()) > 0 || page.keyboard.press("KeyE", { delay: 200 }));
  await page.keyboard.up("Space");
}

const itemsOf = (page) =>
  page.locator(".vitals .slot:enabled").evaluateAll((slots) => slots.map((it) => it.ariaLabel));

const carries = (page, item) => until(async () => (await itemsOf(page)).includes(item));
const isTitled = (page, name) => page.getByRole("alert").getByRole("heading", { name }).waitFor();

async function playsOnWithoutOwnerOrSignalling(t) {
  const { address, served, signalling } = await publish(t);
  const browsers = await Promise.all([1, 2, 3].map(() => launchChromium(t)));
  const owner = await browsers[0].newPage({ viewport });
  const sockets = [];
  owner.on("websocket", (socket) => sockets.push(new URL(socket.url()).host));
  await owner.goto(address);
  await inTheWorld(owner);
  assert.deepEqual(sockets, []);

  const { link, code } = await invite(owner);
  assert.equal(link, `${address}#join=${code}`);
  assert.deepEqual([...new Set(sockets)], [new URL(signalling.url).host]);
  await button(owner, "Menu").click();
  await shows(owner, "The game waits while this is open.");
  const friends = await Promise.all(browsers.slice(1).map((browser) => visit(browser, link)));
  await Promise.all([owner, ...friends].map((page) => partyIs(page, 3)));
  await shows(owner, "The game goes on while this is open.");
  assert.ok(!served.some(({ path }) => path.includes(code)));

  await signalling.close();
  await Promise.all([takeElixir(friends[0]), fetchSword(friends[1])]);
  const loot = await Promise.all(friends.map(itemsOf));
  await browsers[0].kill();

  for (const page of friends) await shows(page, "The world changed hands.");
  await Promise.all(friends.map((page) => partyIs(page, 2)));
  await eventually(async () => assert.deepEqual(await Promise.all(friends.map(itemsOf)), loot));
  // Only a game that goes on confirms a change of hands.
  for (const key of ["KeyI", "Enter"]) await friends[0].keyboard.press(key);
  await button(friends[0], "Hold in right hand").click();
  await holds(friends[0], "Right hand", "Elixir");
  await friends[1].keyboard.press("KeyQ");
  await holds(friends[1], "Left hand", "Sword");
}

async function invitations(t) {
  const { address } = await publish(t);
  const browser = await launchChromium(t);
  const host = await visit(browser, address);
  await inTheWorld(host);
  await takeElixir(host);
  const { link, code } = await invite(host);
  await carries(host, "Bag 1: Elixir");

  // Without the permission, Chromium has no address to offer on this network.
  const cutOff = await visit(browser, link, { permissions: [] });
  const friend = await visit(browser, address);
  await chooseInMenu(friend, "Join a friend");
  await friend.getByRole("textbox").fill(code.toLowerCase().replaceAll("-", " "));
  await friend.keyboard.press("Enter");
  await partyIs(friend, 2);
  await friend.reload();
  await Promise.all([partyIs(friend, 2), partyIs(host, 2)]);
  await chooseInMenu(friend, "Leave the room");
  await partyIs(friend, 1);
  assert.equal(friend.url(), address);
  await friend.goto(link.slice(0, -2));
  await isTitled(friend, "There is no such room");
  await Promise.all([friend.close(), host.setViewportSize({ width: 200, height: 200 })]);

  await isTitled(cutOff, "Your friends cannot be reached");
  await shows(cutOff, "Try another network");
  await button(cutOff, "Play on this device").click();
  await inTheWorld(cutOff);
}

async function reloadAlone(t) {
  const { address } = await publish(t);
  const host = await visit(await launchChromium(t), address);
  await inTheWorld(host);
  await takeElixir(host);
  const before = await invite(host);
  await host.reload();
  await carries(host, "Bag 1: Elixir");
  assert.deepEqual(await invite(host), before);
}

async function banAndLift(t) {
  const { address } = await publish(t);
  const browser = await launchChromium(t);
  const host = await visit(browser, address);
  const pest = await visit(browser, (await invite(host)).link);
  await partyIs(host, 2);
  await host.keyboard.press("KeyP");
  await host.getByRole("button", { name: /^Remove / }).click();
  await button(host, "Ban").click();
  await isTitled(pest, "Removed from the room");
  await pest.reload();
  await shows(pest, "You are banned from this room.");
  await host.getByRole("button", { name: /^Lift ban/ }).click();
  await host.getByRole("heading", { name: "Banned" }).waitFor({ state: "hidden" });
  await button(pest, "Try again").click();
  await partyIs(pest, 2);
}

// Each spends much of its time waiting, so they run side by side.
test("an exported site, browser to browser", { skip, concurrency: true }, (t) =>
  Promise.all([
    t.test("a banned player is told, also after a reload, until the ban is lifted", banAndLift),
    t.test("the last player in a room reloads, and keeps the link and the campaign", reloadAlone),
    t.test(
      "three browsers share a link; signalling stops, the owner's is killed, and two play on with their loot",
      playsOnWithoutOwnerOrSignalling,
    ),
    t.test(
      "a typed code joins, a reload returns, and a player who cannot be reached is told",
      invitations,
    ),
  ]),
);
