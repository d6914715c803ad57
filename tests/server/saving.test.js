import assert from "node:assert/strict";
import { rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { Campaigns, join as joinGame, loadModule, memoryStore } from "torchpass";
import { compileWorld } from "torchpass/authoring";
import { fileStore } from "torchpass/node";
import { atEnd, eventually, temporaryFolder, until } from "../helpers.js";
import { carried, LOOT, mapFile, roomMap, takePotion } from "./players.js";
import { enter, startServeCommand, startServer } from "./support.js";

/** Joins, and keeps the names of the session's events, or their codes. */
async function listen(t, transport, options) {
  const session = await joinGame({ transport, ...options });
  atEnd(t, () => session.leave());
  const heard = [];
  session.on("event", ({ name, data }) => heard.push(data.code ?? name));
  await until(() => session.view().ready);
  return Object.assign(session, { heard });
}

async function dedicatedCommand(t) {
  const saves = join(temporaryFolder(t), "saves");
  const args = ["--dedicated", "--saves", saves, "--world", await mapFile(t)];
  const server = await startServeCommand(t, ...args);
  const restart = () => startServeCommand(t, ...args, "--port", new URL(server.url).port);
  const savedItems = async () => {
    const [campaign] = await new Campaigns(fileStore(saves), await loadModule()).list();
    return campaign?.summary.characters.flatMap(({ items }) => items);
  };
  return { server, restart, saves, savedItems };
}

test("players are told when a killed server comes back without their latest reward", async (t) => {
  const { server, restart, saves, savedItems } = await dedicatedCommand(t);
  const ada = await listen(t, await enter(t, server, "Ada", { id: server.room }));
  await takePotion(ada, "left");
  await until(async () => (await savedItems())?.length === 1);
  // The disk as a power cut would leave it, with the next save still on its way.
  const [older] = await fileStore(saves).list();
  await takePotion(ada, "right");
  await server.stop("SIGKILL");
  await fileStore(saves).put({ ...older, revision: 2 ** 40 });

  await restart();
  await until(() => ada.heard.includes("rolledBack") && ada.view().ready);
  assert.deepEqual(carried(ada), ["potion"]);
});

test("a server that cannot save tells its players, and exits with an error", async (t) => {
  const { server, saves, savedItems } = await dedicatedCommand(t);
  const ada = await listen(t, await enter(t, server, "Ada", { id: server.room }));
  // A file in the folder's place refuses every write, even those of root.
  const breakDisk = async () => {
    await rename(saves, `${saves}-away`);
    await rm(saves, { recursive: true, force: true });
    await writeFile(saves, "");
  };
  await until(savedItems);
  await breakDisk();
  await takePotion(ada, "left");
  await until(() => ada.heard.includes("notSaved"));
  const bo = await listen(t, await enter(t, server, "Bo", { id: server.room }));
  assert.ok(bo.heard.includes("notSaved"));
  const health = await fetch(`${server.url}health`);
  assert.equal(health.status, 503);
  assert.deepEqual((await health.json()).problems, ["The campaign cannot be saved."]);

  await rm(saves);
  await takePotion(ada, "right");
  await until(() => bo.heard.includes("savedAgain"));
  await eventually(async () => assert.deepEqual(await savedItems(), ["potion", "potion"]));

  await rm(`${saves}-away`, { recursive: true });
  await breakDisk();
  ada.act({ type: "drop", hand: "left" });
  await until(() => carried(ada).length === 1);
  assert.equal(await server.stop("SIGTERM"), 1);
  assert.match(server.output(), /The latest play was not saved: /);
});

test("a relay room that was left empty goes back to its host's campaign", async (t) => {
  const server = await startServer(t);
  const { bytes: world } = await compileWorld(new Map([["room.tmj", Buffer.from(roomMap(LOOT))]]));
  const store = memoryStore();
  const room = await enter(t, server, "Ada", { behaviour: "dungeon", world });
  const host = await listen(t, room, { store });
  await takePotion(host, "left");
  await host.leave();

  const friend = await listen(t, await enter(t, server, "Bo", { id: room.id }));
  assert.ok(friend.heard.includes("campaignAway"));
  const back = await listen(t, await enter(t, server, "Ada", { id: room.id }), { store });
  await until(() => carried(back).length === 1 && friend.view().ready);
  assert.equal(friend.view().role, "owner");
});
