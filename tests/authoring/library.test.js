import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { compileWorld, worldArt, WorldError } from "torchpass/authoring";

import { edit, filesOf, inProject, SOURCE } from "./support.js";

test("a dropped folder compiles to the same bytes as its loose files", async () => {
  const { bytes } = await compileWorld(filesOf(SOURCE));
  assert.deepEqual((await compileWorld(filesOf(SOURCE, "/my world/"))).bytes, bytes);
  const moved = edit(filesOf(SOURCE), "tiles.tsj", (text) =>
    text.replace("tiles.png", "../art/$&"),
  );
  assert.deepEqual((await compileWorld(moved)).bytes, bytes);
});

test("entry picks one map among several", async () => {
  const files = edit(filesOf(SOURCE), "cave.tmj", (text) => text.replace("ruby", "gem"));
  const { report } = await compileWorld(files, "cave.tmj");
  assert.equal(report.levels.length, 1);
  assert.deepEqual(report.levels[0].objects[1], { class: "item", name: "gem", x: 2, y: 1 });
});

test("a faulty world throws a WorldError with each problem", async () => {
  const files = edit(filesOf(SOURCE), "world.toml", (text) => `colour = 1\nsize = 2\n${text}`);
  const error = await compileWorld(files).catch((thrown) => thrown);
  assert.ok(error instanceof WorldError);
  assert.deepEqual(
    error.problems.map(({ file, line }) => `${file}:${line}`),
    ["world.toml:1", "world.toml:2"],
  );
});

test("arguments of the wrong kind are refused by name", async () => {
  await assert.rejects(compileWorld({}), /files must be a Map/);
  await assert.rejects(compileWorld(new Map([["a.tmx", "<map/>"]])), /a\.tmx must be a Uint8Array/);
  await assert.rejects(worldArt(new Uint8Array(9)), /world: it is not a compiled world/);
});

test("worldArt gives the layers and images of a world of format version 1", async () => {
  const art = await worldArt(readFileSync(inProject("tests/fixtures/worlds/version-1.tpworld")));
  const [{ tilesets, layers, ...size }, , generated] = art.levels;
  assert.deepEqual(size, { tileWidth: 16, tileHeight: 16, width: 8, height: 6 });
  const image = new Uint8Array(readFileSync(`${SOURCE}/tiles.png`));
  assert.deepEqual(tilesets, [
    { firstGid: 1, columns: 2, tileWidth: 16, tileHeight: 16, margin: 0, spacing: 0, image },
  ]);
  assert.deepEqual([...layers[0].gids.subarray(6, 10)], [2, 0x80000002, 2, 1]);
  assert.equal(generated, null);
});

test("the compiler is in the authoring module and not in the behaviour module", () => {
  const holdsCompiler = (file) => readFileSync(inProject(file)).includes("orthogonal");
  assert.equal(holdsCompiler("dist/authoring/authoring_bg.wasm"), true);
  assert.equal(holdsCompiler("dist/torchpass.wasm"), false);
});
