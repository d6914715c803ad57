import assert from "node:assert/strict";
import { test } from "node:test";
import { instantiate, OPTIONS, record, startInput } from "./support.js";

const MIB = 1024 * 1024;
const PAGE_BYTES = 65_536;

test("the module starts with under half a MiB of memory", () => {
  assert.ok(instantiate().exports.memory.buffer.byteLength < MIB / 2);
});

test("the largest inputs, again and again, never exhaust the memory", () => {
  const { exports, write, read } = instantiate();
  const { maxInboxBytes } = JSON.parse(read(exports.describe()));
  const blobs = [record(3, Buffer.alloc(24 * MIB)), record(4, Buffer.alloc(4 * MIB))];
  for (let round = 0; round < 5; round++) {
    assert.ok(exports.start(0, write(startInput(OPTIONS, ...blobs))) >= 0);
    assert.equal(exports.on_message(0, 2, write(Buffer.alloc(maxInboxBytes, 3))), 0);
    assert.ok(exports.on_action(0, write(Buffer.alloc(maxInboxBytes, "["))) < 0);
  }
  assert.equal(exports.inbox(maxInboxBytes + 1), 0);
  assert.equal(exports.inbox(-1), 0);
});

test("a module that has no memory left traps, says why and takes no more calls", () => {
  const { exports, write, read } = instantiate();
  assert.ok(exports.start(0, write(startInput())) >= 0);
  assert.equal(exports.panic_text(), 0);
  // Pages that the host adds count towards the maximum, but the allocator never learns of them.
  exports.memory.grow((64 * MIB - exports.memory.buffer.byteLength) / PAGE_BYTES);
  assert.equal(exports.inbox(MIB), 0);

  // The longest name that the inbox still takes leaves no room to read it into.
  let length = MIB / 4;
  while (exports.inbox(length) === 0) length -= 1024;
  const player = Buffer.from(JSON.stringify({ netId: 2, name: "n".repeat(length - 100) }));
  assert.throws(() => exports.on_player_joined(0, write(player)), WebAssembly.RuntimeError);
  assert.match(read(exports.panic_text()).toString(), /ran out of memory/);

  assert.throws(() => exports.on_tick(0), WebAssembly.RuntimeError);
  assert.match(read(exports.panic_text()).toString(), /exports\.rs.*\nan earlier call trapped/);
});
