// The same actions, given to release 0.1's module and to today's, must show the same game.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadModule, Peer } from "torchpass";
import { Recording } from "../../host-shim/core/recording/format.js";

const fixture = (name) =>
  new Uint8Array(readFileSync(new URL(`../fixtures/release-0.1/${name}`, import.meta.url)));

const released = await loadModule(new Recording(fixture("handover.tprec")).module);
const current = await loadModule(new URL(import.meta.resolve("torchpass/torchpass.wasm")));

const outcome = ({ me, party, match, entities }) => ({
  me: [me.x, me.y, me.hp, me.items.map((item) => item.kind)],
  party: party.map(({ level, xp, score }) => [level, xp, score]),
  match: [match.level, match.phase, match.wave],
  entities: entities.map(({ kind, x, y, hp, open }) => [kind, x, y, hp, open].join()).sort(),
});

/** Takes whatever is offered, fights what is near, and otherwise wanders. */
function decide({ me, entities }, random) {
  const distance = ({ x, y }) => Math.hypot(x - me.x, y - me.y);
  const monsters = entities.filter((entity) => entity.type === "monster");
  const [foe] = monsters.sort((first, second) => distance(first) - distance(second));
  const actions = [];
  if (me.prompt) actions.push({ type: "interact" });
  if (foe && distance(foe) < 2) actions.push({ type: "attack" });
  if (random() < 0.3) {
    const chases = foe && random() < 0.6;
    const dir = chases ? [foe.x - me.x, foe.y - me.y] : [random() - 0.5, random() - 0.5];
    actions.push({ type: "move", dir });
  }
  return actions;
}

/** Returns the score at the end. */
function playSideBySide(seed, world) {
  const players = [{ netId: 1, name: "Hero", userId: "hero" }];
  const peers = [new Peer(released), new Peer(current)];
  const options = { behaviour: "dungeon", me: 1, owner: 1, players, seed, world };
  peers.forEach((peer) => peer.start(options, 0));
  let state = seed * 7919;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  for (let nowMs = 50; nowMs <= 120_000; nowMs += 50) {
    peers.forEach((peer) => peer.onTick(nowMs));
    if (nowMs % 250 !== 0 || nowMs < 500) continue;
    const [then, now] = peers.map((peer) => peer.view());
    assert.deepEqual(outcome(now), outcome(then), `seed ${seed} at ${nowMs} ms`);
    for (const action of decide(then, random)) {
      peers.forEach((peer) => peer.onAction(action, nowMs));
    }
  }
  return peers[1].view().party[0].score;
}

test("a lone player's two minutes in the generated dungeon go as they did in the release", () => {
  const scores = [1, 2, 3, 4].map((seed) => playSideBySide(seed, undefined));
  assert.ok(scores.filter((score) => score > 0).length >= 2, `${scores}`);
});
