import assert from "node:assert/strict";
import { test } from "node:test";
import { join, MemoryRoom, VirtualClock } from "torchpass";
import { compileWorld } from "torchpass/authoring";

const point = (type, name = "") => ({ type, name, x: 24, y: 24, point: true });
const objects = [point("spawn"), point("item", "gem")];
const map = { orientation: "orthogonal", width: 3, height: 3, tilewidth: 16, tileheight: 16 };
const text = JSON.stringify({ ...map, layers: [{ type: "objectgroup", name: "things", objects }] });
const { bytes: world } = await compileWorld(new Map([["map.tmj", new TextEncoder().encode(text)]]));

/** A guest takes a gem and leaves, and someone joins with its netId and its seed. */
async function comeBackAs(first, second) {
  const clock = new VirtualClock();
  const room = new MemoryRoom({ clock, seed: 1, delayMs: 20 });
  const enter = async (player) => {
    const transport = room.connect(player);
    const session = await join({ transport, behaviour: "dungeon", world, clock, seed: 7 });
    clock.advance(1000);
    return session;
  };
  await enter({ name: "Owner", netId: 1 });
  const earlier = await enter({ ...first, netId: 2 });
  const gem = earlier.view().entities.find((entity) => entity.kind === "gem");
  earlier.act({ type: "pickUp", entity: gem.id, hand: "left" });
  clock.advance(1000);
  assert.equal(earlier.view().me.items.length, 1);
  await earlier.leave();
  return { clock, later: await enter({ ...second, netId: 2 }) };
}

test("a player who returns with the same seed has its first request applied", async () => {
  const player = { name: "Guest", userId: "guest" };
  const { clock, later } = await comeBackAs(player, player);
  later.act({ type: "swap" });
  clock.advance(1000);
  assert.equal(later.view().me.items[0].slot, "right");
});

test("a stranger with the same seed and netId inherits nothing", async () => {
  const { later } = await comeBackAs({ name: "Guest" }, { name: "Stranger" });
  assert.deepEqual(later.view().me.items, []);
});
