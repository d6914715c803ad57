import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { indexedDbStore, memoryStore } from "torchpass";
import { fileStore } from "torchpass/node";
import { temporaryFolder } from "../helpers.js";
import { exercise, EXPECTED } from "./store-contract.js";

const SAVE = { campaign: "a", revision: 1, bytes: Uint8Array.of(7) };

test("the memory store lists newest first and never lowers a revision", async () => {
  assert.deepEqual(await exercise(memoryStore()), EXPECTED);
});

test("the file store does too, with one plain file for each campaign", async (context) => {
  const folder = join(temporaryFolder(context), "not yet", "made é");
  assert.deepEqual(await exercise(fileStore(folder)), EXPECTED);
  assert.deepEqual(readdirSync(folder).sort(), ["a.20.tpsave", "b.1.tpsave"]);
  assert.deepEqual([...readFileSync(join(folder, "a.20.tpsave"))], [20]);
});

test("a writer killed at any moment leaves a whole save", async (context) => {
  const folder = temporaryFolder(context);
  const source = `
    import { fileStore } from ${JSON.stringify(import.meta.resolve("torchpass/node"))};
    const store = fileStore(process.argv[1]);
    for (let revision = ((await store.list())[0]?.revision ?? 0) + 1; ; revision++) {
      await store.put({ campaign: "a", revision, bytes: new Uint8Array(3 << 20).fill(revision) });
      console.log(revision);
    }`;
  for (const delayMs of [0, 3, 7, 15]) {
    const writer = spawn(process.execPath, ["--input-type=module", "-e", source, folder]);
    const written = parseInt((await once(writer.stdout, "data"))[0]);
    setTimeout(() => writer.kill("SIGKILL"), delayMs);
    await once(writer, "exit");
    const [{ revision, bytes }] = await fileStore(folder).list();
    assert.ok(revision >= written);
    assert.ok(Buffer.alloc(3 << 20, revision).equals(bytes));
  }
});

test("the file store clears its own leftovers and touches nothing else", async (context) => {
  const folder = temporaryFolder(context);
  const leftover = join(folder, `${crypto.randomUUID()}.tpsave-partial`);
  for (const path of [leftover, join(folder, "notes.txt")]) {
    writeFileSync(path, "old");
    utimesSync(path, 0, 0);
  }
  await fileStore(folder).put(SAVE);
  assert.deepEqual(readdirSync(folder).sort(), ["a.1.tpsave", "notes.txt"]);
});

test("a write that fails leaves the earlier save and no litter", async (context) => {
  const folder = temporaryFolder(context);
  const store = fileStore(folder);
  await store.put(SAVE);
  mkdirSync(join(folder, "a.2.tpsave"));
  await assert.rejects(store.put({ ...SAVE, revision: 2 }), /a\.2\.tpsave/);
  assert.deepEqual(await store.list(), [SAVE]);
  assert.equal(readdirSync(folder).length, 2);
});

test("outside a browser, the IndexedDB store says what to use instead", async () => {
  await assert.rejects(indexedDbStore().list(), /use fileStore/);
});
