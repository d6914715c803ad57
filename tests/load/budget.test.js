// Byte counts are deterministic, so they are guarded here. Times are left to `npm run bench`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { runColyseus, Scenes } from "../../benches/load/colyseus.js";
import { runCrowdedLoad } from "../../benches/load/crowded.js";
import { arena, staleness } from "../../benches/load/scenarios.js";
import { runStandardLoad } from "../../benches/load/standard.js";

const wasm = readFileSync(new URL("../../dist/torchpass.wasm", import.meta.url));
const module = new WebAssembly.Module(wasm);
const world = await arena();
const atMost = (value, limit) => assert.ok(value <= limit, `${value} is over ${limit}`);

test("the standard load stays within its budgets of bytes and memory", async () => {
  const scenes = new Scenes();
  const ours = await runStandardLoad(module, { world }, scenes.watch);
  const theirs = runColyseus(scenes.finish());
  atMost(18, ours.entitiesInView);
  atMost(Math.abs(theirs.entitiesInView - ours.entitiesInView), 0.5);
  atMost(ours.bytesPerGuestTick, theirs.bytesPerGuestTick / 3);
  atMost(ours.bytesPerGuestTick, 25);
  atMost(19.99, ours.snapshotsPerSecond);
  atMost(ours.uploadBytesPerSecond, 80_000);
  for (const [netId, { memory }] of ours.room.seats) {
    atMost(memory.buffer.byteLength, (netId === ours.room.owner ? 16 : 4) * 2 ** 20);
  }
});

test("16 players stay under 11,000 bytes in every second and still see monsters promptly", async () => {
  const load = await staleness(module, { world, count: 16, uploadBytesPerSecond: 11_000 });
  atMost(12, load.entitiesInView);
  atMost(load.peakBytesPerSecond, 11_000);
  atMost(load.p90Ms, 250);
});

test("32 players under that cap are shown the nearest monster 98.5% of the time", async () => {
  const load = await staleness(module, { world, count: 32, uploadBytesPerSecond: 11_000 });
  atMost(load.peakBytesPerSecond, 11_000);
  atMost(load.unmatched, 0.015);
});

test("64 players who join at once and meet a wave take 150 KB a second at most", async () => {
  const load = await runCrowdedLoad(module, { untilMs: 85_000 });
  atMost(load.peakBytesPerSecond, 150_000);
  atMost(10, load.blows);
  atMost(0.9, load.shareOfBlowsSeen);
});

test("the module gzips to 300 KB or less", () => {
  atMost(gzipSync(wasm).length, 300_000);
});
