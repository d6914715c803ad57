import assert from "node:assert/strict";
import { test } from "node:test";
import { MemoryRoom, VirtualClock } from "torchpass";

const BAD = { delayMs: 50, jitterMs: 40, loss: 0.2, duplication: 0.1, reordering: 0.1 };

/** A room of bare transports, each with a list of what it `heard`. */
function roomOf(size, options) {
  const clock = new VirtualClock();
  const room = new MemoryRoom({ clock, ...options });
  const connect = (who) => {
    const transport = room.connect({ name: "P", ...who });
    const heard = [];
    transport.listen({
      joined: ({ netId }) => heard.push(`joined ${netId}`),
      left: (netId) => heard.push(`left ${netId}`),
      ownerChanged: (netId) => heard.push(`owner ${netId}`),
      closed: (reason) => heard.push(reason),
      message: (_from, bytes) => heard.push(bytes[0] + 256 * bytes[1]),
    });
    return Object.assign(transport, { heard });
  };
  const ends = Array.from({ length: size }, () => connect());
  clock.advance(1000);
  for (const end of ends) end.heard.length = 0;
  return { clock, room, ends, connect };
}

const numbered = (number) => Uint8Array.of(number, number >> 8);
const upTo = (count) => Array.from({ length: count }, (_, number) => number);

function stream(options, reliable) {
  const { clock, ends } = roomOf(2, options);
  for (const number of upTo(2000)) {
    ends[0].send([2], numbered(number), reliable);
    clock.advance(50);
  }
  clock.advance(5000);
  return ends[1].heard;
}

test("reliable messages arrive once and in order, however bad the network", () => {
  assert.deepEqual(stream(BAD, true), upTo(2000));
  assert.deepEqual(stream({ loss: 1 }, true), upTo(2000));
});

test("unreliable messages are lost, repeated and overtaken at the rates asked for", () => {
  const near = (count, expected) => assert.ok(Math.abs(count - expected) < 60, `${count}`);
  assert.deepEqual(stream({}, false), upTo(2000));
  near(stream({ loss: 0.2 }, false).length, 1600);
  near(stream({ duplication: 0.1 }, false).length, 2200);
  const heard = stream({ reordering: 0.1 }, false);
  near(heard.filter((number, at) => heard.slice(0, at).some((seen) => seen > number)).length, 200);
});

test("one seed gives one run, and another seed another", () => {
  assert.deepEqual(stream({ ...BAD, seed: 7 }, false), stream({ ...BAD, seed: 7 }, false));
  assert.notDeepEqual(stream({ ...BAD, seed: 7 }, false), stream({ ...BAD, seed: 8 }, false));
});

test("a message takes the delay, and a lost reliable one takes longer", () => {
  const { clock, room, ends } = roomOf(3, { delayMs: 100 });
  ends[0].send("all", numbered(1), true);
  room.conditions.loss = 1;
  ends[0].send("all", numbered(2), true);
  clock.advance(99);
  assert.deepEqual(ends[1].heard, []);
  clock.advance(1);
  assert.deepEqual(
    ends.map((end) => end.heard),
    [[], [1], [1]],
  );
  clock.advance(5000);
  assert.deepEqual(ends[1].heard, [1, 2]);
});

test("a leaver's last words arrive before the news, and the oldest player becomes owner", () => {
  const { clock, ends } = roomOf(3, { ...BAD, loss: 0.9 });
  ends[0].send("all", numbered(5), true);
  ends[0].close();
  clock.advance(5000);
  assert.deepEqual(ends[2].heard, [5, "left 1", "owner 2"]);
  assert.deepEqual([ends[2].owner, ends[2].players.map(({ netId }) => netId)], [2, [2, 3]]);
});

test("a crash loses what was in flight", () => {
  const { clock, room, ends } = roomOf(2, { delayMs: 50 });
  ends[0].send("all", numbered(5), true);
  room.crash(1);
  clock.advance(1000);
  assert.deepEqual(
    ends.map((end) => end.heard),
    [["crashed"], ["left 1", "owner 2"]],
  );
});

test("a reused netId gets nothing that was sent to its last holder", () => {
  const { clock, ends, connect } = roomOf(2, { delayMs: 50 });
  ends[0].send([2], numbered(5), true);
  ends[1].close();
  const stranger = connect({ netId: 2 });
  stranger.send([1], numbered(6), true);
  clock.advance(1000);
  assert.deepEqual([ends[0].heard, stranger.heard], [["left 2", "joined 2", 6], []]);
});

test("a frozen player hears nothing, and then everything in order", () => {
  const { clock, room, ends } = roomOf(2, { delayMs: 10 });
  room.freeze(2, 1000);
  ends[0].send([2], numbered(1), true);
  room.setOwner(2);
  ends[0].send([2], numbered(2), false);
  clock.advance(995);
  assert.deepEqual([ends[1].heard, ends[1].owner], [[], 1]);
  clock.advance(5);
  assert.deepEqual(ends[1].heard, [1, "owner 2", 2]);
});

test("a frozen player's queue is bounded", () => {
  const { clock, room, ends } = roomOf(3, {});
  room.freeze(2, 1000);
  room.freeze(3, 1000);
  for (let count = 0; count < 140_000; count++) {
    ends[0].send([2], numbered(1), false);
    ends[0].send([3], numbered(1), true);
  }
  clock.advance(2000);
  assert.equal(ends[1].heard.filter((heard) => heard === 1).length, 8192);
  assert.deepEqual(ends[2].heard, ["crashed"]);
});

test("a message that comes before listen is not lost", () => {
  const { clock, room, ends } = roomOf(1, {});
  const late = room.connect({ name: "Late" });
  ends[0].send("all", numbered(9), true);
  clock.advance(100);
  const heard = [];
  late.listen({ message: (from, bytes) => heard.push([from, bytes[0]]) });
  assert.deepEqual(heard, [[1, 9]]);
});

test("a sender may reuse its buffer as soon as it has sent", () => {
  const { clock, ends } = roomOf(2, {});
  const buffer = Buffer.from(numbered(3));
  ends[0].send("all", buffer, true);
  buffer.fill(9);
  clock.advance(100);
  assert.deepEqual(ends[1].heard, [3]);
});

test("a tap sees each recipient's copy, and whether it was dropped", () => {
  const { room, ends } = roomOf(3, { loss: 1 });
  const seen = [];
  const stop = room.tap(({ from, to, dropped }) => seen.push(`${from}>${to} ${dropped}`));
  ends[0].send("all", numbered(1), false);
  ends[1].send([1], numbered(1), true);
  stop();
  ends[1].send([1], numbered(1), true);
  assert.deepEqual(seen, ["1>2 true", "1>3 true", "2>1 false"]);
});

test("a wrong condition or player is refused by name", () => {
  const { room } = roomOf(1, {});
  assert.throws(() => new MemoryRoom({ loss: 5 }), /loss must be a number from 0 to 1, not 5/);
  assert.throws(() => new MemoryRoom({ delay: 5 }), /one of delayMs.*not "delay"/);
  assert.throws(() => (room.conditions.delayMs = "50"), /delayMs must be a number/);
  assert.throws(() => room.connect({ name: "Twin", netId: 1 }), /netId 1 is in use/);
  assert.throws(() => room.setOwner(9), /a player in the room, not 9/);
});
