import assert from "node:assert/strict";
import { test } from "node:test";
import { join, loadModule } from "torchpass";
import { decode } from "../../host-shim/page/peers/messages.js";
import { dungeonOfPeers, NETWORK, playTogether } from "./game.js";
import { addLiar } from "./simulator/liar.js";
import { SimulatedRoom } from "./simulator/room.js";

const module = await loadModule();
const userOf = ({ page }) => page.id.split(":")[0];
const linkOf = ({ session }) => session.view().link;

/** Resolves once the newcomer has a `session` or an `error`. */
async function arrive(room, entry) {
  const player = room.add({ listens: false, ...entry });
  await room.until(() => player.transport ?? player.error, 15_000, "a newcomer is answered");
  const { transport, page: clock } = player;
  if (transport) player.session = await join({ transport, clock, module, seed: room.nowMs });
  return player;
}

async function remove(room, owner, player, ban) {
  owner.session.act({ type: "kick", netId: player.transport.me, ban });
  await room.until(() => player.session.closed, 2000, "the removed player is disconnected");
  assert.equal(linkOf(player), "removed");
  room.kill(player);
}

test("a kicked peer is told and disconnected, and can come back", async () => {
  const { room, players } = await dungeonOfPeers(3);
  await remove(room, players[0], players[1], false);
  await arrive(room, { user: userOf(players[1]) });
  await room.until(() => playTogether(room, room.players), 8000, "all three play");
});

test("a ban outlives the owner, until an heir lifts it", async () => {
  const { room, players } = await dungeonOfPeers(3);
  const [host, pest, friend] = players;
  await remove(room, host, pest, true);
  await room.run(200);
  room.kill(host);
  await room.until(() => playTogether(room, [friend]), 5000, "the friend takes over");
  assert.equal((await arrive(room, { user: userOf(pest) })).error.code, "removed");
  friend.session.act({ type: "unban", userId: userOf(pest) });
  await room.run(500);
  await arrive(room, { user: userOf(pest) });
  await room.until(() => playTogether(room, room.players), 8000, "both play");
});

test("a modified client that ignores its ban hears only of the ban, and is never followed", async () => {
  const { room, players } = await dungeonOfPeers(3);
  const liar = addLiar(room);
  await room.until(() => players[0].transport.players.length === 4, 8000, "the liar is in");
  players[0].session.act({ type: "ban", userId: userOf(liar) });
  await room.run(1000);
  const heard = new Set();
  let closings = 0;
  const { closed } = liar.page.listener;
  liar.page.listener.received = (_, frame) => heard.add(decode(frame).type);
  liar.page.listener.closed = (link) => (closings++, closed(link));
  room.kill(players[0]);
  liar.claim(2);
  await room.run(10_000);
  assert.ok(playTogether(room, players.slice(1)));
  assert.deepEqual([...heard], ["keptOut"]);
  assert.ok(closings >= 2);
});

test("a guest's notice of removal, or its claim to be the opener, moves nobody", async () => {
  const { room, players } = await dungeonOfPeers(3);
  const liar = addLiar(room);
  await room.until(() => players[0].transport.players.length === 4, 8000, "the liar is in");
  await room.run(2500);
  liar.send({ type: "keptOut", why: "banned" });
  Object.assign(liar.roster, {
    opener: userOf(liar),
    isReclaimed: true,
    bans: players.map(userOf),
  });
  liar.claim(9);
  await room.run(8000);
  assert.ok(playTogether(room, players));
  assert.equal(room.ownerOf(players[1]), players[0]);
  assert.throws(() => players[1].transport.reclaim(), { code: "refused" });
  assert.equal((await arrive(room, { reclaim: true })).error.code, "refused");
});

test("a stranger who waits at a lock is passed over as heir, however senior", async () => {
  const { room, players } = await dungeonOfPeers(2);
  const [host, first] = players;
  host.session.act({ type: "lock", on: true });
  room.leave(first);
  await room.run(500);
  const stranger = await arrive(room);
  await room.until(() => linkOf(stranger) === "locked", 3000, "the stranger is told");
  const friend = await arrive(room, { user: userOf(first) });
  await room.until(() => linkOf(friend) === "playing", 3000, "the friend plays");
  await room.run(3000);
  room.kill(host);
  await room.until(() => friend.session.view().locked, 6000, "the friend owns a locked room");
  assert.equal(linkOf(stranger), "locked");
  friend.session.act({ type: "lock", on: false });
  await room.until(() => playTogether(room, [friend, stranger]), 5000, "the stranger gets in");
});

test("strangers at a lock cannot fill the room against a player who has a character", async () => {
  const { room, players } = await dungeonOfPeers(2);
  players[0].session.act({ type: "lock", on: true });
  room.leave(players[1]);
  await room.run(500);
  for (let count = 0; count < 7; count++) addLiar(room);
  await room.until(() => players[0].transport.players.length === 8, 8000, "the room is full");
  const friend = await arrive(room, { user: userOf(players[1]) });
  await room.until(() => linkOf(friend) === "playing", 3000, "the friend plays");
});

for (const isBanned of [false, true]) {
  test(`the opener takes the room back ${isBanned ? "after an heir has banned it" : "from inside"}`, async () => {
    const { room, players } = await dungeonOfPeers(3);
    const [opener, heir] = players;
    room.kill(opener);
    await room.until(() => playTogether(room, room.players), 5000, "an heir takes over");
    if (isBanned) heir.session.act({ type: "ban", userId: userOf(opener) });
    await room.run(500);
    const back = await arrive(room, { user: userOf(opener), reclaim: isBanned });
    if (!isBanned) {
      await room.until(() => playTogether(room, room.players), 8000, "the opener is a guest");
      back.transport.reclaim();
    }
    await room.run(12_000);
    assert.ok(playTogether(room, room.players));
    assert.equal(room.ownerOf(heir), back);
    assert.deepEqual([back.session.view().bans, heir.session.setbacks], [[], []]);
  });
}

for (const size of [2, 4]) {
  test(`in a room of ${size}, an owner that runs no game is replaced`, async () => {
    const room = new SimulatedRoom(1, NETWORK);
    const [idler, ...guests] = await room.fill(size, { behaviour: "dungeon", listens: false });
    for (const [seed, guest] of guests.entries()) {
      guest.session = await join({ transport: guest.transport, clock: guest.page, module, seed });
    }
    const allPlay = () => guests.every(({ session }) => session.view().ready);
    await room.until(allPlay, 10_000, "the guests play");
    await room.run(15_000);
    assert.ok(room.agree() && allPlay());
    assert.notEqual(room.ownerOf(guests[0]), idler);
  });
}
