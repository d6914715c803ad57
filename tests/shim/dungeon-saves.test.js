import assert from "node:assert/strict";
import { test } from "node:test";
import { memoryStore } from "torchpass";
import { fileStore } from "torchpass/node";
import { temporaryFolder } from "../helpers.js";
import { carried, dungeonOf, inSight, takePotion, worldOf } from "./dungeon.js";
import { settle, virtualRoom } from "./support.js";

async function saveWithPotion(store) {
  const { sessions, until } = await dungeonOf(["A"], { store });
  takePotion(sessions[0], until);
  await sessions[0].leave();
}

const reopen = async (name, options) => (await dungeonOf([name], options)).sessions[0];

test("a campaign reopens from its file, with the potion in the hand and not on the floor", async (context) => {
  const folder = temporaryFolder(context);
  await saveWithPotion(fileStore(folder));
  const session = await reopen("A", { store: fileStore(folder), seed: 50 });
  assert.deepEqual(
    [carried(session), inSight(session, "item"), session.errors],
    [["potion"], [], []],
  );
});

test("a character carries over into an edited world", async () => {
  const store = memoryStore();
  await saveWithPotion(store);
  const world = await worldOf(["#####", "#..@#", "#####"]);
  assert.deepEqual(carried(await reopen("A", { store, world })), ["potion"]);
});

test("a standby's store reopens the campaign after everyone has crashed", async () => {
  const store = memoryStore();
  const { clock, enter, sessions, until } = await dungeonOf(["A"]);
  const standby = await enter("B", { store });
  until(() => standby.view().standby);
  takePotion(standby, until);
  clock.advance(60_000);
  await settle();
  for (const session of [sessions[0], standby]) session.crash();
  assert.deepEqual(carried(await reopen("B", { store })), ["potion"]);
});

test("a running room wins over a joiner's save, and leaves that save alone", async () => {
  const store = memoryStore();
  await saveWithPotion(store);
  const [own] = await store.list();
  const { clock, enter, sessions, until } = await dungeonOf(["Host"], { seed: 77 });
  const joiner = await enter("A", { store, seed: 78 });
  until(() => joiner.view().ready);
  clock.advance(3000);
  sessions[0].crash();
  until(() => joiner.view().role === "owner" && joiner.view().ready);
  assert.deepEqual(carried(joiner), []);
  await joiner.leave();
  assert.deepEqual((await store.list()).slice(1), [own]);
});

test("the party game's save is reported and kept, though the seed draws its id again", async () => {
  const store = memoryStore();
  await (await virtualRoom({ store, persist: true }).enter("A")).leave();
  const [party] = await store.list();
  const session = await reopen("A", { store });
  await session.leave();
  assert.match(session.errors.join(), /is kept .*save: /);
  assert.deepEqual((await store.list()).slice(1), [party]);
});
