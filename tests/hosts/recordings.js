// Recordings for other hosts to replay.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join, MemoryRoom, Recorder, VirtualClock } from "torchpass";
import { crc32 } from "../../host-shim/core/recording/crc32.js";
import { inRoot } from "../../tools/paths.js";

/** Bots play over a bad network, chat, lose their owner and gain a late joiner. */
export async function recordRoom(options) {
  const clock = new VirtualClock();
  const room = new MemoryRoom({ clock, seed: 7, delayMs: 40, jitterMs: 30, loss: 0.05 });
  const record = new Recorder();
  const enter = async (name, seed) => {
    const transport = room.connect({ name, userId: name });
    const session = await join({ transport, clock, record, seed, ...options });
    session.act({ type: "autopilot", on: true });
    return session;
  };
  const sessions = [await enter("Zoë", 1), await enter("勇者", 2), await enter("ليلى", 3)];
  clock.advance(15_000);
  sessions[2].act({ type: "chat", text: "🐉 behind you" });
  sessions[0].crash();
  const late = await enter("Late", 4);
  clock.advance(15_000);
  assert.ok(late.view().party.some(({ level, xp }) => level > 1 || xp > 0));
  for (const session of [...sessions.slice(1), late]) await session.leave();
  return record.finish();
}

/** The same recording with one bit of its first seed changed, and a file checksum to match. */
export function withAnotherSeed(recording) {
  const bytes = Buffer.from(recording);
  const seedRecord = Buffer.from([9, 0, 0, 0, 2, ...new Uint8Array(Float64Array.of(1).buffer)]);
  const at = bytes.indexOf(seedRecord);
  assert.notEqual(at, -1);
  bytes[at + 5] ^= 1;
  bytes.writeUInt32LE(crc32(bytes.subarray(0, -9)), bytes.length - 4);
  return bytes;
}

export const ROOMS = {
  party: async () => ({ behaviour: "party", persist: true }),
  "generated dungeon": async () => ({ behaviour: "dungeon" }),
  "shipped world": async () => ({
    behaviour: "dungeon",
    world: await readFile(inRoot("dist/worlds/emberdeep.tpworld")),
  }),
};
