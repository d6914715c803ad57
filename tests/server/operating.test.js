import assert from "node:assert/strict";
import { test } from "node:test";
import { openRoom } from "torchpass/rooms";
import { until } from "../helpers.js";
import { enter, flakyNetwork, post, secretOf, startServeCommand, startServer } from "./support.js";

test("the health route counts rooms and connections, and names none", async (t) => {
  const server = await startServer(t);
  const { id } = await enter(t, server, "Ada");
  await enter(t, server, "Bo", { id });
  const answer = await fetch(`${server.url}health`);
  assert.equal(answer.status, 200);
  assert.deepEqual(await answer.json(), { ok: true, problems: [], rooms: 1, connections: 2 });
});

test("the log says what happened to a room, without its whole id or a player's words", async (t) => {
  const server = await startServeCommand(t);
  const network = await flakyNetwork(t, server);
  const ada = await enter(t, network, "Ada");
  const bo = await enter(t, server, "Bo", { id: ada.id });
  const [adaId, boId] = bo.players.map(({ userId }) => userId);
  network.stall();
  await until(() => bo.owner === bo.me);
  ada.close();
  network.cut();
  await until(() => bo.players.length === 1);
  bo.close();
  await until(() => /player 2 left/.test(server.output()));
  await server.stop("SIGTERM");
  const lines = server.output().match(/^.* Room .*$/gm);
  const prefix = new RegExp(`^\\d{4}-\\S+Z Room ${ada.id.slice(0, 8)}: `);
  assert.deepEqual(
    lines.map((line) => line.replace(prefix, "")),
    [
      "opened for the party, by 127.0.0.1",
      `player 1 joined as ${adaId}`,
      "player 1 is the owner",
      `player 2 joined as ${boId}`,
      "the owner is silent",
      "player 2 is the owner",
      "player 1 lost its connection",
      "player 2 left",
      "closed: the server stopped",
    ],
  );
});

async function reopen(t, server, name, options) {
  const visitor = { server: server.url, name, behaviour: "dungeon" };
  const transport = await openRoom({ ...visitor, ...options });
  t.after(() => transport.close());
  return transport;
}

test("after a restart, players who all open the old link at once share one room", async (t) => {
  const before = await startServer(t);
  const { id } = await enter(t, before, "Ada");
  await before.close();
  const server = await startServer(t);
  await assert.rejects(enter(t, server, "Bo", { id }), { code: "noSuchRoom" });
  const world = new Uint8Array(2 ** 20).fill(7);
  const names = ["Ada", "Bo", "Cy"];
  const players = await Promise.all(names.map((name) => reopen(t, server, name, { id, world })));
  const late = await enter(t, server, "Di", { id });
  assert.equal(late.players.length, 4);
  for (const player of [...players, late]) assert.equal(Buffer.compare(player.world, world), 0);
});

test("reopening a room that is open joins it, and cannot change its world", async (t) => {
  const server = await startServer(t);
  const ada = await enter(t, server, "Ada", { world: Uint8Array.of(1) });
  const bo = await reopen(t, server, "Bo", { id: ada.id, world: Uint8Array.of(2) });
  assert.deepEqual([[...bo.world], bo.options.behaviour, bo.owner], [[1], "party", ada.me]);
  await assert.rejects(reopen(t, server, "Cy", { id: "short" }), { code: "refused" });
});

test("a player who joins a room that is being reopened waits for its world", async (t) => {
  const server = await startServer(t);
  const id = "5".repeat(32);
  const request = { id, name: "Ada", secret: secretOf("Ada"), behaviour: "party", worldBytes: 1 };
  await post(server, "rooms?protocol=1", request);
  const early = await fetch(`${server.url}rooms/${id}?protocol=1`);
  assert.equal((await early.json()).askAgain, true);
  const joining = enter(t, server, "Bo", { id });
  await fetch(`${server.url}rooms/${id}/world?protocol=1`, { method: "PUT", body: "x" });
  assert.equal((await joining).world.length, 1);
});
