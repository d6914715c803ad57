import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { test } from "node:test";
import { compileWorld } from "torchpass/authoring";
import { OPEN_WORLD } from "../browser/open-world-support.js";
import { eventually, until } from "../helpers.js";
import { startExample } from "./aframe-support.js";
import { mapFile } from "./players.js";

// Avatars start at (5, 6) and face up the map, so both potions lie straight ahead, out of reach.
const AHEAD = [
  ["item", "potion", 5, 1],
  ["item", "potion", 5, 1],
];

async function worldFile(t) {
  const map = await mapFile(t, AHEAD);
  const { bytes } = await compileWorld(new Map([["room.tmj", await readFile(map)]]));
  await writeFile(`${map}.tpworld`, bytes);
  return `${map}.tpworld`;
}

const carried = async (player) => (await player.view())?.me?.items.map((item) => item.kind) ?? [];
const lying = async (player) => (await player.view()).entities.filter((e) => e.type === "item");

/**
 * Moves the avatar as the platform's controls do, and gives its z two frames later. Holding W would
 * not do: A-Frame's own controls stand still below five frames a second.
 */
function moveAvatar({ page }, dz) {
  return page.evaluate(async (dz) => {
    const { position } = document.querySelector("#rig").object3D;
    position.z += dz;
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return position.z;
  }, dz);
}

async function walkToThePotions(player) {
  let steppedAtMs = performance.now();
  await until(async () => {
    // Two metres a second at any frame rate, in strides that the owner's allowance covers.
    const stride = Math.min(1, (performance.now() - steppedAtMs) / 500);
    steppedAtMs = performance.now();
    await moveAvatar(player, -stride);
    return (await player.view()).me.trueY < 1.7;
  }, "the owner to have the avatar at the far wall");
}

async function takePotion(player) {
  await until(async () => (await player.view()).me.prompt?.action === "pickUp");
  await player.page.keyboard.press("e");
  await until(async () => (await carried(player)).length === 1);
}

test("three pages explore the dungeon, lose their owner's page, and keep their loot", async (t) => {
  const visit = await startExample(t, "--world", await worldFile(t));
  const players = [];
  for (const name of ["Ada", "Bo", "Cy"]) {
    players.push(await visit("dungeon.html", name));
    await until(async () => (await players.at(-1).view())?.ready);
  }
  const [ada, bo, cy] = players;
  assert.equal((await ada.view()).role, "owner");
  await moveAvatar(cy, -5);
  await until(async () => (await moveAvatar(cy, 0)) === 6.5, "the owner to undo a leap");
  await walkToThePotions(cy);
  assert.ok((await moveAvatar(cy, -1)) > 1.3, "the avatar went into the wall");
  await takePotion(cy);
  await bo.page.waitForFunction(() => document.querySelectorAll("[networked]").length === 3);

  // A crashed page says no goodbye, so the others have only their journal to go by.
  const devTools = await ada.context.newCDPSession(ada.page);
  devTools.send("Page.crash").catch(() => {});
  await until(async () => (await bo.view()).role === "owner" && (await bo.view()).ready);
  await until(async () => (await cy.view()).ready && (await cy.view()).party.length === 2);
  await eventually(async () => assert.deepEqual(await carried(cy), ["potion"]));
  await eventually(async () => assert.equal((await lying(cy)).length, 1));

  await walkToThePotions(bo);
  await takePotion(bo);
  await until(async () => (await lying(cy)).length === 0);

  // The new owner's page closes too, and its player comes back to the same character.
  await bo.page.close();
  await until(async () => (await cy.view()).role === "owner");
  const back = await visit("dungeon.html", "Bo", bo.context);
  await until(async () => (await back.view())?.ready);
  await eventually(async () =>
    assert.deepEqual([await carried(back), await carried(cy)], [["potion"], ["potion"]]),
  );
  assert.deepEqual(
    [...players, back].flatMap((player) => player.errors),
    [],
  );
});

test("in an open world, the avatar follows its character through a warp and back", async (t) => {
  const files = Object.entries(OPEN_WORLD).map(([path, text]) => [path, Buffer.from(text)]);
  const path = `${await mapFile(t)}.tpworld`;
  await writeFile(path, (await compileWorld(new Map(files))).bytes);
  const player = await (await startExample(t, "--world", path))("dungeon.html", "Ada");
  await until(async () => (await player.view())?.ready);
  const rig = (dx) =>
    player.page.evaluate(async (dx) => {
      const { position } = document.querySelector("#rig").object3D;
      position.x += dx;
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      return [position.x, position.z];
    }, dx);
  /** Steps until the level changes, and gives where the avatar then stands. */
  async function walkTo(level, dx) {
    await until(async () => {
      const { match, me, ready } = await player.view();
      if (match.levelName === level) return ready;
      // A step is taken only once the owner has the last, so that none is left over for the next level.
      const [x] = await rig(0);
      const isOnAWarp = (await player.view()).entities.some(
        (it) => it.type === "warp" && Math.floor(it.x) === Math.floor(x),
      );
      if (me && !isOnAWarp && Math.abs(me.trueX - x) < 0.05) await rig(dx);
    });
    return rig(0);
  }
  assert.deepEqual(await walkTo("House", -0.75), [2.5, 2.5]);
  assert.deepEqual(await walkTo("Village", 0.75), [4.5, 3.5]);
  assert.deepEqual(player.errors, []);
});

test("a player with a key plays under an owner whose page cannot check one", async (t) => {
  const visit = await startExample(t, "--world", await worldFile(t));
  const owner = await visit("dungeon.html", "Ada", undefined, { asOnPlainHttp: true });
  await until(async () => (await owner.view())?.ready);
  const guest = await visit("dungeon.html", "Bo");
  await until(async () => (await guest.view())?.ready);
  await until(async () => (await owner.view()).party.length === 2);
  assert.deepEqual([owner.errors, guest.errors], [[], []]);
});
