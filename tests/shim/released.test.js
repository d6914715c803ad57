// Programs and files of release 0.1, against today's module and shim.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { openRecording } from "torchpass";
import { loadModule } from "../fixtures/release-0.1/shim/load.js";
import { Peer } from "../fixtures/release-0.1/shim/peer.js";

const fixture = (name) =>
  new Uint8Array(readFileSync(new URL(`../fixtures/release-0.1/${name}`, import.meta.url)));

const module = await loadModule(new URL(import.meta.resolve("torchpass/torchpass.wasm")));

/** A host with a loop of its own, as one was written against the release's `Peer`. */
function releasedHost(options) {
  const peers = new Map();
  const players = [];
  const heard = { saves: [], events: [] };
  let inFlight = [];
  let nowMs = 0;
  function perform(from, effects) {
    for (const effect of effects) {
      if (effect.type === "send") inFlight.push({ from, ...effect });
      if (effect.type === "save") heard.saves.push(effect);
      if (effect.type === "event") heard.events.push(effect);
    }
  }
  const tellAll = (call) => peers.forEach((peer, netId) => perform(netId, call(peer)));
  function step() {
    nowMs += 50;
    const arriving = inFlight;
    inFlight = [];
    for (const { from, to, bytes } of arriving) {
      for (const [netId, peer] of peers) {
        const isForIt = to === "all" ? netId !== from : to.includes(netId);
        if (isForIt) perform(netId, peer.onMessage(from, bytes, nowMs));
      }
    }
    tellAll((peer) => peer.onTick(nowMs));
  }
  return {
    ...heard,
    enter(netId, userId) {
      const player = { netId, name: userId, userId };
      tellAll((peer) => peer.onPlayerJoined(player, nowMs));
      players.push(player);
      const peer = new Peer(module);
      peers.set(netId, peer);
      perform(netId, peer.start({ ...options, me: netId, owner: 1, players, seed: netId }, nowMs));
      return peer;
    },
    act: (netId, action) => perform(netId, peers.get(netId).onAction(action, nowMs)),
    handOver(from, to) {
      perform(from, peers.get(from).onDestroy(nowMs));
      peers.delete(from);
      tellAll((peer) => peer.onPlayerLeft(from, nowMs));
      tellAll((peer) => peer.onOwnerChange(to, nowMs));
    },
    run(durationMs) {
      for (const endMs = nowMs + durationMs; nowMs < endMs;) step();
    },
  };
}

test("the released shim plays a stored dungeon on today's module, through a handover", () => {
  const world = fixture("keepsake.tpworld");
  const host = releasedHost({ behaviour: "dungeon", world, save: fixture("authored.tpsave") });
  const owner = host.enter(1, "rider");
  const heir = host.enter(2, "absent");
  host.run(3000);
  assert.ok(owner.inspect().length > 0);
  assert.deepEqual([heir.tiles(0).width, heir.tiles(0).chunks.length > 0], [20, true]);
  host.act(2, { type: "drop", hand: "left" });
  host.act(2, { type: "chat", text: "Grüße" });
  host.run(500);
  assert.throws(() => host.act(2, { type: "fly" }), /action "fly"/);

  host.handOver(1, 2);
  host.run(3000);
  const { role, ready, me, entities, match } = heir.view();
  assert.deepEqual([role, ready, match.levelName], ["owner", true, "The hall"]);
  assert.deepEqual(
    me.items.map((item) => item.kind),
    ["shield"],
  );
  assert.ok(entities.some((entity) => entity.kind === "ruby"));
  assert.ok(host.events.some(({ name, data }) => name === "chat" && data.text === "Grüße"));

  const later = releasedHost({ behaviour: "dungeon", world, save: host.saves.at(-1).bytes });
  const returned = later.enter(1, "absent");
  later.run(500);
  assert.deepEqual(returned.view().me.items, me.items);
});

test("the released shim plays a stored party on today's module", () => {
  const host = releasedHost({ behaviour: "party", persist: true, save: fixture("party.tpsave") });
  host.enter(1, "owner");
  const guest = host.enter(2, "absent");
  host.run(500);
  assert.equal(guest.view().party[1].xp, 64);
  host.act(2, { type: "attack" });
  host.run(500);
  assert.ok(guest.view().party[1].xp > 64);
});

test("a released recording of a handover replays to its end, with its world", async () => {
  const replay = await openRecording(fixture("handover.tprec"));
  assert.ok(replay.verify().checks >= 8);
  assert.deepEqual(replay.world, fixture("keepsake.tpworld"));
  replay.seek(replay.durationMs);
  const { role, me } = replay.view(replay.players[1].id);
  assert.deepEqual([role, me.items[0].kind], ["owner", "épée"]);
});
