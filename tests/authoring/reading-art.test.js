import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { deflateSync } from "node:zlib";

import { readArt, worldArt } from "torchpass/art";
import { compileWorld } from "torchpass/authoring";

import { filesOf, inProject, SOURCE } from "./support.js";

const VERSION_1 = readFileSync(inProject("tests/fixtures/worlds/version-1.tpworld"));
const { bytes: VERSION_2 } = await compileWorld(filesOf(SOURCE));

const artStart = (world) => 14 + Buffer.from(world).readUInt32LE(6);

/** The world with its art's index changed by `edit`, which may add blobs with `add`. */
function edited(edit) {
  const [world, start] = [Buffer.from(VERSION_2), artStart(VERSION_2)];
  const indexEnd = start + 6 + world.readUInt32LE(start + 2);
  const index = JSON.parse(world.subarray(start + 6, indexEnd));
  let blobs = world.subarray(indexEnd);
  edit(index, (bytes) => {
    blobs = Buffer.concat([blobs, bytes]);
    return { start: blobs.length - bytes.length, length: bytes.length };
  });
  const json = Buffer.from(JSON.stringify(index));
  const head = Buffer.from(world.subarray(0, start + 6));
  head.writeUInt32LE(json.length, start + 2);
  return Buffer.concat([head, json, blobs]);
}

async function readWhole(world) {
  for (const level of readArt(world).levels) await level.unpack?.();
  return worldArt(world);
}

test("both versions of a world give the same tilesets and layers", async () => {
  assert.deepEqual(await readWhole(VERSION_2), await readWhole(VERSION_1));
  assert.equal(readArt(VERSION_1).name, "Fixture");
});

test("a newer world or newer art is called newer, and a new field is passed over", async () => {
  for (const at of [4, artStart(VERSION_2)]) {
    assert.throws(() => readArt(VERSION_2.with(at, 3)), /is from a newer release/);
  }
  const later = edited((index) => (index.scenes[0].weather = "rain"));
  assert.deepEqual(await readWhole(later), await readWhole(VERSION_2));
});

test("a world that ends before its art has none", () => {
  for (const world of [VERSION_1, VERSION_2]) {
    assert.deepEqual(readArt(world.subarray(0, artStart(world))).levels, []);
  }
});

test("a world that is cut short is refused", async () => {
  for (const world of [VERSION_1, VERSION_2]) {
    for (let length = 0; length < world.length; length += 37) {
      if (length === artStart(world)) continue;
      await assert.rejects(readWhole(world.subarray(0, length)), /^Error: world: /);
    }
  }
});

test("art that is out of bounds, or names a page as its music, is refused as damaged", async () => {
  for (const edit of [
    (index) => (index.levels[0].width = 1e9),
    (index) => (index.scenes[0].map.length = 1e6),
    (index) => (index.scenes[0].light = "constructor"),
    (index, add) =>
      (index.scenes[0].music = { file: add(Buffer.from("<b>")), mediaType: "text/html" }),
    (index, add) => (index.levels[0].layers[0].gids = add(deflateSync(Buffer.alloc(1 << 20)))),
  ]) {
    await assert.rejects(readWhole(edited(edit)), /world: its art is damaged/, String(edit));
  }
});
