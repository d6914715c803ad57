import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { test } from "node:test";
import { compileWorld } from "torchpass/authoring";
import { startExample } from "./aframe-support.js";
import { mapFile } from "./players.js";
import { until } from "./support.js";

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

/** Holds W, as a player would, until the owner has the avatar at the far wall. */
async function walkToThePotions(player) {
  await player.page.keyboard.down("w");
  await until(async () => (await player.view()).me.trueY < 1.7, "the avatar to cross the room");
  await player.page.keyboard.up("w");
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
  await walkToThePotions(cy);
  await takePotion(cy);
  await bo.page.waitForFunction(() => document.querySelectorAll("[networked]").length === 3);

  // A crashed page says no goodbye, so the others have only their journal to go by.
  const devTools = await ada.context.newCDPSession(ada.page);
  devTools.send("Page.crash").catch(() => {});
  await until(async () => (await bo.view()).role === "owner" && (await bo.view()).ready);
  await until(async () => (await cy.view()).ready && (await cy.view()).party.length === 2);
  assert.deepEqual(await carried(cy), ["potion"]);
  assert.equal((await lying(cy)).length, 1);

  await walkToThePotions(bo);
  await takePotion(bo);
  await until(async () => (await lying(cy)).length === 0);

  // The new owner's page closes too, and its player comes back to the same character.
  await bo.page.close();
  await until(async () => (await cy.view()).role === "owner");
  const back = await visit("dungeon.html", "Bo", bo.context);
  await until(async () => (await back.view())?.ready);
  assert.deepEqual([await carried(back), await carried(cy)], [["potion"], ["potion"]]);
  assert.deepEqual(
    [...players, back].flatMap((player) => player.errors),
    [],
  );
});
