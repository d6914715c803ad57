import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { addressOf } from "../../host-shim/server/addresses.js";
import * as limits from "../../host-shim/server/limits.js";
import { atEnd, until } from "../helpers.js";
import { play } from "./players.js";
import { enter, overhear, post, secretOf, startServer } from "./support.js";

async function askForSeat(server, id, name, forwardedFor) {
  const headers = forwardedFor && { "x-forwarded-for": forwardedFor };
  const visitor = { name, secret: secretOf(name) };
  return (await post(server, `rooms/${id}/seats?protocol=1`, visitor, headers)).json();
}

test("a room whose owner runs no game names another, and a quiet party keeps its owner", async (t) => {
  const server = await startServer(t);
  const quiet = await enter(t, server, "Ada");
  await play(t, quiet);
  const pest = await enter(t, server, "Pest", { id: quiet.id });
  const pestering = setInterval(() => pest.send("all", Uint8Array.of(255), false), 100);
  atEnd(t, () => clearInterval(pestering));

  const rooms = ["dungeon", "party"].map(async (behaviour) => {
    const idler = await enter(t, server, "Idler", { behaviour });
    overhear(idler);
    const transport = await enter(t, server, "Bo", { id: idler.id });
    await play(t, transport);
    await until(() => transport.owner === transport.me);
  });
  await Promise.all(rooms);
  await sleep(1000);
  assert.equal(pest.owner, quiet.me);
});

test("one user's requests for seats do not fill a room, or lock that user out", async (t) => {
  const server = await startServer(t);
  const { id } = await enter(t, server, "Ada");
  const requests = Array.from({ length: 2 * limits.MAX_SOCKETS }, () =>
    askForSeat(server, id, "Greedy"),
  );
  const seats = new Set((await Promise.all(requests)).map((seat) => seat.sessionId));
  assert.equal(seats.size, limits.MAX_SEATS_PER_USER);
  assert.equal((await enter(t, server, "Bo", { id })).players.length, 2);
  assert.equal((await enter(t, server, "Greedy", { id })).players.length, 3);
});

test("a user who keeps connecting loses its oldest connection, and is told", async (t) => {
  const server = await startServer(t);
  const ada = await enter(t, server, "Ada");
  const heard = overhear(await enter(t, server, "Greedy", { id: ada.id }));
  let latest;
  for (let count = 0; count < 10; count++)
    latest = await enter(t, server, "Greedy", { id: ada.id });
  assert.equal(latest.players.length, 1 + limits.MAX_SEATS_PER_USER);
  await until(() => heard.some(([name]) => name === "closed"));
  assert.deepEqual(heard.at(-1), ["closed", "You joined this room from somewhere else."]);
});

// The addresses below are only text in a header. They are from the ranges kept for examples.

test("behind a trusted proxy, one address gets half of a room", async (t) => {
  const server = await startServer(t, { trustProxy: "loopback" });
  const { id } = await enter(t, server, "Ada");
  for (let count = 0; count < limits.MAX_USERS_PER_ADDRESS; count++) {
    assert.ok((await askForSeat(server, id, `User ${count}`, "192.0.2.1")).sessionId);
  }
  for (const forwarded of ["192.0.2.1", "127.0.0.1, 192.0.2.1", "192.0.2.2, 192.0.2.1"]) {
    const { code, message } = await askForSeat(server, id, "One more", forwarded);
    assert.deepEqual([code, /from one network address/.test(message)], ["roomFull", true]);
  }
  assert.ok((await askForSeat(server, id, "User 0", "192.0.2.1")).sessionId);
  assert.ok((await askForSeat(server, id, "One more", "192.0.2.2")).sessionId);
});

test("behind a trusted proxy, rooms and signalling sockets are counted by visitor", async (t) => {
  const server = await startServer(t, { trustProxy: "127.0.0.0/8, ::1" });
  const headers = { "x-forwarded-for": "192.0.2.1" };
  const request = { name: "Ada", secret: secretOf("Ada"), behaviour: "party", worldBytes: 0 };
  const open = async () => (await post(server, "rooms?protocol=1", request, headers)).status;
  for (let count = 0; count < limits.MAX_ROOMS_PER_ADDRESS; count++)
    assert.equal(await open(), 200);
  assert.equal(await open(), 400);

  let socket;
  for (let count = 0; count <= limits.MAX_SIGNAL_SOCKETS_PER_ADDRESS; count++) {
    socket = new WebSocket(server.url.replace("http", "ws"), { headers });
    if (count < limits.MAX_SIGNAL_SOCKETS_PER_ADDRESS) await once(socket, "open");
  }
  assert.equal((await once(socket, "close"))[0], 1013);
});

test("a forwarding header is believed only from a trusted proxy", async (t) => {
  for (const trustProxy of [undefined, "192.0.2.9"]) {
    const opened = [];
    const server = await startServer(t, { trustProxy, logRooms: (line) => opened.push(line) });
    const request = { name: "Ada", secret: secretOf("Ada"), behaviour: "party", worldBytes: 0 };
    await post(server, "rooms?protocol=1", request, { "x-forwarded-for": "192.0.2.1" });
    assert.match(opened[0], /by 127\.0\.0\.1$/);
  }
  for (const trustProxy of ["everyone", "1", true]) {
    await assert.rejects(startServer(t, { trustProxy }), /A proxy to trust must be/);
  }
});

test("one home's IPv6 addresses count as one, and a port makes no new address", () => {
  const ips = ["2001:db8::1", "2001:0DB8:0:0:a:b:c:d", "[2001:db8::2]:443", "2001:db8:0:1::1"];
  assert.deepEqual(
    [...ips, "::ffff:192.0.2.1", "192.0.2.1:4000", "::1", "a\nb"].map((ip) => addressOf({ ip })),
    [
      ...Array(3).fill("2001:db8:0:0::/64"),
      "2001:db8:0:1::/64",
      "192.0.2.1",
      "192.0.2.1",
      "::1",
      "unknown",
    ],
  );
});
