import assert from "node:assert/strict";
import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import test from "node:test";

import { worldArt } from "torchpass/authoring";

import { inProject, SOURCE, workspace } from "./support.js";

test("init writes a world with no warnings, named for its folder", async (t) => {
  const { torchpass, path } = workspace(t);
  const folder = "new/Île $& d'or";
  assert.equal(torchpass("init", folder).status, 0);
  const { status, stderr } = torchpass("build", folder, "-o", "out/world.tpworld");
  assert.deepEqual([status, stderr], [0, ""]);
  const art = await worldArt(readFileSync(path("out/world.tpworld")));
  assert.equal(art.name, "Île $& d'or");
  assert.deepEqual(
    Buffer.from(art.levels[0].tilesets[0].image),
    readFileSync(path(folder, "tiles.png")),
  );
});

test("init writes nothing where it would overwrite a file", (t) => {
  const { torchpass, path } = workspace(t);
  writeFileSync(path("world.toml"), "mine");
  const { status, stderr } = torchpass("init", ".");
  assert.equal(status, 1);
  assert.match(stderr, /world\.toml already exists/);
  assert.deepEqual(readdirSync(path()), ["world.toml"]);
  assert.equal(readFileSync(path("world.toml"), "utf8"), "mine");
});

test("check --json reports the arena's tiles and objects", (t) => {
  const { status, stdout } = workspace(t).torchpass("check", inProject("worlds/arena"), "--json");
  const { levels, warnings } = JSON.parse(stdout);
  const [{ width, height, solid, layers, objects }] = levels;
  assert.deepEqual([status, warnings, width, height, solid], [0, [], 64, 64, 352]);
  assert.deepEqual(layers, [
    { name: "floor", tiles: 4096 },
    { name: "collision", tiles: 352 },
  ]);
  assert.equal(objects.length, 264);
  assert.deepEqual(objects[0], { class: "spawn", name: "", x: 4, y: 4 });
  assert.deepEqual(objects[263], { class: "monster", name: "rat", x: 2, y: 28 });
});

test("a faulty world exits with 1, and --json still prints JSON", (t) => {
  const { torchpass, path } = workspace(t);
  writeFileSync(path("world.toml"), "[[levels]]\ngenrate = {}\n");
  const { status, stdout, stderr } = torchpass("check", ".", "--json");
  const message = 'unknown key "genrate"; did you mean "generate"?';
  assert.deepEqual([status, stderr], [1, `error: world.toml:2: ${message}\n`]);
  assert.deepEqual(JSON.parse(stdout).errors, [{ file: "world.toml", line: 2, message }]);
});

test("a failed build leaves the earlier output as it was", (t) => {
  const { torchpass, path } = workspace(t);
  cpSync(SOURCE, path("world"), { recursive: true });
  assert.equal(torchpass("build", "world", "-o", "world.tpworld").status, 0);
  const earlier = readFileSync(path("world.tpworld"));
  appendFileSync(path("world/world.toml"), "oops = 1\n");
  assert.equal(torchpass("build", "world", "-o", "world.tpworld").status, 1);
  assert.deepEqual(readFileSync(path("world.tpworld")), earlier);
  assert.deepEqual(readdirSync(path()), ["world", "world.tpworld"]);
});

test("build refuses to write over a source file or a folder", (t) => {
  const { torchpass, path } = workspace(t);
  cpSync(SOURCE, path("world"), { recursive: true });
  const onMap = torchpass("build", "world", "-o", "./world/cave.tmx");
  assert.equal(onMap.status, 1);
  assert.match(onMap.stderr, /one of the world's own files/);
  assert.deepEqual(readFileSync(path("world/cave.tmx")), readFileSync(`${SOURCE}/cave.tmx`));
  assert.match(torchpass("build", "world", "-o", "world").stderr, /cannot write world: /);
});

test("wrong usage exits with 2", (t) => {
  const { torchpass } = workspace(t);
  for (const args of [
    ["init"],
    ["check", "a", "b"],
    ["check", "a", "--jsn"],
    ["build", "a"],
    ["serve", "a", "--world", "b"],
  ]) {
    const { status, stderr } = torchpass(...args);
    assert.equal(status, 2, args.join(" "));
    assert.match(stderr, new RegExp(`Usage: torchpass ${args[0]}`));
  }
});
