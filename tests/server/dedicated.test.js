import assert from "node:assert/strict";
import { copyFile, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { Campaigns, loadModule } from "torchpass";
import { fileStore } from "torchpass/node";
import { temporaryFolder, until } from "../helpers.js";
import { carried, LOOT, lying, mapFile, play, roomMap, takePotion } from "./players.js";
import { enter, startServeCommand, startServer } from "./support.js";

const TICK_MS = 50;
const FIXTURE = new URL("fixtures/room-v1.json", import.meta.url);

async function dedicatedCommand(t) {
  const saves = temporaryFolder(t);
  const args = ["--dedicated", "--saves", saves, "--world", await mapFile(t)];
  const server = await startServeCommand(t, ...args);
  const restart = () => startServeCommand(t, ...args, "--port", new URL(server.url).port);
  return { server, restart, saves };
}

test("the server owns the room, and no player is a standby or takes over", async (t) => {
  const options = { dedicated: true, saves: temporaryFolder(t), world: await mapFile(t) };
  const server = await startServer(t, options);
  const config = await (await fetch(`${server.url}config.json`)).json();
  assert.deepEqual(config, { dedicated: true, room: server.room, watching: true });
  const transport = await enter(t, server, "Ada", { id: server.room });
  const ada = await play(t, transport);
  const bo = await play(t, await enter(t, server, "Bo", { id: server.room }));
  await takePotion(bo, "left");
  await until(() => ada.view().party.length === 2);
  assert.deepEqual(transport.players[0], {
    netId: transport.owner,
    name: "Server",
    spectator: true,
  });
  for (const { role, standby } of [ada.view(), bo.view()]) {
    assert.deepEqual([role, Boolean(standby)], ["guest", false]);
  }
  await assert.rejects(enter(t, server, "Cy"), { code: "refused", message: /opens no others/ });
});

test("a killed server resumes from at most 5 s ago, and its players come back", async (t) => {
  const { server, restart, saves } = await dedicatedCommand(t);
  const transport = await enter(t, server, "Ada", { id: server.room });
  const ada = await play(t, transport);
  await takePotion(ada, "left");
  const { tick } = ada.view().stats;
  const campaigns = new Campaigns(fileStore(saves), await loadModule());
  const { playedMs } = await until(async () => {
    const summary = (await campaigns.list())[0]?.summary;
    return summary?.characters.some(({ items }) => items.length > 0) && summary;
  });
  assert.ok(playedMs <= tick * TICK_MS + 5000, `saved at ${playedMs} ms, taken by tick ${tick}`);
  await server.stop("SIGKILL");
  await until(() => transport.status === "reconnecting");

  assert.equal((await restart()).room, server.room);
  await until(() => transport.status === "connected" && ada.view().ready);
  assert.deepEqual(carried(ada), ["potion"]);
  await takePotion(ada, "right");
  await until(() => lying(ada).length === 0, "both potions to be gone from the floor");
});

test("a server that is asked to stop loses nothing", async (t) => {
  const { server, restart } = await dedicatedCommand(t);
  const before = await play(t, await enter(t, server, "Ada", { id: server.room }));
  await takePotion(before, "left");
  assert.equal(await server.stop("SIGTERM"), 0);
  before.crash();
  const after = await play(t, await enter(t, await restart(), "Ada", { id: server.room }));
  assert.deepEqual(carried(after), ["potion"]);
});

test("saving the map moves the room's players to the new world, with their loot", async (t) => {
  const world = await mapFile(t);
  const server = await startServer(t, { dedicated: true, saves: temporaryFolder(t), world });
  const ada = await play(t, await enter(t, server, "Ada", { id: server.room }));
  await takePotion(ada, "left");
  await writeFile(world, roomMap([...LOOT, ["chest", "", 2, 2]]));
  await until(() => ada.view().ready && ada.view().entities.some(({ type }) => type === "chest"));
  assert.deepEqual(carried(ada), ["potion"]);
});

test("two servers cannot share a campaign's folder", async (t) => {
  const saves = temporaryFolder(t);
  await startServeCommand(t, "--dedicated", "--saves", saves);
  await assert.rejects(startServer(t, { dedicated: true, saves }), /already serving the campaign/);
});

test("a version 1 room file keeps its link; a damaged or newer one is kept and named", async (t) => {
  const saves = temporaryFolder(t);
  const file = join(saves, "room.json");
  const faults = [
    ["{", /room\.json is damaged/],
    ['{"version":2}', /newer Torchpass/],
  ];
  for (const [text, message] of faults) {
    await writeFile(file, text);
    await assert.rejects(startServer(t, { dedicated: true, saves }), message);
    assert.equal(await readFile(file, "utf8"), text);
  }
  await copyFile(FIXTURE, file);
  const server = await startServer(t, { dedicated: true, saves });
  assert.equal(server.room, JSON.parse(await readFile(FIXTURE, "utf8")).id);
});
