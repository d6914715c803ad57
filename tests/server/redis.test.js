import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { atEnd, temporaryFolder, until } from "../helpers.js";
import { play } from "./players.js";
import { enter, startProcess, startServeCommand, startServer } from "./support.js";

const [ROOMS, PLAYERS] = [4, 64];
const WORLD = new URL("../../dist/worlds/emberdeep.tpworld", import.meta.url);

/** Redis takes port 0 to mean no TCP at all. */
async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

async function startRedis(t, port) {
  port ??= await freePort();
  const folder = temporaryFolder(t);
  const args = ["--port", `${port}`, "--bind", "127.0.0.1", "--save", "", "--dir", folder];
  const redis = await startProcess(t, "redis-server", args, /Ready to accept connections/);
  return { ...redis, port, url: `redis://127.0.0.1:${port}` };
}

const describe = (server, id) => fetch(`${server.url}rooms/${id}?protocol=1`);

async function problemsOf(server) {
  const answer = await fetch(`${server.url}health`);
  return [answer.status, ...(await answer.json()).problems];
}

async function homeOf(servers, id) {
  const { address } = await (await describe(servers[0], id)).json();
  return servers.find((server) => new URL(server.url).host === address);
}

/** Half of the bots arrive through each process, wherever the room is. */
async function fillRoom(t, servers, label, world) {
  const opener = await enter(t, servers[0], `${label} 0`, { behaviour: "dungeon", world });
  const home = await homeOf(servers, opener.id);
  const transports = [opener];
  for (let index = 1; index < PLAYERS; index++) {
    transports.push(await enter(t, servers[index % 2], `${label} ${index}`, { id: opener.id }));
  }
  return { id: opener.id, home, transports };
}

async function startBots(t, room) {
  room.bots = await Promise.all(room.transports.map((transport) => play(t, transport)));
  for (const bot of room.bots) bot.act({ type: "autopilot", on: true, style: "roam" });
}

/** Waits until each bot has seen the whole party and another second of its owner's game. */
async function playsOn({ bots }) {
  for (const bot of bots) await until(() => bot.view().party.length === PLAYERS, "a full party");
  const ticks = bots.map((bot) => bot.view().stats.tick);
  for (const [index, bot] of bots.entries()) {
    await until(() => bot.view().stats.tick >= ticks[index] + 20, "the game to go on");
  }
}

test("256 bots play across two processes, and killing one spares the other's rooms", async (t) => {
  const redis = await startRedis(t);
  const servers = [];
  while (servers.length < 2) servers.push(await startServeCommand(t, "--redis", redis.url));
  const world = await readFile(WORLD);
  const rooms = [];
  while (rooms.length < ROOMS)
    rooms.push(await fillRoom(t, servers, `Room ${rooms.length}`, world));
  for (const room of rooms) await startBots(t, room);
  for (const room of rooms) await playsOn(room);

  // The victim is the process through which every room was opened.
  const [victim, survivor] = servers;
  const [lost, spared] = servers.map((server) => rooms.filter((room) => room.home === server));
  assert.ok(lost.length > 0 && spared.length > 0, "each process holds a room");
  await victim.stop("SIGKILL");
  for (const { transports } of lost) {
    await until(() => transports.every(({ status }) => status !== "connected"));
  }
  for (const room of spared) {
    await playsOn(room);
    assert.ok(room.transports.every(({ status }) => status === "connected"));
  }
  await assert.rejects(enter(t, survivor, "Late", { id: lost[0].id }), { code: "noSuchRoom" });
  const fresh = await enter(t, survivor, "Late");
  assert.equal(await homeOf([survivor], fresh.id), survivor);
});

test("rooms play on while Redis is down, and can be joined again once it is back", async (t) => {
  const redis = await startRedis(t);
  const server = await startServeCommand(t, "--redis", redis.url);
  const transport = await enter(t, server, "Ada");
  const { id } = transport;
  const ada = await play(t, transport);
  const bo = await play(t, await enter(t, server, "Bo", { id }));
  await redis.stop("SIGKILL");
  bo.act({ type: "attack" });
  await until(() => ada.view().party.some(({ xp }) => xp > 0));
  await assert.rejects(enter(t, server, "Cy", { id }), { code: "serverGone" });
  assert.deepEqual(await problemsOf(server), [503, "Redis does not answer."]);

  await startRedis(t, redis.port);
  await until(async () => (await describe(server, id)).ok);
  assert.equal((await enter(t, server, "Cy", { id })).players.length, 3);
  assert.equal(await server.stop("SIGTERM"), 0);
});

const REFUSALS = {
  "is out of memory": [
    ["CONFIG", "SET", "maxmemory", "1"],
    ["CONFIG", "SET", "maxmemory", "0"],
  ],
  "allows no write and no message": [
    ["ACL", "SETUSER", "default", "-@write", "-publish", "-subscribe", "-unsubscribe"],
    ["ACL", "SETUSER", "default", "+@all"],
  ],
};

for (const [fault, [begin, end]] of Object.entries(REFUSALS)) {
  test(`players come, go and play on while Redis ${fault}`, async (t) => {
    const redis = await startRedis(t);
    const operator = new Redis(redis.url);
    atEnd(t, () => operator.disconnect());
    const server = await startServeCommand(t, "--redis", redis.url);
    const transport = await enter(t, server, "Ada");
    const { id } = transport;
    const ada = await play(t, transport);
    const bo = await enter(t, server, "Bo", { id });
    await operator.call(...begin);
    bo.close();
    await until(() => /Redis refuses a command/.test(server.output()));
    const cy = await play(t, await enter(t, server, "Cy", { id }));
    cy.act({ type: "attack" });
    await until(() => ada.view().party.some(({ xp }) => xp > 0));
    await assert.rejects(enter(t, server, "Di"), { code: "serverGone", message: /open rooms/ });
    assert.deepEqual(await problemsOf(server), [503, "Redis refuses commands."]);

    await operator.call(...end);
    await until(async () => (await problemsOf(server))[0] === 200);
    assert.notEqual((await enter(t, server, "Di")).id, id);
    assert.equal(await server.stop("SIGTERM"), 0);
  });
}

test("a process that pauses for 4.5 s is waited for, and keeps its room", async (t) => {
  const redis = await startRedis(t);
  const home = await startServeCommand(t, "--redis", redis.url);
  const { id } = await enter(t, home, "Ada");
  const other = await startServeCommand(t, "--redis", redis.url);
  home.signal("SIGSTOP");
  const woken = sleep(4500).then(() => home.signal("SIGCONT"));
  const [bo] = await Promise.all([enter(t, other, "Bo", { id }), woken]);
  assert.equal(bo.players.length, 2);
});

test("a Redis that cannot be reached is named, and its password is not", async (t) => {
  const redis = await startRedis(t);
  await redis.stop("SIGKILL");
  const url = `redis://:hidden@127.0.0.1:${redis.port}`;
  await assert.rejects(startServer(t, { redis: url }), ({ message }) => {
    assert.match(message, /^Could not reach Redis at 127\.0\.0\.1:\d+: .*ECONNREFUSED/);
    return !message.includes("hidden");
  });
  await assert.rejects(startServer(t, { redis: "localhost" }), /must look like redis:/);
});
