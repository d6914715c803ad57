import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadModule, openRecording, Recorder } from "torchpass";
import { fileOf, recordsOf, standIn } from "./stand-in.js";
import { virtualRoom } from "./support.js";

const wasm = readFileSync(new URL(import.meta.resolve("torchpass/torchpass.wasm")));

/** 30 s of a party whose owner crashes at 20 s, with what the guest saw each second. */
async function recordParty(record = new Recorder()) {
  const { clock, enter } = virtualRoom({ record, loss: 0.1, jitterMs: 30 });
  const owner = await enter("Owner");
  clock.advance(1000);
  const guest = await enter("Guest");
  const views = new Map();
  while (clock.now() < 30_000) {
    guest.act({ type: "attack" });
    clock.advance(500);
    views.set(clock.now(), guest.view());
    clock.advance(500);
    if (clock.now() === 20_000) owner.crash();
  }
  return { bytes: await record.finish(), views };
}

const { bytes, views } = await recordParty();

test("a recorded room replays to the same hashes", async () => {
  const replay = await openRecording(bytes);
  assert.deepEqual(replay.players, [
    { id: 0, netId: 1, name: "Owner", fromMs: 0, toMs: 20_000 },
    { id: 1, netId: 2, name: "Guest", fromMs: 1000, toMs: 30_000 },
  ]);
  assert.equal(replay.durationMs, 30_000);
  assert.ok(replay.verify().checks >= 49);
});

test("a seeded room gives the same file every time, with the module in it", async () => {
  assert.ok(Buffer.from((await recordParty()).bytes).equals(bytes));
  assert.ok(recordsOf(bytes)[0].payload.equals(wasm));
  assert.ok(fileOf(recordsOf(bytes)).equals(bytes));
});

test("seeking in any order shows what the player saw at that moment", async () => {
  const replay = await openRecording(bytes);
  for (const positionMs of [29_500, 1500, 12_500, 11_500, 25_500, 6500, 7500, 29_500]) {
    replay.seek(positionMs);
    assert.deepEqual(replay.view(1), views.get(positionMs));
  }
  assert.equal(replay.view(0), undefined);
  replay.seek(-5);
  assert.equal(replay.view(0).role, "owner");
  assert.equal(replay.view(1), undefined);
});

test("a changed input is caught, with the player and the time", async () => {
  const records = recordsOf(bytes);
  const actions = records.filter(({ kind, payload }) => kind === 4 && payload[2] === 7);
  const replay = await openRecording(fileOf(records.filter((record) => record !== actions[4])));
  assert.throws(() => replay.verify(), /"Guest" \(netId 2\) at [56]\.\d\d s: .* recorded hash/);
});

test("each of the two hashes is checked", async () => {
  for (const [at, message] of [
    [2, /the effects differ/],
    [6, /the state differs/],
  ]) {
    const records = recordsOf(bytes);
    records.findLast(({ kind }) => kind === 5).payload[at] ^= 1;
    const replay = await openRecording(fileOf(records));
    assert.throws(() => replay.verify(), message);
  }
});

test("a full recorder stays within its limit, and keeps a beginning that replays", async () => {
  const maxBytes = wasm.length + 20_000;
  const recorder = new Recorder({ maxBytes });
  const short = await recordParty(recorder);
  const replay = await openRecording(short.bytes);
  assert.equal(recorder.full, true);
  assert.ok(short.bytes.length <= maxBytes && short.bytes.length > maxBytes - 500);
  assert.ok(replay.durationMs > 2000 && replay.durationMs < 30_000);
  assert.ok(replay.verify().checks > 2);
  assert.deepEqual(short.views, views);
});

test("a recording can be taken while play goes on, and again after it", async () => {
  const { clock, enter } = virtualRoom();
  const session = await enter("A", { record: true, seed: undefined });
  clock.advance(500);
  const early = await openRecording(await session.recording());
  session.act({ type: "attack" });
  clock.advance(500);
  await session.leave();
  const late = await openRecording(await session.recording());
  assert.deepEqual([early.durationMs, late.durationMs], [500, 1000]);
  assert.ok(early.verify().calls < late.verify().calls);
});

test("what cannot be recorded is refused with the reason", async () => {
  const { enter } = virtualRoom({ record: new Recorder() });
  await assert.rejects(new Recorder().finish(), /nothing is recorded/);
  await assert.rejects((await enter("A", { record: false })).recording(), /record: true/);
  await assert.rejects(enter("B", { module: new WebAssembly.Module(wasm) }), /from loadModule/);
  await enter("C");
  await assert.rejects(enter("D", { module: await loadModule(standIn()) }), /same module/);
});

test("a file that is not a whole recording is refused with the reason", async () => {
  const changed = (at, value) => bytes.map((byte, index) => (index === at ? value : byte));
  await assert.rejects(openRecording(new Uint8Array(0)), /not a Torchpass recording/);
  await assert.rejects(openRecording(wasm), /not a Torchpass recording/);
  await assert.rejects(openRecording(changed(4, 2)), /format version 2/);
  await assert.rejects(openRecording(bytes.slice(0, -20)), /cut short/);
  await assert.rejects(openRecording(changed(999, ~bytes[999])), /checksum/);
  await assert.rejects(openRecording(fileOf([])), /no module/);
});

test("damage behind a right checksum gives a plain error or none", async () => {
  const [module, ...rest] = recordsOf(bytes).slice(0, 60);
  let state = 1;
  const below = (limit) => (state = (state * 48271) % 0x7fffffff) % limit;
  let refusals = 0;
  for (let round = 0; round < 150; round++) {
    const records = rest.map(({ kind, payload }) => ({ kind, payload: Buffer.from(payload) }));
    const victim = records[below(round % 2 ? 4 : records.length)];
    if (round % 3 === 0) victim.kind = below(8);
    else if (round % 3 === 1) victim.payload = victim.payload.subarray(0, below(16));
    else victim.payload[below(victim.payload.length)] = below(256);
    try {
      const replay = await openRecording(fileOf([module, ...records]));
      replay.verify();
    } catch (error) {
      assert.equal(error.constructor, Error, `round ${round}: ${error.stack}`);
      assert.doesNotMatch(error.message, /trapped|undefined|bounds/, `round ${round}`);
      refusals++;
    }
  }
  assert.ok(refusals > 50, `${refusals}`);
});
