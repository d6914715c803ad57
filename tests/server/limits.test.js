import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "@colyseus/sdk";
import { Ledger } from "../../host-shim/server/ledger.js";
import { until } from "../helpers.js";
import { enter, overhear, post, secretOf, startServer } from "./support.js";

/** A client that keeps none of the limits that `torchpass/rooms` keeps for its user. */
async function carelessClient(server, id) {
  const visitor = { name: "Careless", secret: secretOf("Careless") };
  const seat = await (await post(server, `rooms/${id}/seats?protocol=1`, visitor)).json();
  const room = await new Client(server.url).consumeSeatReservation(seat);
  room.reconnection.enabled = false;
  const welcomed = new Promise((resolve) => room.onMessage(0, resolve));
  const closed = new Promise((resolve) => room.onLeave(resolve));
  room.send(0, []);
  await welcomed;
  return { room, closed };
}

const FAULTS = {
  "a message over 64 KiB": [1009, (room) => room.send(0, [["all", true, new Uint8Array(65_536)]])],
  "a packet over 16 KiB": [4102, (room) => room.send(0, [["all", true, new Uint8Array(16_385)]])],
  "a batch that is no list": [4102, (room) => room.send(0, { from: 1 })],
  "a recipient that is no number": [4102, (room) => room.send(0, [[["1"], true, Buffer.of(1)]])],
  "a truncated message": [4002, (room) => room.connection.send(Uint8Array.of(13, 0xd9, 200))],
  "5,000 messages at once": [4002, (room) => Array.from({ length: 5000 }, () => room.send(0, []))],
};

for (const [fault, [code, commit]] of Object.entries(FAULTS)) {
  test(`${fault} ends its sender's connection and no other`, async (t) => {
    const server = await startServer(t);
    const ada = await enter(t, server, "Ada");
    const heard = overhear(ada);
    const { room, closed } = await carelessClient(server, ada.id);
    commit(room);
    assert.equal(await closed, code);
    await until(() => heard.length >= 2);
    assert.deepEqual(
      heard.map(([name]) => name),
      ["joined", "left"],
    );
    assert.equal(ada.status, "connected");
  });
}

test("a process holds 256 rooms, each with a 128-bit id", async (t) => {
  const server = await startServer(t);
  const request = { name: "Ada", secret: secretOf("Ada"), behaviour: "party", worldBytes: 0 };
  const ids = new Set();
  for (let count = 0; count < 256; count++) {
    const { id } = await (await post(server, "rooms?protocol=1", request)).json();
    assert.match(id, /^[0-9a-f]{32}$/);
    ids.add(id);
  }
  assert.equal(ids.size, 256);
  await assert.rejects(enter(t, server, "Bo"), { code: "refused", message: /as many rooms/ });
});

test("one address cannot take all the rooms, or all the memory for worlds", () => {
  const ledger = new Ledger();
  const claim = (address, worldBytes = 0) => ledger.claim({ address, worldBytes });
  const [release] = Array.from({ length: 16 }, () => claim("first"));
  assert.throws(() => claim("first"), /too many rooms/);
  release();
  claim("first");
  for (const address of ["a", "b", "c", "d"]) {
    claim(address, 128 * 2 ** 20);
    if (address !== "d") assert.throws(() => claim(address, 1), /too many rooms/);
  }
  assert.throws(() => claim("e", 1), /as many rooms as it can/);
});

test("a room is reached by its id alone", async (t) => {
  const server = await startServer(t);
  await enter(t, server, "Ada");
  for (const id of ["0".repeat(32), "constructor", "../config.json", " "]) {
    const visitor = enter(t, server, "Bo", { id });
    await assert.rejects(visitor, { code: "noSuchRoom" });
  }
  assert.equal((await post(server, "matchmake/joinOrCreate/torchpass", {})).status, 404);
  assert.equal((await fetch(`${server.url}rooms?protocol=1`)).status, 404);
});

test("a bad request is refused with its cause", async (t) => {
  const server = await startServer(t);
  const refusal = (options, message) =>
    assert.rejects(enter(t, server, "Ada", options), { code: "refused", message });
  await refusal({ secret: "short" }, /16 to 256 characters/);
  await refusal({ name: " \n" }, /needs a name/);
  await refusal({ behaviour: "chess" }, /"party" or "dungeon"/);
  await refusal({ world: new Uint8Array(24 * 2 ** 20 + 1) }, /up to 24 MiB/);
  for (const body of ["{", JSON.stringify({ name: "x".repeat(5000) })]) {
    const answer = await post(server, "rooms?protocol=1", body);
    assert.match((await answer.json()).message, /^The request is malformed/);
  }
  assert.equal((await (await post(server, "rooms?protocol=2", {})).json()).code, "wrongVersion");
  assert.deepEqual(server.logged, []);
});

test("a name is cut to 32 characters, and loses what no peer could show", async (t) => {
  const server = await startServer(t);
  const ada = await enter(t, server, "Ada", { name: `<b>\u0000\ud800${"🔥".repeat(40)}` });
  assert.equal(ada.players[0].name, `<b>${"🔥".repeat(29)}`);
});
