// Reads and replays a recording. An input is the file's records: its header and a right checksum
// are added here. The real module is compiled once and stands in for the embedded one, since
// checking WebAssembly is the engine's job.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import {
  join,
  loadModule,
  MemoryRoom,
  Recorder,
  TrapError,
  VirtualClock,
} from "../../host-shim/index.js";
import { crc32 } from "../../host-shim/core/recording/crc32.js";
import { Recording } from "../../host-shim/core/recording/format.js";
import { Replay } from "../../host-shim/core/recording/replay.js";

const HEADER = Buffer.from("TPRC\x01\0\0\0");
const TINY_MODULE_RECORD = Buffer.from([2, 0, 0, 0, 1, 0]);
const END_RECORD_BYTES = 9;
const TIME_LIMIT_MS = 60_000;

const module = await loadModule();

function sealed(records) {
  const file = Buffer.concat([HEADER, records, Buffer.from([5, 0, 0, 0, 6, 0, 0, 0, 0])]);
  file.writeUInt32LE(crc32(file.subarray(0, -END_RECORD_BYTES)), file.length - 4);
  return file;
}

/** A refusal is a plain Error. A trap or an engine's own error, however it is wrapped, is a fault. */
function unlessRefused(work) {
  try {
    return work();
  } catch (error) {
    for (let cause = error; cause; cause = cause.cause) {
      const faults = [TrapError, TypeError, RangeError, assert.AssertionError];
      if (faults.some((fault) => cause instanceof fault)) throw error;
    }
    return undefined;
  }
}

function lookAround(replay, id) {
  for (const share of [0.5, 1, 0.25]) {
    replay.seek(replay.durationMs * share);
    replay.view(id);
    replay.tiles(id, 0);
  }
}

/** Checks an input, and says whether it got past the reader. */
export function plays(records) {
  const recording = unlessRefused(() => new Recording(sealed(records)));
  if (!recording) return false;
  const replay = new Replay(recording, module, TIME_LIMIT_MS);
  assert.ok(Number.isFinite(replay.durationMs), "a page could not show this length");
  unlessRefused(() => replay.verify());
  for (const { id } of replay.players.slice(0, 3)) unlessRefused(() => lookAround(replay, id));
  return true;
}

async function recordRoom(behaviour, world) {
  const [clock, record] = [new VirtualClock(), new Recorder()];
  const room = new MemoryRoom({ clock, delayMs: 10 });
  const enter = (name) => {
    const transport = room.connect({ name, userId: name });
    return join({ transport, behaviour, world, module, record, seed: 1 });
  };
  const [owner, guest] = [await enter("Owner"), await enter("Guest")];
  clock.advance(400);
  guest.act({ type: "attack" });
  clock.advance(100);
  await owner.leave();
  clock.advance(200);
  const file = Buffer.from(await record.finish());
  guest.crash();
  const afterModule = HEADER.length + 4 + file.readUInt32LE(HEADER.length);
  return Buffer.concat([TINY_MODULE_RECORD, file.subarray(afterModule, -END_RECORD_BYTES)]);
}

/** Short runs of real rooms. */
export async function seeds() {
  const world = new URL("../../tests/fixtures/worlds/version-1.tpworld", import.meta.url);
  return [await recordRoom("party"), await recordRoom("dungeon", await readFile(world))];
}

const TIMES_MS = [0, -1, 1e12, Number.MAX_VALUE, -Number.MAX_VALUE, Infinity, NaN];
/** Where a call's time lies in its record, after the kind. */
const TIME_OFFSET = 4;

/** Each record without its length. Whatever has no right length is one last record. */
function split(input) {
  const records = [];
  for (let at = 0; at + 4 < input.length; at += 4 + input.readUInt32LE(at)) {
    records.push(Buffer.from(input.subarray(at + 4, at + 4 + input.readUInt32LE(at))));
  }
  return records;
}

function framed(record) {
  const length = Buffer.alloc(4);
  length.writeUInt32LE(record.length);
  return Buffer.concat([length, record]);
}

/** `input` with a few changes, most of which keep its records apart. `below` picks an integer. */
export function mutated(input, below) {
  const records = split(input);
  for (let changes = 1 + below(3); changes > 0 && records.length > 0; changes--) {
    const index = below(records.length);
    const record = records[index];
    const at = below(record.length + 1);
    const setTime = () => record.writeDoubleLE(TIMES_MS[below(TIMES_MS.length)], TIME_OFFSET);
    const choices = [
      () => (record[at] = below(256)),
      () => (record[at] ^= 1 << below(8)),
      () => (record[below(4)] = below(9)),
      () => record.length >= TIME_OFFSET + 8 && setTime(),
      () => (records[index] = record.subarray(0, at)),
      () => records.splice(index, 1),
      () => records.splice(below(records.length), 0, Buffer.from(record)),
    ];
    choices[below(choices.length)]();
  }
  const bytes = Buffer.concat(records.map(framed));
  if (below(10) === 0) bytes[below(bytes.length + 1)] = below(256);
  return bytes;
}
