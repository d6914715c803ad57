import assert from "node:assert/strict";
import { test } from "node:test";
import { MAX_PEERS } from "torchpass/peers";
import { encode } from "../../host-shim/page/peers/messages.js";
import { NETWORK } from "./game.js";
import { addLiar } from "./simulator/liar.js";
import { diceOf } from "./simulator/network.js";
import { SimulatedRoom } from "./simulator/room.js";

const worldOf = (length) => Uint8Array.from({ length }, (_, at) => (at * 7 + (at >> 8)) % 251);

async function outcomeOf(room, player, limitMs = 15_000) {
  await room.until(() => player.transport ?? player.error, limitMs, "the player is told");
  return player.error?.code ?? "in";
}

test("a joiner gets the room's world and options, whatever world it came with", async () => {
  // One part, a whole number of stretches, and enough to take longer than a joiner would wait.
  for (const length of [1, 16 * 16_383, 12_000_000]) {
    const room = new SimulatedRoom(1, { ...NETWORK, delayMs: 100 });
    const world = worldOf(length);
    await room.fill(1, { behaviour: "dungeon", world });
    const progress = [];
    const joiner = room.add({ world: worldOf(5), onProgress: (...bytes) => progress.push(bytes) });
    assert.equal(await outcomeOf(room, joiner, 60_000), "in");
    assert.equal(Buffer.compare(joiner.transport.world, world), 0);
    assert.deepEqual(joiner.transport.options, { behaviour: "dungeon" });
    assert.deepEqual(progress.at(-1), [length, length]);
  }
});

test("a joiner that has the world is not sent it", async () => {
  const room = new SimulatedRoom(1, NETWORK);
  await room.fill(1, { world: worldOf(50_000) });
  const joiner = room.add({ world: worldOf(50_000), onProgress: () => assert.fail("downloaded") });
  assert.equal(await outcomeOf(room, joiner), "in");
  assert.equal(joiner.transport.world.length, 50_000);
});

test("a joiner whose owner is killed halfway through the world gets it from the heir", async () => {
  const room = new SimulatedRoom(1, NETWORK);
  const world = worldOf(2_000_000);
  const [owner] = await room.fill(2, { world });
  const onProgress = (bytes) => bytes > 1_000_000 && owner.page.isAlive && room.kill(owner);
  const joiner = room.add({ onProgress });
  assert.equal(await outcomeOf(room, joiner), "in");
  assert.deepEqual([owner.page.isAlive, Buffer.compare(joiner.transport.world, world)], [false, 0]);
});

test("a world that is not the one that the room names is refused", async () => {
  const room = new SimulatedRoom(1, NETWORK);
  const [owner] = await room.fill(1, { world: worldOf(50_000) });
  owner.transport.world[40_000] ^= 1;
  assert.equal(await outcomeOf(room, room.add()), "refused");
});

test("one player too many is pointed to the relay, even when two ask for the last place", async () => {
  const room = new SimulatedRoom(1, NETWORK);
  const [owner, guest] = await room.fill(MAX_PEERS - 1);
  const rivals = [room.add(), room.add()];
  const outcomes = [await outcomeOf(room, rivals[0]), await outcomeOf(room, rivals[1])];
  assert.deepEqual(outcomes.sort(), ["in", "roomFull"]);
  assert.match(rivals.find(({ error }) => error).error.message, /relay with torchpass serve/);
  assert.equal(owner.transport.players.length, MAX_PEERS);
  room.leave(guest);
  assert.equal(await outcomeOf(room, room.add()), "in");
});

test("a joiner is told within 15 s that the room is empty, out of reach, or not to be found", async () => {
  const room = new SimulatedRoom(1, NETWORK);
  const waiting = [room.add(), room.add()];
  for (const each of waiting) assert.equal(await outcomeOf(room, each), "noSuchRoom");

  const [owner] = await room.fill(2);
  const joiner = room.add();
  room.network.cut([owner.page], [joiner.page]);
  assert.equal(await outcomeOf(room, joiner), "unreachable");

  room.network.hasSignalling = false;
  assert.equal(await outcomeOf(room, room.add()), "serverGone");
});

test("a room that is opened again gives way to a friend who is still in it", async () => {
  for (let seed = 1; seed <= 10; seed++) {
    const room = new SimulatedRoom(seed, NETWORK);
    const [friend] = await room.fill(1);
    room.add({ opening: { behaviour: "party", isReopening: true } });
    await room.until(() => room.agree(), 5000, "the rooms merge");
    assert.deepEqual([room.ownerOf(friend), friend.resets], [friend, 0]);
  }
});

test("friends who all open the room again end up together, unless their worlds differ", async () => {
  const room = new SimulatedRoom(1, NETWORK);
  const opening = { behaviour: "party", isReopening: true };
  const friends = [1, 2, 3].map(() => room.add({ opening, world: worldOf(10) }));
  const other = room.add({ opening, world: worldOf(11) });
  await room.run(10_000);
  assert.ok(room.agree(friends) && room.agree([other]));
});

/** An owner and a guest, whose packets are noted, and a modified client that has a place. */
async function roomWithLiar() {
  const room = new SimulatedRoom(1, NETWORK);
  const players = await room.fill(2, { world: worldOf(20_000), listens: false });
  const heard = [];
  const ignore = () => {};
  const message = (from, bytes) => heard.push([from, ...bytes]);
  players[1].transport.listen({ joined: ignore, left: ignore, ownerChanged: ignore, message });
  const liar = addLiar(room);
  await room.run(4000);
  const [owner, guest, me] = liar.roster.members.map(({ netId }) => netId);
  return { room, players, liar, heard, netIds: { owner, guest, me } };
}

test("a packet's sender is the link that it came on, whatever it says", async () => {
  const { room, liar, heard, netIds } = await roomWithLiar();
  liar.send({ type: "packet", from: netIds.owner, to: netIds.guest, bytes: Uint8Array.of(1) });
  liar.send({ type: "packet", from: netIds.me, to: netIds.guest, bytes: Uint8Array.of(2) });
  await room.run(1000);
  assert.deepEqual(heard, [[netIds.me, 2]]);
});

test("a guest's forged rosters and damaged frames change nothing", async () => {
  const { room, players, liar } = await roomWithLiar();
  const seen = () => players.map(({ transport }) => [transport.owner, transport.players]);
  const before = seen();
  const { roster } = liar;
  liar.send({ ...roster, members: roster.members.slice(0, 1) });
  liar.send({ type: "worldPart", bytes: new Uint8Array(100) });
  const dice = diceOf(1);
  const odd = [null, -1, 1.5, 2 ** 60, "", "\ud800", [], [null], {}, true];
  const status = { type: "status", sequence: 0, owner: null, epoch: 0, request: null };
  const own = { ...roster, owner: liar.page.id };
  for (const message of [own, status, { type: "wantWorld", offset: 0 }]) {
    for (const key of Object.keys(message)) {
      for (const value of odd) liar.send({ ...message, [key]: value });
    }
    for (let count = 0; count < 200; count++) {
      const frame = encode(message);
      frame[dice.between(0, frame.length - 1)] = dice.between(0, 255);
      liar.send(frame);
      liar.send(frame.subarray(0, dice.between(0, 6)));
    }
  }
  await room.run(10_000, () => assert.deepEqual(seen(), before));
});

test("a guest who asks for one new place after another gets one a second", async () => {
  const { room, players, liar, netIds } = await roomWithLiar();
  const { owner, epoch } = liar.roster;
  const status = { type: "status", owner, epoch, lost: false, wasAway: false };
  let count = 1000;
  const ask = () => liar.send({ ...status, sequence: ++count, request: { owner, ticket: count } });
  await room.run(5000, ask);
  assert.equal(players[0].transport.players.at(-1).netId - netIds.me, 5);
});
