import assert from "node:assert/strict";
import { test } from "node:test";
import { joinRoom } from "torchpass/rooms";
import { until } from "../helpers.js";
import { enter, flakyNetwork, overhear, startServer } from "./support.js";

const names = (transport) => transport.players.map((player) => player.name);

test("a dropped player comes back by itself, once, before the server has noticed", async (t) => {
  const server = await startServer(t);
  const network = await flakyNetwork(t, server);
  const ada = await enter(t, server, "Ada");
  const bo = await enter(t, network, "Bo", { id: ada.id });
  const before = bo.players[1];
  const statuses = [];
  bo.onStatus((status) => statuses.push(status));
  network.cutUnnoticed();
  await until(() => statuses.length === 2 && ada.players.at(-1).netId === bo.me);
  assert.deepEqual(statuses, ["reconnecting", "connected"]);
  assert.deepEqual(names(ada), ["Ada", "Bo"]);
  assert.notEqual(bo.me, before.netId);
  assert.equal(ada.players[1].userId, before.userId);
});

test("a player whose connection goes silent opens another", async (t) => {
  const server = await startServer(t);
  const network = await flakyNetwork(t, server);
  const ada = await enter(t, network, "Ada");
  network.stall();
  await until(() => ada.status === "reconnecting");
  network.cut();
  await until(() => ada.status === "connected");
  assert.deepEqual(names(ada), ["Ada"]);
});

test("a room holds 64, and lets one of them back in when it is full", async (t) => {
  const server = await startServer(t);
  const first = await enter(t, server, "Player 0");
  const { id } = first;
  const join = (_, index) => enter(t, server, `Player ${index + 1}`, { id });
  const [leaver, returner] = await Promise.all(Array.from({ length: 63 }, join));
  await assert.rejects(enter(t, server, "Stranger", { id }), { code: "roomFull", message: /64/ });

  const heard = overhear(returner);
  const returned = await enter(t, server, "Player 2", { id });
  assert.equal(new Set(names(returned)).size, 64);
  assert.equal(returned.players.length, 64);
  await until(() => returner.status === "gone");
  assert.deepEqual(heard.at(-1), ["closed", "You joined this room from somewhere else."]);

  leaver.close();
  await until(() => !names(first).includes("Player 1"));
  assert.equal((await enter(t, server, "Stranger", { id })).players.length, 64);
});

test("players are told when the server shuts down, and when it is not there", async (t) => {
  const server = await startServer(t);
  const ada = await enter(t, server, "Ada");
  const heard = overhear(ada);
  await server.close();
  await until(() => ada.status === "gone");
  assert.deepEqual(heard, [["closed", "The server has shut down."]]);
  const again = joinRoom({ server: server.url, id: ada.id, name: "Ada" });
  await assert.rejects(again, { name: "RoomError", code: "serverGone" });
});
