import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { loadModule, Peer } from "torchpass";
import { ownerOfParty } from "./support.js";

const module = await loadModule();
const JOIN_REQUEST = Uint8Array.of(1);

function startedPeer() {
  const peer = new Peer(module);
  peer.start(ownerOfParty(2), 0);
  return peer;
}

const MISTAKES = [
  [(peer) => peer.onTick(), /nowMs must be a finite number, not undefined/],
  [(peer) => peer.onTick(NaN), /nowMs must be a finite number, not NaN/],
  [(peer) => peer.view("1"), /nowMs must be/],
  [(peer) => peer.onMessage("2", JOIN_REQUEST, 0), /from must be a 32-bit integer, not "2"/],
  [(peer) => peer.onMessage(2, JOIN_REQUEST.buffer, 0), /a Uint8Array, not an ArrayBuffer/],
  [(peer) => peer.onPlayerLeft(2.5, 0), /netId must be/],
  [(peer) => peer.onPlayerLeft(2 ** 32 + 2, 0), /netId must be/],
  [(peer) => peer.onPlayerLeft(40_000, 0), /netId 40000/],
  [(peer) => peer.onOwnerChange(undefined, 0), /netId must be/],
  [(peer) => peer.onPlayerJoined(3, 0), /player must be an object/],
  [(peer) => peer.onPlayerJoined({ netId: 3 }, 0), /name/],
  [(peer) => peer.onAction("attack", 0), /action must be an object/],
  [(peer) => peer.onAction({ type: "atack" }, 0), /atack/],
  [(peer) => peer.tiles(), /sinceRevision must be/],
];

test("a wrong argument is named, and changes nothing", () => {
  const peer = startedPeer();
  const before = peer.inspect();
  for (const [mistake, message] of MISTAKES) assert.throws(() => mistake(peer), message);
  assert.deepEqual(peer.inspect(), before);
});

test("wrong start options are named, and the peer can still start", () => {
  const peer = new Peer(module);
  const start = (changes) => () => peer.start({ ...ownerOfParty(), ...changes }, 0);
  assert.throws(() => peer.onTick(0), /start/);
  assert.throws(start({ behaviour: "chess" }), /chess/);
  assert.throws(start({ context: "avatar" }), /avatar/);
  assert.throws(start({ seed: "seven" }), /seed must be/);
  assert.throws(start({ seed: new Uint8Array(65) }), /1 to 64 bytes/);
  assert.throws(start({ world: "arena.tmj" }), /world must be a Uint8Array/);
  assert.throws(start({ world: new Uint8Array(40 << 20) }), /^\w*Error: world: /);
  assert.throws(start({ save: new Uint8Array(5 << 20) }), /^Error: save: /);
  start({})();
  assert.equal(peer.view().ready, true);
});

test("a packet too large for the module is dropped without an error", () => {
  assert.deepEqual(startedPeer().onMessage(2, new Uint8Array(80 << 20), 0), []);
});

test("bytes from another realm are bytes", () => {
  const foreign = runInNewContext("Uint8Array.of(1)");
  assert.deepEqual(
    startedPeer().onMessage(2, foreign, 999),
    startedPeer().onMessage(2, JOIN_REQUEST, 999),
  );
});

test("a name cut inside an emoji is mended, and a backslash is left alone", () => {
  const peer = new Peer(module);
  peer.start({ ...ownerOfParty(), players: [{ netId: 1, name: "\\ud83d é\ud83d" }] }, 0);
  assert.equal(peer.view().party[0].name, "\\ud83d é\ufffd");
});

test("a peer started again keeps nothing of its last room", () => {
  const reused = startedPeer();
  reused.onAction({ type: "attack" }, 10);
  reused.onDestroy(20);
  const fresh = new Peer(module);
  assert.deepEqual(reused.start(ownerOfParty(), 0), fresh.start(ownerOfParty(), 0));
  assert.deepEqual(reused.view(), fresh.view());
  assert.deepEqual(reused.onAction({ type: "attack" }, 5), fresh.onAction({ type: "attack" }, 5));
});
