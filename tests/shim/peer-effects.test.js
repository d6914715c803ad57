import assert from "node:assert/strict";
import { test } from "node:test";
import { loadModule, Peer } from "torchpass";
import { record, standIn } from "./stand-in.js";
import { ownerOfParty } from "./support.js";

const JOIN_REQUEST = Uint8Array.of(1);
const SEND = record(1, [1, 2, 0, 7, 0, 0, 0, 0xfe, 0xff, 0xff, 0xff, 42, 43]);
const SENT = { type: "send", to: [7, -2], reliable: true, bytes: Uint8Array.of(42, 43) };

async function tickOf(output, before = "") {
  const module = standIn({ on_tick: `${before} (i32.const ${output.length})` }, output);
  const peer = new Peer(await loadModule(module));
  return () => peer.onTick(0);
}

test("packets already returned stay intact through later calls and memory growth", async () => {
  const peer = new Peer(await loadModule());
  peer.start(ownerOfParty(64), 0);
  for (let netId = 2; netId <= 64; netId++) peer.onMessage(netId, JOIN_REQUEST, 0);
  const attack = (nowMs) => [
    ...peer.onAction({ type: "attack" }, nowMs),
    ...peer.onTick(nowMs + 500),
  ];
  const kept = attack(1000).filter((effect) => effect.type === "send");
  const copies = structuredClone(kept);
  assert.ok(kept[0].bytes.length > 1000);

  peer.onMessage(2, new Uint8Array(16 << 20), 2000);
  const later = attack(3000).filter((effect) => effect.type === "send");

  assert.deepEqual(kept, copies);
  assert.equal(later[0].bytes.length, kept[0].bytes.length);
  assert.notDeepEqual(later[0].bytes, kept[0].bytes);
});

test("output is read whole when memory grows in the middle of the call", async () => {
  const tick = await tickOf(
    SEND,
    `(global.set $outbox (i32.mul (memory.grow (i32.const 1)) (i32.const 65536)))
     (i64.store (global.get $outbox) (i64.load (i32.const 0)))
     (i64.store offset=8 (global.get $outbox) (i64.load (i32.const 8)))
     (i64.store offset=16 (global.get $outbox) (i64.load (i32.const 16)))`,
  );
  assert.deepEqual([tick(), tick(), tick()], [[SENT], [SENT], [SENT]]);
});

test("a packet's buffer holds that packet alone, so passing it on reveals no other", async () => {
  const [first, second] = (await tickOf(Buffer.concat([SEND, SEND])))();
  const moved = structuredClone(first.bytes.buffer, { transfer: [first.bytes.buffer] });
  assert.deepEqual(new Uint8Array(moved), SENT.bytes);
  assert.deepEqual(second, SENT);
});

test("records of an unknown kind are skipped", async () => {
  const tick = await tickOf(Buffer.concat([record(99, [1, 2]), record(4, Buffer.from("é")), SEND]));
  assert.deepEqual(tick(), [{ type: "log", text: "é" }, SENT]);
});

test("a record that overruns its output is an error", async () => {
  for (const output of [SEND.subarray(0, -1), [0, 0, 0, 0], record(1, [0, 9, 0]), record(2, [1])]) {
    assert.throws(await tickOf(output), /malformed effect record/);
  }
});
