import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { memoryStore } from "torchpass";
import { temporaryFolder } from "../helpers.js";
import { HALL } from "./dungeon.js";
import { torchpass, virtualRoom } from "./support.js";

const fixture = (name) =>
  fileURLToPath(new URL(`../fixtures/release-0.1/${name}`, import.meta.url));

test("torchpass save says what a dungeon's or a party's save holds", async () => {
  const { code, stdout } = await torchpass("save", fixture("authored.tpsave"));
  assert.equal(code, 0);
  assert.match(
    stdout,
    /^Game +dungeon, format 1\nWorld +Keepsake\nLevel +The hall\nPlayed +0 min/m,
  );
  assert.match(stdout, /^4 characters\n(.*\n)* {2}absent: level 2, 5 xp; ruby, shield$/m);
  const party = JSON.parse((await torchpass("save", fixture("party.tpsave"), "--json")).stdout);
  assert.deepEqual(party.characters.map(({ userId, level }) => `${userId} ${level}`).sort(), [
    "Zoë 2",
    "absent 1",
    "owner 4",
  ]);
});

test("a name in a save cannot steer the terminal", async (t) => {
  const store = memoryStore();
  const { clock, enter } = virtualRoom({ behaviour: "dungeon", world: HALL, store });
  const session = await enter("\x1b[2JAda");
  clock.advance(500);
  await session.leave();
  const path = join(temporaryFolder(t), "a.tpsave");
  writeFileSync(path, (await store.list())[0].bytes);
  const { stdout } = await torchpass("save", path);
  assert.ok(stdout.includes("Ada") && !stdout.includes("\x1b"), stdout);
});

test("a missing or damaged save exits with 1, and names the file and the cause", async (t) => {
  const path = join(temporaryFolder(t), "torn.tpsave");
  assert.match((await torchpass("save", path)).stderr, /torn\.tpsave: no such file/);
  writeFileSync(path, readFileSync(fixture("authored.tpsave")).subarray(0, 100));
  const { code, stderr } = await torchpass("save", path);
  assert.equal(code, 1);
  assert.match(stderr, /torn\.tpsave: it is damaged/);
});
