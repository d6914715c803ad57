// Which history a room plays when friends bring different saves, and what becomes of the other.

import assert from "node:assert/strict";
import { test } from "node:test";
import { friends, held, wasTold } from "./friends.js";

const MINUTE_MS = 60_000;

for (const [seeds, options] of [
  ["their own seeds", {}],
  ["one fixed seed", { seed: 7 }],
]) {
  test(`friends who each played on with ${seeds} keep both histories, and the joiner is told`, async () => {
    const { newRoom, enter, wait, leave, playTogether, playAlone, saved } = friends();
    await playTogether();
    await playAlone("B", "c", 10 * MINUTE_MS, options);
    await playAlone("A", "d", 11 * MINUTE_MS, options);
    const room = newRoom();
    const [a, b] = [await enter("A", room), await enter("B", room)];
    await wait(10_000);
    assert.deepEqual([held(a), held(b)], ["ad", "b"]);
    assert.equal(b.heard("saveForked").length, 1);
    await leave(a, b);
    assert.deepEqual([await saved("A"), await saved("B")], [["abd"], ["abc", "abd"]]);
  });
}

test("a room goes on from a joiner's later save, however long its owner idled", async () => {
  const { newRoom, enter, leave, playTogether, playAlone, saved } = friends();
  await playTogether();
  await playAlone("B", "c");
  await playAlone("A", undefined, MINUTE_MS);
  const room = newRoom();
  const [a, b] = [await enter("A", room), await enter("B", room)];
  assert.deepEqual([held(a), held(b)], ["a", "bc"]);
  assert.deepEqual([a, b].map(wasTold), [false, false]);
  await leave(a, b);
  assert.deepEqual([await saved("A"), await saved("B")], [["abc"], ["abc"]]);
});

for (const remembers of [true, false]) {
  const where = remembers ? "remembers its campaign" : "remembers nothing";
  test(`a room that ${where} finds a joiner's later save behind the one last played`, async () => {
    const { newRoom, enter, playTogether, playAlone } = friends();
    await playTogether();
    await playAlone("B", "c");
    await playAlone("B", "k", 0, { campaign: null });
    const room = newRoom({ remembers });
    await enter("A", room);
    assert.equal(held(await enter("B", room)), "bc");
  });
}

for (const [earned, kept] of [
  [undefined, ["abc"]],
  ["d", ["abc", "abd"]],
]) {
  const room = earned ? "has moved on too" : "has earned nothing";
  test(`a later save is kept when its holder is named owner while joining a room that ${room}`, async () => {
    const { newRoom, open, enter, take, wait, leave, playTogether, playAlone, saved } = friends();
    await playTogether();
    await playAlone("B", "c", 10 * MINUTE_MS);
    const room = newRoom();
    const a = await enter("A", room);
    if (earned) await take(a, earned);
    const b = open("B", room);
    room.setOwner(b.transport);
    await wait(10_000);
    assert.equal(held(b), earned ? "b" : "bc");
    assert.equal(b.heard("saveOffered").length, earned ? 1 : 0);
    await leave(a, b);
    assert.deepEqual(await saved("B"), kept);
  });
}

test("an owner who has earned something is offered the save, and taking it loses nothing", async () => {
  const { newRoom, enter, take, wait, leave, playTogether, playAlone, saved } = friends();
  await playTogether();
  await playAlone("B", "c");
  const room = newRoom();
  const a = await enter("A", room);
  await take(a, "d");
  const b = await enter("B", room);
  const offers = () => a.heard("saveOffered").map(({ data }) => data.netId);
  assert.deepEqual([offers(), held(a), held(b)], [[b.session.me], "ad", "b"]);

  a.session.act({ type: "adoptSave", netId: b.session.me });
  await wait(10_000);
  assert.deepEqual([held(a), held(b), wasTold(a), offers().length], ["a", "bc", true, 1]);
  await leave(a, b);
  assert.deepEqual(await saved("A"), ["abc", "abd"]);
  assert.deepEqual(await saved("B"), ["abc", "abd"]);
});

test("only an owner with an offer can adopt a save", async () => {
  const { newRoom, enter } = friends();
  const room = newRoom();
  const [a, b] = [await enter("A", room), await enter("B", room)];
  a.session.act({ type: "adoptSave", netId: b.session.me });
  b.session.act({ type: "adoptSave", netId: a.session.me });
  const reasons = [a, b].map((tab) => tab.heard("refused")[0].data.reason);
  assert.deepEqual(reasons, ["noOffer", "notOwner"]);
});

for (const earned of [undefined, "f"]) {
  const friend = earned ? "has found something" : "is waiting";
  test(`a host who returns to a friend who ${friend} in the empty room brings the campaign back`, async () => {
    const { newRoom, enter, take, wait, leave, saved } = friends();
    const room = newRoom();
    const host = await enter("Host", room);
    await take(host, "a");
    host.close();
    const friend = await enter("Friend", room);
    assert.equal(friend.heard("campaignAway").length, 1);
    if (earned) await take(friend, earned);

    const back = await enter("Host", room);
    await wait(5000);
    assert.deepEqual([held(back), held(friend), wasTold(friend)], ["a", "", Boolean(earned)]);
    await leave(back, friend);
    assert.deepEqual(await saved("Friend"), earned ? ["a", "f"] : ["a"]);
    assert.deepEqual(await saved("Host"), ["a"]);
  });
}

test("a new campaign is not displaced by a guest's own", async () => {
  const { newRoom, enter, leave, playAlone, saved } = friends();
  await playAlone("B", "b");
  const room = newRoom();
  const [a, b] = [await enter("A", room), await enter("B", room)];
  assert.deepEqual([held(b), a.heard("saveOffered"), b.heard("saveForked")], ["", [], []]);
  await leave(a, b);
  assert.deepEqual(await saved("B"), ["", "b"]);
});

test("a host who opens an emptied room with another campaign keeps it", async () => {
  const { newRoom, enter, leave, playTogether } = friends();
  const room = newRoom();
  await playTogether(room);
  const [a, b] = [await enter("A", room, { campaign: null }), await enter("B", room)];
  assert.deepEqual([held(a), held(b), a.heard("campaignAway")], ["", "", []]);
  await leave(a, b);
});

for (const earned of [undefined, "f"]) {
  const outcome = earned
    ? "is offered to a friend who has found something"
    : "displaces a blank one";
  test(`in a room with no server, the campaign of a host who returns ${outcome}`, async () => {
    const { newRoom, enter, take, wait, leave, playAlone, saved } = friends();
    const room = newRoom({ remembers: false, id: "K7QM-2XWD-9HTB" });
    const host = await enter("Host", room);
    await take(host, "a");
    await leave(host);
    await playAlone("Host", "k", 0, { campaign: null });
    const friend = await enter("Friend", room);
    if (earned) await take(friend, earned);

    const back = await enter("Host", room);
    const offers = friend.heard("saveOffered");
    assert.equal(offers.length, earned ? 1 : 0);
    for (const { data } of offers) friend.session.act({ type: "adoptSave", netId: data.netId });
    await wait(5000);
    assert.equal(held(back), "a");
    await leave(back, friend);
    assert.deepEqual(await saved("Friend"), earned ? ["a", "f"] : ["a"]);
  });
}
