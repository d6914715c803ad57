import assert from "node:assert/strict";
import { test } from "node:test";
import { join, loadModule, VirtualClock } from "torchpass";
import { playerOf, rowOf, virtualRoom } from "./support.js";

/** A transport that the test plays the platform for. */
function handMadeTransport(fields) {
  return {
    me: 1,
    owner: 1,
    players: [playerOf(1), playerOf(2)],
    send() {},
    close() {},
    listen(listener) {
      this.listener = listener;
    },
    ...fields,
  };
}

test("three players on a bad network level up, lose their owner and play on", async () => {
  const { clock, enter, until } = virtualRoom({ delayMs: 75, jitterMs: 30, loss: 0.2 });
  const [owner, heir, guest] = [await enter("A"), await enter("B"), await enter("C")];
  until(() => guest.view().ready && heir.view().ready);
  for (let attacks = 0; attacks < 12; attacks++) {
    guest.act({ type: "attack" });
    clock.advance(1000);
  }
  clock.advance(3000);
  const before = rowOf(guest);
  assert.ok(before.level > 1);

  owner.crash();
  until(() => heir.view().role === "owner" && guest.view().party.length === 2);
  assert.deepEqual(rowOf(guest), before);
  guest.act({ type: "attack" });
  until(() => rowOf(guest).xp !== before.xp);
  assert.deepEqual([...heir.errors, ...guest.errors], []);
});

test("a closed session says why once, shows its last view and ignores actions", async () => {
  const { clock, room, enter } = virtualRoom();
  const [leaver, crasher] = [await enter("A"), await enter("B")];
  clock.advance(1000);
  const last = leaver.view();
  await leaver.leave();
  await leaver.leave();
  room.crash(crasher.me);
  await enter("Next user of the instance");
  leaver.act({ type: "attack" });
  assert.deepEqual([leaver.reasons, crasher.reasons], [["left"], ["crashed"]]);
  assert.deepEqual(leaver.view(), { ...last, ready: false });
  assert.deepEqual(leaver.tiles(0).chunks, []);
});

test("sessions that leave or crash hand their instance to the next", async (context) => {
  const { enter } = virtualRoom();
  await (await enter("First")).leave();
  const made = context.mock.method(WebAssembly, "Instance");
  for (let joins = 0; joins < 100; joins++) {
    const session = await enter("Next");
    if (joins % 2) session.crash();
    else await session.leave();
  }
  assert.equal(made.mock.callCount(), 0);
});

test("a frozen session neither ticks nor acts until it wakes", async () => {
  const { clock, room, enter } = virtualRoom();
  const session = await enter("A");
  room.freeze(session.me, 2000);
  session.act({ type: "attack" });
  clock.advance(1900);
  assert.equal(rowOf(session).xp, 0);
  clock.advance(200);
  assert.ok(rowOf(session).xp >= 10);
});

test("a listener that throws is reported, and stops neither the game nor other listeners", async () => {
  const { clock, enter } = virtualRoom();
  const [owner, guest] = [await enter("A"), await enter("B")];
  clock.advance(1000);
  const heard = [];
  guest.on("event", () => assert.fail("a faulty listener"));
  guest.on("event", ({ data }) => heard.push(data.text));
  owner.act({ type: "chat", text: "hello" });
  clock.advance(1000);
  assert.deepEqual(heard, ["hello"]);
  assert.deepEqual(
    guest.errors.map(({ message }) => message),
    ["a faulty listener"],
  );
});

test("a malformed action throws to its caller, and the session plays on", async () => {
  const session = await virtualRoom().enter("A");
  assert.throws(() => session.act({ type: "dance" }), /dance/);
  assert.throws(() => session.on("chat", () => {}), /"event", "log", "error" or "closed"/);
  assert.equal(session.view().ready, true);
});

test("a join that fails leaves no ghost in the room", async () => {
  const { room, enter } = virtualRoom();
  await assert.rejects(enter("A", { behaviour: "chess" }), /chess/);
  await assert.rejects(enter("A", { store: {} }), /store\.list must be a function/);
  await assert.rejects(enter("A", { module: loadModule() }), /await loadModule/);
  await assert.rejects(join({ behaviour: "party" }), /transport must be an object/);
  assert.deepEqual(room.players, []);
});

test("what a transport gets wrong is reported, and is not thrown back at it", async () => {
  const transport = handMadeTransport({ send: () => assert.fail("the socket is shut") });
  const clock = new VirtualClock();
  const session = await join({ transport, clock, behaviour: "party" });
  const errors = new Set();
  session.on("error", ({ message }) => errors.add(message));
  transport.listener.left("2");
  session.act({ type: "attack" });
  clock.advance(1000);
  assert.deepEqual([...errors].sort(), [
    'netId must be a 32-bit integer, not "2"',
    "the socket is shut",
  ]);
});

test("the room's options win over the joiner's", async () => {
  const transport = handMadeTransport({ options: { behaviour: "party" } });
  const session = await join({ transport, clock: new VirtualClock(), behaviour: "chess" });
  assert.equal(session.view().ready, true);
});

test("after a reconnection the session starts afresh under its new netId, with its progress", async () => {
  const transport = handMadeTransport();
  const session = await join({
    transport,
    clock: new VirtualClock(),
    behaviour: "party",
    persist: true,
  });
  session.act({ type: "attack" });
  const { xp } = rowOf(session);
  const { revision } = session.tiles(0);

  Object.assign(transport, { me: 7, owner: 7, players: [{ ...playerOf(1), netId: 7 }] });
  transport.listener.reset();

  assert.deepEqual(
    session.view().party.map((row) => [row.netId, row.xp]),
    [[7, xp]],
  );
  assert.equal(session.tiles(revision).reset, true);
});
