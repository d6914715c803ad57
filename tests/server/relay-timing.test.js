// The relay reads no clock, so minutes of pulses take no time here.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Close } from "../../host-shim/core/rooms/protocol.js";
import { Relay } from "../../host-shim/server/relay.js";

function seat(relay, userId, extra) {
  const line = { id: userId, items: [], deliver: (item) => line.items.push(item) };
  line.close = (code) => (line.closedWith = code);
  const member = relay.admit({ name: userId, userId, ...extra }, line);
  const owner = () => {
    const [kind, value] = line.items.findLast(([kind]) => kind === "owner" || kind === "welcome");
    return kind === "owner" ? value : value.owner;
  };
  const packets = () => line.items.filter(([from]) => typeof from === "number");
  return member && { member, line, netId: member.player.netId, owner, packets };
}

function pass(relay, seconds, awake) {
  for (let pulse = 0; pulse < seconds * 2; pulse++) {
    for (const { member } of awake) relay.receive(member, []);
    relay.pulse();
  }
}

function room(count, dedicated = false) {
  const relay = new Relay({ dedicated });
  return [relay, ...Array.from({ length: count }, (_, index) => seat(relay, `user ${index}`))];
}

test("an owner is replaced after three silent seconds, and not by another sleeper", () => {
  const [relay, owner, sleeper, awake] = room(3);
  pass(relay, 3, [awake]);
  assert.equal(awake.owner(), owner.netId);
  pass(relay, 0.5, [awake]);
  assert.deepEqual([owner.owner(), sleeper.owner(), awake.owner()], Array(3).fill(awake.netId));
});

test("when everyone has stalled, the first to wake or join becomes the owner", () => {
  const [relay, owner, guest] = room(2);
  pass(relay, 10, []);
  assert.equal(guest.owner(), owner.netId);
  relay.receive(guest.member, []);
  assert.equal(guest.owner(), guest.netId);
  pass(relay, 10, []);
  const joiner = seat(relay, "joiner");
  assert.equal(joiner.owner(), joiner.netId);
});

test("only reliable packets are queued for a frozen player", () => {
  const [relay, owner, frozen] = room(2);
  pass(relay, 4, [owner]);
  relay.receive(owner.member, [
    ["all", false, Uint8Array.of(1)],
    ["all", true, Uint8Array.of(2)],
  ]);
  assert.deepEqual(frozen.packets(), [[owner.netId, Uint8Array.of(2)]]);
});

test("a player who is silent for two minutes is asked to join again", () => {
  const [relay, owner, frozen] = room(2);
  pass(relay, 120, [owner]);
  assert.equal(frozen.line.closedWith, undefined);
  pass(relay, 1, [owner]);
  assert.equal(frozen.line.closedWith, Close.rejoin);
});

test("a dropped player's place in a full room is held for a minute", () => {
  const [relay, dropped, ...others] = room(64);
  relay.remove(dropped.member, { holdPlace: true });
  pass(relay, 59, others);
  assert.equal(seat(relay, "stranger"), undefined);
  relay.remove(seat(relay, "user 0").member, { holdPlace: true });
  pass(relay, 60, others);
  assert.notEqual(seat(relay, "stranger"), undefined);
});

test("a dedicated room never names a player, and its server takes no place", () => {
  const [relay, first] = room(1, true);
  assert.equal(first.owner(), null);
  const server = seat(relay, "server", { spectator: true });
  for (let index = 1; index < 64; index++) assert.ok(seat(relay, `user ${index}`));
  assert.equal(seat(relay, "one too many"), undefined);
  pass(relay, 30, [first]);
  assert.equal(first.owner(), server.netId);
  relay.remove(server.member, { holdPlace: false });
  assert.equal(first.owner(), null);
});

test("a guest's unreliable flood is thinned, and a reliable one ends its connection", () => {
  const [relay, owner, guest] = room(2);
  const flood = (reliable) => Array(10_000).fill([[owner.netId], reliable, Uint8Array.of(0)]);
  relay.receive(guest.member, flood(false));
  assert.equal(owner.packets().length, 2049);
  assert.equal(guest.line.closedWith, undefined);
  pass(relay, 1, [owner, guest]);
  relay.receive(guest.member, flood(true));
  assert.equal(owner.packets().length, 2049 + 4096);
  assert.equal(guest.line.closedWith, Close.refused);
});

test("netIds stay within 16 bits and distinct, however many have come and gone", () => {
  const [relay, stayer] = room(1);
  for (let visit = 0; visit < 33_000; visit++) {
    const { member, netId } = seat(relay, "visitor");
    assert.ok(netId > 0 && netId < 2 ** 15 && netId !== stayer.netId);
    relay.remove(member, { holdPlace: false });
  }
});

const PACKET = [[], false, new Uint8Array(0)];

/** As `pass`, with `playing` also sending packets. */
function play(relay, seconds, playing, awake) {
  for (let pulse = 0; pulse < seconds * 2; pulse++) {
    for (const { member } of playing) relay.receive(member, [PACKET]);
    pass(relay, 0.5, awake);
  }
}

test("an owner who answers but runs no game is replaced after four seconds, by one who does", () => {
  const [relay, owner, idler, player] = room(3);
  play(relay, 4, [player], [owner, idler]);
  assert.equal(player.owner(), owner.netId);
  play(relay, 0.5, [player], [owner, idler]);
  assert.equal(idler.owner(), player.netId);
});

test("an owner who runs the game stays whatever guests send, and so does one nobody waits for", () => {
  const [relay, owner, guest] = room(2);
  pass(relay, 60, [owner, guest]);
  play(relay, 3, [guest], [owner]);
  play(relay, 60, [owner, guest], []);
  assert.equal(guest.owner(), owner.netId);
});

test("a visitor who runs no game is passed over when the owner leaves", () => {
  const [relay, owner, idler, player] = room(3);
  play(relay, 1, [owner, player], [idler]);
  relay.remove(owner.member, { holdPlace: false });
  assert.equal(idler.owner(), player.netId);
});

test("in a full room, a user's second place goes to a newcomer", () => {
  const [relay, first] = room(63);
  const second = seat(relay, "user 0");
  assert.ok(seat(relay, "newcomer"));
  assert.deepEqual([first.line.closedWith, second.line.closedWith], [Close.replaced, undefined]);
  assert.equal(seat(relay, "one too many"), undefined);
});
