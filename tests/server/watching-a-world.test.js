import assert from "node:assert/strict";
import { readFile, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { compileWorld } from "torchpass/authoring";
import { atEnd, temporaryFolder, until } from "../helpers.js";
import { mapFile, roomMap } from "./players.js";
import { startServer } from "./support.js";

const EDITED = roomMap([["monster", "rat", 2, 2]]);

async function compiled(path) {
  return (await compileWorld(new Map([["room.tmj", await readFile(path)]]))).bytes;
}

async function served(server) {
  return new Uint8Array(await (await fetch(`${server.url}world.tpworld`)).arrayBuffer());
}

/** Returns a function that waits for the next server-sent event. */
async function reloadEvents(t, server) {
  const { body } = await fetch(`${server.url}reload`);
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  atEnd(t, () => reader.cancel());
  let text = "";
  return async () => {
    while (!text.includes("\n\n")) text += (await reader.read()).value;
    const [event] = text.split("\n\n");
    text = text.slice(event.length + 2);
    return event;
  };
}

test("a map that is saved, in place or by renaming, is rebuilt and announced", async (t) => {
  const world = await mapFile(t);
  const original = await readFile(world);
  const server = await startServer(t, { world });
  const nextEvent = await reloadEvents(t, server);
  assert.deepEqual(await served(server), await compiled(world));

  await writeFile(`${world}.new`, EDITED);
  await rename(`${world}.new`, world);
  assert.match(await nextEvent(), /^event: reload/);
  assert.deepEqual(await served(server), await compiled(world));

  await writeFile(world, original);
  assert.match(await nextEvent(), /^event: reload/);
  assert.deepEqual(await served(server), await compiled(world));
});

test("a broken save is reported, and the last good world stays until it is mended", async (t) => {
  const world = await mapFile(t);
  const server = await startServer(t, { world });
  const good = await served(server);
  const nextEvent = await reloadEvents(t, server);
  await writeFile(world, roomMap([["monster", "ratt", 2, 2]]));
  assert.match(await nextEvent(), /^event: problem\ndata: .*room\.tmj.*ratt/);
  assert.deepEqual(await served(server), good);

  const latePage = await reloadEvents(t, server);
  assert.match(await latePage(), /^event: problem/);
  await writeFile(world, EDITED);
  assert.match(await nextEvent(), /^event: reload/);
});

test("a file that was missing is noticed when it appears, outside the folder too", async (t) => {
  const world = await mapFile(t);
  const server = await startServer(t, { world: dirname(world) });
  const nextEvent = await reloadEvents(t, server);
  const tileset = join(temporaryFolder(t), "walls.tsj");
  const map = JSON.parse(EDITED);
  await writeFile(world, JSON.stringify({ ...map, tilesets: [{ firstgid: 1, source: tileset }] }));
  assert.match(await nextEvent(), /^event: problem\n.*walls\.tsj/);
  await writeFile(tileset, JSON.stringify(map.tilesets[0]));
  assert.match(await nextEvent(), /^event: reload/);
});

test("a compiled world is served as it is, and a damaged one is refused", async (t) => {
  const bytes = await compiled(await mapFile(t));
  const world = join(temporaryFolder(t), "room.tpworld");
  await writeFile(world, bytes);
  const server = await startServer(t, { world });
  assert.deepEqual(await served(server), bytes);
  await writeFile(world, bytes.subarray(0, 20));
  await until(() => server.logged.some((line) => /room\.tpworld: world: /.test(line)));
  assert.deepEqual(await served(server), bytes);
});

test("a world that does not build stops the server from starting", async (t) => {
  const world = await mapFile(t, [["monster", "ratt", 2, 2]]);
  await assert.rejects(startServer(t, { world }), /ratt/);
  await assert.rejects(startServer(t, { world: `${world}.missing` }), /room\.tmj\.missing/);
});
