import assert from "node:assert/strict";
import { test } from "node:test";
import { join, MemoryRoom, VirtualClock } from "torchpass";
import { eventually } from "../helpers.js";

test("a virtual clock runs its timers in order, each at its own time", () => {
  const clock = new VirtualClock();
  const fired = [];
  const stop = clock.every(20, () => fired.push(`a${clock.now()}`));
  clock.every(30, () => fired.push(`b${clock.now()}`));
  clock.advance(65);
  stop();
  clock.advance(30);
  assert.deepEqual(fired, ["a20", "b30", "a40", "a60", "b60", "b90"]);
  assert.equal(clock.now(), 95);
});

test("a virtual clock refuses what would never end", () => {
  assert.throws(() => new VirtualClock().every(0, () => {}), /intervalMs must be 1 or more/);
  assert.throws(() => new VirtualClock().advance(Infinity), /durationMs must be/);
});

test("a room runs on real time by default, and leaves no timer behind", async () => {
  const timers = () => process.getActiveResourcesInfo().filter((name) => name === "Timeout").length;
  const before = timers();
  const room = new MemoryRoom();
  const enter = (name) => join({ transport: room.connect({ name }), behaviour: "party" });
  const [owner, guest] = [await enter("A"), await enter("B")];
  const heard = new Promise((resolve) => guest.on("event", (e) => e.name === "chat" && resolve(e)));
  owner.act({ type: "chat", text: "hello" });
  assert.equal((await heard).data.text, "hello");
  await Promise.all([owner.leave(), guest.leave()]);
  await eventually(() => assert.equal(timers(), before));
});
