// What a browser's store holds after tabs, reloads, damage and the player's own tidying.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Campaigns, memoryStore, readSave } from "torchpass";
import { fileStore } from "torchpass/node";
import { temporaryFolder } from "../helpers.js";
import { friends, held } from "./friends.js";
import { module } from "./tab.js";

for (const [kind, plain] of [
  ["our own store", false],
  ["a store with only list and put", true],
]) {
  const traits = { plain, storeDelayMs: 50 };

  for (const end of ["leave", "close"]) {
    test(`an idle tab that is last to ${end} takes nothing from the one that played, in ${kind}`, async () => {
      const { enter, take, wait, playAlone, saved } = friends(traits);
      await playAlone("A", "a");
      const [idle, playing] = [await enter("A"), await enter("A")];
      await take(playing, "b");
      playing[end]();
      await wait(end === "leave" ? 60_000 : 100);
      idle[end]();
      await wait(1000);
      assert.equal(held(await enter("A")), "ab");
      assert.deepEqual(await saved("A"), ["ab"]);
    });

    test(`two tabs that earn in the same instant and ${end} keep both histories, in ${kind}`, async () => {
      const { enter, until, wait, playAlone, saved } = friends(traits);
      await playAlone("A", "a");
      const tabs = [await enter("A"), await enter("A")];
      tabs[0].take("relic-b");
      tabs[1].take("relic-c");
      await until(() => tabs.every((tab) => held(tab).length === 2));
      for (const tab of tabs) tab[end]();
      await wait(2000);
      const next = await enter("A");
      assert.deepEqual(await saved("A"), ["ab", "ac"]);
      assert.ok([...tabs, next].some((tab) => tab.heard("saveForked").length > 0));
    });
  }

  test(`reloads and handovers breed no copies, in ${kind}`, async () => {
    const { newRoom, enter, take, wait, saved } = friends(traits);
    const room = newRoom();
    const tabs = [await enter("A", room), await enter("B", room)];
    for (const [turn, letter] of [..."abcdefgh"].entries()) {
      await wait(1500);
      const tab = tabs[turn % 2];
      if (turn % 3 === 0) room.setOwner(tab.transport);
      await wait(1000);
      await take(tab, letter);
      tab.close();
      tabs[turn % 2] = await enter(tab.browser.name, room);
      assert.deepEqual(tab.heard("saveForked"), []);
    }
    await wait(6000);
    assert.deepEqual([await saved("A"), await saved("B")], [["abcdefgh"], ["abcdefgh"]]);
  });
}

test("a lone player who is killed just after a reward still has it", async () => {
  const { enter, take, wait } = friends();
  const tab = await enter("A");
  await take(tab, "a");
  await wait(50);
  tab.kill();
  assert.equal(held(await enter("A")), "a");
});

test("a save that descends from the stored one replaces it, though an item was dropped", async () => {
  const { enter, until, leave, playAlone, saved } = friends();
  await playAlone("A", "a");
  const tab = await enter("A");
  tab.session.act({ type: "drop", index: 0 });
  await until(() => held(tab) === "");
  await leave(tab);
  assert.deepEqual(await saved("A"), [""]);
});

test("a save that holds every reward of the stored one replaces it, whatever its descent", async () => {
  const { enter, take, leave, playAlone, saved } = friends();
  await playAlone("A", "a");
  const [first, second] = [await enter("A"), await enter("A")];
  await take(first, "b");
  await leave(first);
  await take(second, "b");
  await take(second, "c");
  await leave(second);
  assert.deepEqual(await saved("A"), ["abc"]);
});

test("when a save is damaged, play goes on from its earlier revision and says so", async () => {
  const { enter, playAlone, browser } = friends();
  await playAlone("A", "a");
  await playAlone("A", "b");
  const { store } = browser("A");
  const [latest] = await store.list();
  const damaged = { ...latest, bytes: latest.bytes.slice(0, -1) };
  await store.put(damaged);

  const tab = await enter("A");
  assert.deepEqual([held(tab), tab.heard("rolledBack").length], ["a", 1]);
  assert.match(tab.errors.join(), /is kept but cannot be opened/);
  assert.deepEqual(
    (await store.list()).find((it) => it.campaign === latest.campaign),
    damaged,
  );
});

/** The files of one campaign: with relic a, then b as well, and another way with c. */
async function threeFiles() {
  const { playAlone, browser } = friends();
  const file = async () => (await browser("A").store.list())[0].bytes;
  await playAlone("A", "a");
  const a = await file();
  await playAlone("A", "b");
  const ab = await file();
  await playAlone("A", "c", 0, { save: a });
  return { a, ab, ac: await file() };
}

const STORES = {
  memory: () => memoryStore(),
  files: (context) => fileStore(temporaryFolder(context)),
  "list and put": () => (({ list, put }) => ({ list, put }))(memoryStore()),
};

for (const [kind, storeFor] of Object.entries(STORES)) {
  test(`campaigns can be imported, named and deleted in a store of ${kind}`, async (context) => {
    const { a, ab, ac } = await threeFiles();
    const campaigns = new Campaigns(storeFor(context), module);
    const outcomes = [];
    for (const file of [a, ab, a, ab, ac]) outcomes.push((await campaigns.import(file)).outcome);
    assert.deepEqual(outcomes, ["added", "replaced", "alreadyHeld", "alreadyHeld", "keptBeside"]);
    await assert.rejects(campaigns.import(a.slice(1)), /^Error: save: /);

    const id = readSave(module, a).campaign;
    await campaigns.rename(id, " removed ");
    const [fork, first] = await campaigns.list();
    assert.deepEqual([fork.id, fork.bytes, fork.name], [`${id}-2`, ac, undefined]);
    assert.deepEqual([first.id, first.bytes, first.earlier, first.name], [id, ab, a, "removed"]);
    assert.equal(first.savedAtMs > 0, kind !== "list and put");

    await campaigns.delete(id);
    await assert.rejects(campaigns.delete(id), /no campaign/);
    await campaigns.import(ab);
    const [again] = await campaigns.list();
    assert.deepEqual([again.id, again.name, again.earlier], [id, undefined, undefined]);
  });
}

test("a save of the first release is replaced by what is played from it, and kept as the earlier one", async () => {
  const file = (name) =>
    new Uint8Array(readFileSync(new URL(`../fixtures/release-0.1/${name}`, import.meta.url)));
  const { browser, enter, until, leave, campaigns, newRoom } = friends();
  const bytes = file("built-in.tpsave");
  const { campaign, revision, version, characters } = readSave(module, bytes);
  await browser("A").store.put({ campaign, revision, bytes });
  const tab = await enter("A", newRoom(), { world: undefined });
  tab.session.act({ type: "autopilot", on: true });
  await until(() => tab.rewards?.xp > 0 || tab.rewards?.items.length > 0);
  await leave(tab);

  const [only, ...others] = await campaigns("A").list();
  assert.deepEqual([version, only.id, only.summary.version, others], [1, campaign, 2, []]);
  assert.equal(only.summary.characters.length, characters.length + 1);
  assert.deepEqual(only.earlier, bytes);
  assert.equal((await campaigns("A").import(bytes)).outcome, "alreadyHeld");
});
