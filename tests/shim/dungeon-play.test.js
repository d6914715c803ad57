import assert from "node:assert/strict";
import { test } from "node:test";
import { carried, dungeonOf, inSight, worldOf } from "./dungeon.js";
import { rowOf } from "./support.js";

const near = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not near ${expected}`);

test("with no world, a guest is placed on floor that it has been sent", async () => {
  const { sessions } = await dungeonOf(["A", "B"], { world: undefined });
  const { me, party, link } = sessions[1].view();
  const { chunks, chunkSize } = sessions[1].tiles(0);
  const [x, y] = [Math.floor(me.x), Math.floor(me.y)];
  const chunk = chunks.find((it) => it.x === x - (x % chunkSize) && it.y === y - (y % chunkSize));
  assert.ok(chunk.floor[(y - chunk.y) * chunkSize + x - chunk.x] > 0);
  assert.deepEqual([link, party.map((row) => row.name)], ["playing", ["A", "B"]]);
});

test("a guest moves at once, at 4 tiles a second, and the owner sees it arrive", async () => {
  const { clock, sessions } = await dungeonOf(["A", "B"]);
  const [owner, guest] = sessions;
  guest.act({ type: "move", dir: [1, 0] });
  clock.advance(16);
  assert.ok(guest.view().me.x > 2.5);
  clock.advance(984);
  guest.act({ type: "move", dir: [0, 0] });
  clock.advance(1000);
  near(guest.view().me.x, 6.5, 0.25);
  near(inSight(owner, "player")[0].x, guest.view().me.x, 1 / 16);
});

test("walking into a wall stops there, never snaps back, and shows nothing behind it", async () => {
  const { clock, sessions } = await dungeonOf(["A", "B"], { delayMs: 75, loss: 0.05 });
  const guest = sessions[1];
  guest.act({ type: "move", dir: [1, 0] });
  let lastX = 0;
  for (let frame = 0; frame < 300; frame++) {
    clock.advance(16);
    const { x } = guest.view().me;
    assert.ok(x >= lastX && x < 11, `frame ${frame}: ${lastX} then ${x}`);
    assert.ok(inSight(guest, "item").every((item) => item.x < 11));
    lastX = x;
  }
  assert.ok(lastX > 10.4);
});

test("of three players who grab one potion at once, one has it and two are told why", async () => {
  const { clock, sessions } = await dungeonOf(["A", "B", "C", "D"], { duplication: 0.2 });
  const guests = sessions.slice(1);
  for (const guest of guests) {
    guest.act({ type: "pickUp", entity: inSight(guest, "item")[0].id, hand: "left" });
  }
  clock.advance(3000);
  assert.deepEqual(guests.flatMap(carried), ["potion"]);
  const refusals = guests.flatMap(({ events }) => events.filter(({ name }) => name === "refused"));
  assert.deepEqual(
    refusals.map(({ data }) => data.action),
    ["pickUp", "pickUp"],
  );
});

test("a guest kills a rat for 10 xp, and only it gets the hit markers", async () => {
  const world = await worldOf(["########", "#@....r#", "########"]);
  const { sessions, until } = await dungeonOf(["A", "B"], { world });
  const [owner, guest] = sessions;
  until(() => {
    guest.act({ type: "attack" });
    return rowOf(guest).xp > 0;
  });
  const hits = ({ events }) =>
    events.filter(({ name }) => name === "hit").map(({ data }) => data.damage);
  assert.deepEqual([rowOf(guest).xp, hits(guest), hits(owner)], [10, [10, 10], []]);
});

test("a guest with another world is told so", async () => {
  const { enter, until } = await dungeonOf(["A"]);
  const stranger = await enter("B", { world: await worldOf(["###", "#@#", "###"]) });
  until(() => stranger.view().link === "wrongWorld");
  assert.equal(stranger.view().ready, false);
});
