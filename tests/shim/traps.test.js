import assert from "node:assert/strict";
import { test } from "node:test";
import { loadModule, openRecording, Peer, TrapError } from "torchpass";
import { standIn } from "./stand-in.js";
import { ownerOfParty, rowOf, virtualRoom } from "./support.js";

const PANIC = "panicked at src/lib.rs: oops";
const trapsIn = (name) =>
  loadModule(
    standIn({ [name]: "(unreachable)", panic_text: `(i32.const ${PANIC.length})` }, PANIC),
  );

test("a trap reports the panic text, and the instance is never called again", async () => {
  const peer = new Peer(await trapsIn("on_tick"));
  peer.start(ownerOfParty(), 0);
  assert.equal(peer.trapped, false);
  assert.throws(() => peer.onTick(0), { name: "TrapError", panicText: PANIC, message: /oops/ });
  assert.equal(peer.trapped, true);
  assert.throws(() => peer.start(ownerOfParty(), 0), TrapError);
  assert.throws(() => peer.onDestroy(0), TrapError);
});

test("a trap whose panic text traps too is still a TrapError", async () => {
  const module = standIn({ on_tick: "(unreachable)", panic_text: "(unreachable)" });
  const peer = new Peer(await loadModule(module));
  assert.throws(() => peer.onTick(0), { name: "TrapError", panicText: "", message: /unreachable/ });
});

test("when the owner traps, its session closes and the room plays on", async () => {
  const { enter, until } = virtualRoom();
  const owner = await enter("Owner", { module: await trapsIn("on_action") });
  const guest = await enter("Guest");

  owner.act({ type: "attack" });

  assert.deepEqual(
    owner.errors.map((error) => error.panicText),
    [PANIC],
  );
  assert.deepEqual(owner.reasons, ["trapped"]);
  assert.equal(owner.view().ready, false);
  until(() => guest.view().role === "owner" && guest.view().ready);
  guest.act({ type: "attack" });
  assert.ok(rowOf(guest).xp >= 10);
});

test("a recording reproduces the trap that ended it", async () => {
  const { clock, enter } = virtualRoom();
  const session = await enter("Owner", { module: await trapsIn("on_action"), record: true });
  clock.advance(1500);
  session.act({ type: "attack" });
  const replay = await openRecording(await session.recording());
  assert.throws(() => replay.verify(), /"Owner" \(netId 1\) at 1\.50 s: .*oops/);
});
