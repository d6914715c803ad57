import assert from "node:assert/strict";
import { test } from "node:test";
import { MAX_PEERS } from "torchpass/peers";
import { carried, inSight, takePotion } from "../shim/dungeon.js";
import { dungeonOfPeers, playTogether } from "./game.js";

/** The potion exists once, in this player's hand, and the game still takes its orders. */
function assertKeepsPotion({ session }, until) {
  assert.deepEqual(
    [carried(session), inSight(session, "item"), session.setbacks],
    [["potion"], [], []],
  );
  session.act({ type: "drop", hand: "left" });
  until(() => carried(session).length === 0 && inSight(session, "item").length === 1);
}

test("play resumes within 4 s of a killed owner, with the loot that was just confirmed", async (t) => {
  const times = [];
  for (const size of [2, 3, 4, MAX_PEERS]) {
    for (let seed = 1; seed <= 4; seed++) {
      const { room, players, until } = await dungeonOfPeers(size, seed);
      const [owner, ...survivors] = players;
      takePotion(players.at(-1).session, until);
      room.kill(owner);
      const stopped = new Set();
      const hasResumed = () => {
        for (const each of survivors) if (!each.session.view().ready) stopped.add(each);
        return playTogether(room, survivors);
      };
      times.push(await room.until(hasResumed, 4000, "play resumes"));
      assert.ok(
        survivors.slice(1).every((guest) => stopped.has(guest)),
        "no `ready` is stale",
      );
      assertKeepsPotion(players.at(-1), until);
    }
  }
  t.diagnostic(`play resumed after ${Math.min(...times)} to ${Math.max(...times)} ms`);
});

test("loot outlives one killed owner after another, with no signalling", async () => {
  const { room, players, until } = await dungeonOfPeers(5);
  room.network.hasSignalling = false;
  takePotion(players[4].session, until);
  for (const owner of players.slice(0, 4)) {
    room.kill(owner);
    await room.until(() => playTogether(room, room.players), 4000, "play resumes");
    await room.run(1000);
  }
  assert.equal(players[4].transport.canInvite, false);
  assertKeepsPotion(players[4], until);
});

test("an owner who leaves is not waited for", async () => {
  const { room, players, until } = await dungeonOfPeers(3);
  takePotion(players[2].session, until);
  await players[0].session.leave();
  await room.until(() => playTogether(room, players.slice(1)), 1500, "play resumes");
  assertKeepsPotion(players[2], until);
});

test("after a split everyone plays the larger side's game, though the owner was on the other", async () => {
  const { room, players, until } = await dungeonOfPeers(5);
  const [smaller, larger] = [players.slice(0, 2), players.slice(2)];
  room.network.cut(...[smaller, larger].map((side) => side.map(({ page }) => page)));
  await room.run(20_000);
  takePotion(smaller[1].session, until);
  takePotion(larger[1].session, until);
  room.network.heal();
  await room.until(() => playTogether(room, players), 10_000, "the sides merge");
  assert.deepEqual(carried(smaller[1].session), []);
  assertKeepsPotion(larger[1], until);
});

test("a guest whose link fails for a while is warned, and gets its character back", async () => {
  const { room, players, until } = await dungeonOfPeers(2);
  const [owner, guest] = players;
  takePotion(guest.session, until);
  const warnings = [];
  guest.session.on("event", ({ name, data }) => name === "warning" && warnings.push(data.code));
  room.network.cut([owner.page], [guest.page]);
  await room.run(4000);
  assert.deepEqual(warnings, ["cutOff"]);
  room.network.heal();
  await room.until(() => playTogether(room, players), 5000, "the guest returns");
  assert.equal(room.ownerOf(guest), owner);
  assertKeepsPotion(guest, until);
});

test("a guest who cannot reach the owner is told within 15 s, with what to try", async () => {
  const { room, players } = await dungeonOfPeers(3);
  const [owner, , guest] = players;
  const heard = [];
  guest.transport.onStatus((status) => heard.push(status));
  guest.session.on("closed", (reason) => heard.push(reason));
  room.network.cut([owner.page], [guest.page]);
  await room.until(() => guest.session.closed, 15_000, "it is told");
  assert.deepEqual(heard.slice(0, 2), ["reconnecting", "gone"]);
  assert.match(heard[2], /cannot reach the other players. Try another network/);
  assert.ok(playTogether(room, players.slice(0, 2)));
});
