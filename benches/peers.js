// Usage: node benches/peers.js [SIZE…]
//
// Finds the largest room of peers that works. Each player is a Chromium page whose bot plays
// Emberdeep. A size works if all get in, nobody loses the owner in ten seconds of play, and all play
// again within 4 s of the owner's browser being killed. The room's own limit is lifted for this.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium, ownNetwork, startSignalling } from "../tests/peers/network.js";
import { play, sees, startSite, visit } from "../tests/peers/players.js";
import { inRoot } from "../tools/paths.js";

const skip = ownNetwork();
const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [8, 12, 16, 24, 32];
const PLAY_MS = 10_000;
const RESUME_MS = 4000;

async function measure(t, size) {
  const limits = readFileSync(inRoot("host-shim/page/peers/limits.js"), "utf8");
  const url = await startSite(t, {
    "host-shim/page/peers/limits.js": limits.replace(/MAX_PEERS = \d+/, `MAX_PEERS = ${size}`),
  });
  const signal = (await startSignalling(t)).url;
  const [doomed, browser] = [await launchChromium(t), await launchChromium(t)];
  const owner = await visit(doomed, url);
  const worldUrl = "dist/worlds/emberdeep.tpworld";
  const code = await play(owner, { name: "Owner", signal, behaviour: "dungeon", worldUrl });
  const guests = [];
  let slowestJoinMs = 0;
  while (guests.length < size - 1) {
    const guest = await visit(browser, url);
    const startMs = performance.now();
    await play(guest, { name: `Guest ${guests.push(guest)}`, signal, code });
    slowestJoinMs = Math.max(slowestJoinMs, performance.now() - startMs);
  }
  for (const player of [owner, ...guests]) await player.act({ type: "autopilot", on: true });

  const playedFromMs = Date.now();
  await sleep(PLAY_MS);
  const { me, players } = await owner.look();
  assert.equal(players.length, size);
  const killedAtMs = Date.now();
  await doomed.kill();
  // Looking costs the pages time, so they keep their own log, which is read afterwards.
  await sleep(RESUME_MS);
  let resumedMs = 0;
  for (const guest of guests) {
    const seen = await sees(guest, ({ changes }) => ![null, me].includes(changes.at(-1).owner));
    const upsets = seen.changes.filter(({ atMs }) => atMs > playedFromMs && atMs < killedAtMs);
    assert.deepEqual([upsets, seen.setbacks, seen.players.length], [[], [], size - 1]);
    resumedMs = Math.max(resumedMs, seen.changes.at(-1).atMs - killedAtMs);
  }
  const load = `load ${loadavg()[0].toFixed(1)} on ${cpus().length} cores of ${cpus()[0].model}`;
  t.diagnostic(`slowest join ${slowestJoinMs.toFixed()} ms; resumed in ${resumedMs} ms; ${load}`);
  assert.ok(resumedMs <= RESUME_MS);
}

let hasFailed = false;
for (const size of sizes) {
  test(`a room of ${size}`, { skip }, async (t) => {
    if (hasFailed) return t.skip("a smaller room failed");
    hasFailed = true;
    await measure(t, size);
    hasFailed = false;
  });
}
