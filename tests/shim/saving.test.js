import assert from "node:assert/strict";
import { test } from "node:test";
import { memoryStore } from "torchpass";
import { fileStore } from "torchpass/node";
import { temporaryFolder } from "../helpers.js";
import { rowOf, settle, virtualRoom } from "./support.js";

/** Joins alone with a fixed seed, attacks once and leaves. */
async function playOnce(store, options) {
  const { clock, enter } = virtualRoom({ store, persist: true });
  const session = await enter("A", options);
  const xpBefore = rowOf(session).xp;
  session.act({ type: "attack" });
  clock.advance(1000);
  const xpAfter = rowOf(session).xp;
  await session.leave();
  return { xpBefore, xpAfter, errors: session.errors.map(({ message }) => message) };
}

const stored = async (store, campaign) =>
  (await store.list()).find((save) => save.campaign === campaign);

const flipped = (bytes) => bytes.map((byte, at) => (at === bytes.length - 6 ? byte ^ 1 : byte));

test("leaving saves, and the next join reopens the campaign", async (context) => {
  const folder = temporaryFolder(context);
  const first = await playOnce(fileStore(folder));
  const second = await playOnce(fileStore(folder), { seed: 99 });
  assert.ok(first.xpAfter >= 10);
  assert.equal(second.xpBefore, first.xpAfter);
  assert.equal((await fileStore(folder).list()).length, 1);
});

test("the party game saves nothing unless asked to", async () => {
  const store = memoryStore();
  await playOnce(store, { persist: undefined });
  assert.deepEqual(await store.list(), []);
});

const SPOILERS = {
  damaged: flipped,
  "cut short": (bytes) => bytes.slice(0, 10),
  empty: () => new Uint8Array(0),
  oversized: () => new Uint8Array(5 << 20),
};

for (const [fault, spoil] of Object.entries(SPOILERS)) {
  test(`a save that is ${fault} is reported and kept, though the seed draws its id again`, async () => {
    const store = memoryStore();
    await playOnce(store);
    const [good] = await store.list();
    const bad = { ...good, bytes: spoil(good.bytes) };
    await store.put(bad);

    const afresh = await playOnce(store);
    const reopened = await playOnce(store);

    assert.equal(afresh.xpBefore, 0);
    assert.equal(afresh.errors.length, 1);
    assert.match(afresh.errors[0], new RegExp(`^campaign ${bad.campaign} is kept .*save: `));
    assert.equal(reopened.xpBefore, afresh.xpAfter);
    assert.deepEqual(await stored(store, bad.campaign), bad);
    assert.equal((await store.list()).length, 2);
  });
}

test("a bad save is kept even when a newer campaign hides it from the join", async () => {
  const store = memoryStore();
  await playOnce(store);
  const [good] = await store.list();
  const bad = { ...good, bytes: flipped(good.bytes) };
  await store.put(bad);
  await playOnce(store, { seed: 2 });

  const { errors } = await playOnce(store, { save: good.bytes });

  assert.match(errors.join(), /is kept/);
  assert.deepEqual(await stored(store, bad.campaign), bad);
});

test("a new campaign never replaces an old one, and either can be reopened by name", async () => {
  const store = memoryStore();
  const first = await playOnce(store);
  const [old] = await store.list();
  assert.equal((await playOnce(store, { campaign: null })).xpBefore, 0);
  const [{ campaign: newer }] = await store.list();
  const { xpAfter } = await playOnce(store);
  assert.deepEqual(await stored(store, old.campaign), old);
  assert.equal((await playOnce(store, { campaign: old.campaign })).xpBefore, first.xpAfter);
  assert.equal((await playOnce(store, { campaign: newer })).xpBefore, xpAfter);
});

test("a save that was asked for must open, or the join fails", async () => {
  await assert.rejects(playOnce(memoryStore(), { campaign: "nope" }), /no campaign "nope"/);
  await assert.rejects(playOnce(undefined, { save: Uint8Array.of(1, 2) }), /^Error: save: /);
});

test("a full store is reported once, play goes on, and saving resumes with room", async () => {
  const disk = memoryStore();
  let full = true;
  const put = (save) => (full ? Promise.reject(new Error("no space left")) : disk.put(save));
  const { clock, enter } = virtualRoom({ store: { list: disk.list, put }, persist: true });
  const session = await enter("A");
  for (let attacks = 0; attacks < 3; attacks++) {
    session.act({ type: "attack" });
    clock.advance(30_000);
    await settle();
  }
  const { xp } = rowOf(session);
  full = false;
  await session.leave();
  assert.deepEqual(session.errors.map(String), [
    "Error: the game is not being saved: no space left",
  ]);
  assert.equal((await playOnce(disk)).xpBefore, xp);
});

test("a store that cannot be read is reported and never written to", async (context) => {
  const store = { list: () => Promise.reject(new Error("denied")), put: context.mock.fn() };
  const { errors, xpAfter } = await playOnce(store);
  assert.deepEqual(errors, ["the saves cannot be read: denied"]);
  assert.ok(xpAfter >= 10);
  assert.equal(store.put.mock.callCount(), 0);
});

test("a slow store gets one write at a time, and then only the newest", async () => {
  const writes = [];
  const put = (save) => new Promise((resolve) => writes.push({ save, resolve }));
  const { clock, enter } = virtualRoom({ store: { list: async () => [], put }, persist: true });
  const session = await enter("A");
  for (let attacks = 0; attacks < 4; attacks++) {
    session.act({ type: "attack" });
    clock.advance(30_000);
    await settle();
  }
  assert.equal(writes.length, 1);
  const leaving = session.leave();
  writes[0].resolve();
  await settle();
  writes[1].resolve();
  await leaving;
  assert.equal(writes.length, 2);
  assert.ok(writes[1].save.revision >= writes[0].save.revision + 3);
});
