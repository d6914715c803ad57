import assert from "node:assert/strict";
import { test } from "node:test";
import { carried, dungeonOf, inSight, takePotion } from "./dungeon.js";

const leads = (session) => session.view().role === "owner" && session.view().ready;
const setbacks = ({ events }) => events.filter(({ name }) => /restarted|rolledBack/.test(name));

/** The potion exists once, in this guest's hand, and the guest can still act on it. */
function assertPlaysOn(guest, { clock, until }) {
  clock.advance(3000);
  until(() => guest.view().ready);
  assert.deepEqual([carried(guest), inSight(guest, "item"), setbacks(guest)], [["potion"], [], []]);
  guest.act({ type: "drop", hand: "left" });
  until(() => carried(guest).length === 0 && inSight(guest, "item").length === 1);
  assert.deepEqual(guest.errors, []);
}

test("loot that was just confirmed outlives five crashed owners in a row", async () => {
  const dungeon = await dungeonOf([..."ABCDEFG"]);
  const { sessions, until } = dungeon;
  takePotion(sessions[6], until);
  for (let crashes = 0; crashes < 5; crashes++) {
    sessions[crashes].crash();
    until(() => leads(sessions[crashes + 1]) && sessions[6].view().ready, 2500);
    assert.deepEqual(carried(sessions[6]), ["potion"]);
    // The promise needs a holder to survive, so the new owner is given time to feed one.
    until(() => sessions.slice(crashes + 2).some((guest) => guest.view().standby), 2500);
  }
  assertPlaysOn(sessions[6], dungeon);
});

test("loot outlives an owner, and a successor that crashes at any point of its takeover", async () => {
  for (let survivedMs = 0; survivedMs <= 600; survivedMs += 100) {
    const dungeon = await dungeonOf([..."ABCD"]);
    const { clock, sessions, until } = dungeon;
    takePotion(sessions[3], until);
    sessions[0].crash();
    clock.advance(survivedMs);
    sessions[1].crash();
    assertPlaysOn(sessions[3], dungeon);
  }
});

test("with no standbys, an owner who hands over still passes everything on", async () => {
  const dungeon = await dungeonOf([..."ABC"], { standbys: 0 });
  const { room, sessions, until } = dungeon;
  takePotion(sessions[2], until);
  room.setOwner(sessions[1].me);
  until(() => leads(sessions[1]));
  await sessions[0].leave();
  assertPlaysOn(sessions[2], dungeon);
});

test("a player who is made owner as it joins fetches the world", async () => {
  const dungeon = await dungeonOf([..."AB"]);
  const { room, enter, sessions, until } = dungeon;
  takePotion(sessions[1], until);
  const newcomer = await enter("C");
  room.setOwner(newcomer.me);
  sessions[0].crash();
  until(() => leads(newcomer));
  assertPlaysOn(sessions[1], dungeon);
});

test("an owner frozen for a minute wakes as a guest, and undoes nothing", async () => {
  const dungeon = await dungeonOf([..."ABC"]);
  const { clock, room, sessions, until } = dungeon;
  room.freeze(sessions[0].me, 60_000);
  room.setOwner(sessions[1].me);
  until(() => leads(sessions[1]));
  takePotion(sessions[2], until);
  clock.advance(62_000);
  until(() => sessions[0].view().ready);
  assert.deepEqual(sessions.map(leads), [false, true, false]);
  assertPlaysOn(sessions[2], dungeon);
});

test("when no journal survives, the room restarts and says so", async () => {
  const { sessions, until } = await dungeonOf([..."ABC"], { standbys: 0 });
  sessions[0].crash();
  until(() => leads(sessions[1]) && sessions.slice(1).every((guest) => setbacks(guest).length > 0));
  until(() => sessions[2].view().ready);
});

test("a returning user gets its character once, and a reused netId gets nothing", async () => {
  const dungeon = await dungeonOf([..."AB"]);
  const { room, enter, sessions, until } = dungeon;
  takePotion(sessions[1], until);
  sessions[1].crash();
  const stranger = await enter("C", { netId: sessions[1].me });
  const returned = await enter("B");
  until(() => stranger.view().ready && returned.view().ready);
  assert.deepEqual([carried(stranger), carried(returned)], [[], ["potion"]]);

  room.freeze(returned.me, 600_000);
  const again = await enter("B");
  until(() => again.view().ready);
  assertPlaysOn(again, dungeon);
  assert.deepEqual(
    again
      .view()
      .party.map((row) => row.name)
      .sort(),
    ["A", "B", "C"],
  );
});
