import assert from "node:assert/strict";
import { test } from "node:test";
import { friends, held, wasTold } from "./friends.js";

const LETTERS = [..."abcdefghijkl"];

async function roomOf({ newRoom, enter, take, wait }, size, options, roomOptions) {
  const room = newRoom(roomOptions);
  const tabs = [];
  for (const letter of LETTERS.slice(0, size)) tabs.push(await enter(letter, room, options));
  await wait(1500);
  for (const [index, tab] of tabs.entries()) await take(tab, LETTERS[index]);
  return { room, tabs };
}

test("twelve who all lose their connections keep everything, though a guest is back first", async () => {
  const evening = friends();
  const { tabs } = await roomOf(evening, 12);
  for (const [index, tab] of tabs.entries()) tab.transport.drop(2000 - 150 * index);
  await evening.wait(4000);
  assert.deepEqual(tabs.map(held), LETTERS);
  assert.deepEqual(tabs.filter(wasTold), []);
});

test("a standby's journal outlasts its connection when the owner never returns", async () => {
  const evening = friends({ storeDelayMs: 500 });
  const { tabs } = await roomOf(evening, 3);
  const [owner, ...guests] = tabs;
  for (const guest of guests) guest.transport.drop(500);
  owner.kill();
  await evening.wait(8000);
  assert.deepEqual(guests.map(held), ["b", "c"]);
  assert.deepEqual(guests.filter(wasTold), []);
});

for (const reconnects of [true, false]) {
  const how = reconnects ? "reconnects" : "is told of the other";
  test(`the half of a split room that ${how} keeps its history as a campaign, and is told`, async () => {
    const evening = friends();
    const { take, wait, leave, saved } = evening;
    const { room, tabs } = await roomOf(evening, 4);
    const [a, b, c, d] = tabs;
    room.split([b.transport, d.transport]);
    await wait(30_000);
    await take(c, "k");
    await take(d, "l");
    await wait(30_000);
    room.merge({ winner: 0, reconnects });
    await wait(10_000);
    assert.deepEqual(tabs.map(held), ["a", "b", "ck", "d"]);
    assert.deepEqual([a, c, d].map(wasTold), [false, false, true]);
    assert.equal(b.heard("saveForked").length, 1);
    await leave(...tabs);
    assert.ok((await saved("b")).includes("abcdl"));
  });

  for (const remembers of [true, false]) {
    const where = remembers ? "remembers its campaign" : "remembers nothing";
    test(`a half that began afresh does not win over one that ${how}, in a room that ${where}`, async () => {
      const evening = friends();
      const { room, tabs } = await roomOf(evening, 4, { standbys: 1 }, { remembers });
      const bare = tabs.slice(1).filter((tab) => !tab.session.view().standby);
      room.split(bare.map((tab) => tab.transport));
      await evening.wait(10_000);
      assert.deepEqual(
        [bare.map(held), bare.map(wasTold)],
        [
          ["", ""],
          [true, true],
        ],
      );
      await evening.take(bare[0], "l");
      room.merge({ winner: 1, reconnects });
      await evening.wait(10_000);
      assert.deepEqual(tabs.map(held), ["a", "b", "c", "d"]);
      assert.ok((await evening.saved(bare[0].browser.name)).includes("l"));
    });
  }
}

test("a guest is told when the owner comes back from an older save, however long it then ran", async () => {
  const { newRoom, enter, take, wait, browser } = friends();
  const room = newRoom();
  const [owner, guest] = [await enter("A", room, { standbys: 0 }), await enter("B", room)];
  const [{ bytes }] = await browser("A").store.list();
  await take(guest, "b");
  guest.transport.drop(20_000);
  owner.kill();
  await enter("A", room, { standbys: 0, save: bytes });
  await wait(22_000);
  assert.deepEqual([held(guest), guest.heard("rolledBack").length], ["", 1]);
});

test("an owner who was cut off makes no copy of what was never confirmed", async () => {
  const evening = friends();
  const { tabs } = await roomOf(evening, 2);
  const [a, b] = tabs;
  a.transport.drop(3000, 1000);
  a.take("relic-k");
  await evening.wait(2000);
  assert.deepEqual(await evening.saved("a"), ["abk"]);
  await evening.take(b, "l");
  await evening.wait(10_000);
  assert.deepEqual([held(a), a.heard("saveForked"), wasTold(a)], ["a", [], false]);
  await evening.leave(a, b);
  assert.deepEqual(await evening.saved("a"), ["abl"]);
});

test("a player who joins while a friend's reward is unconfirmed is still told of a later loss", async () => {
  for (let leadMs = 0; leadMs <= 200; leadMs += 50) {
    const { newRoom, open, enter, take, wait, leave, playTogether, playAlone } = friends();
    await playTogether();
    await playAlone("B", "c");
    const room = newRoom();
    const [a, c] = [await enter("A", room), await enter("C", room)];
    await take(c, "d");
    await leave(c);
    const b = await enter("B", room);
    const back = open("C", room);
    await wait(leadMs);
    a.take("relic-e");
    await wait(1000);
    assert.equal(held(back), "d");
    a.session.act({ type: "adoptSave", netId: b.session.me });
    await wait(3000);
    assert.deepEqual([held(back), wasTold(back)], ["", true], `${leadMs} ms after joining`);
  }
});
