import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import test from "node:test";

import { compilePath } from "../../host-shim/node/disk.js";
import { SOURCE, workspace } from "./support.js";

/** A map whose tileset is in a folder beside its own, under another spelling. */
function sharedTiles(t) {
  const { path } = workspace(t);
  cpSync(SOURCE, path("De\u0301cor"), { recursive: true });
  mkdirSync(path("maps"));
  const map = readFileSync(path("De\u0301cor/cave.tmx"), "utf8")
    .replace(/(tiles\.tsj|torch\.tx)/g, "../d\u00e9cor/$1")
    .replace("ruby", "gem");
  writeFileSync(path("maps/My cave.TMX"), map);
  return { map: path("maps/My cave.TMX"), decor: (name) => path("De\u0301cor", name), path };
}

test("references lead out of the folder, and every file read is listed for watching", async (t) => {
  const { map, decor, path } = sharedTiles(t);
  const { report, files } = await compilePath(path("maps"));
  assert.deepEqual([report.levels[0].solid, report.warnings], [25, []]);
  const listed = files.map((file) => file.normalize().toLowerCase());
  for (const file of [map, ...["tiles.tsj", "torch.tx", "tiles.png"].map(decor)]) {
    assert.ok(listed.includes(file.normalize().toLowerCase()), file);
  }
});

test("a failed build lists the file that is missing, so that its return is noticed", async (t) => {
  const { path } = workspace(t);
  cpSync(SOURCE, path(), { recursive: true });
  rmSync(path("tiles.tsj"));
  const error = await compilePath(path()).catch((thrown) => thrown);
  assert.match(error.message, /cave\.tmx:3: the tileset ".*tiles\.tsj" is missing/);
  assert.ok(error.files.includes(path("tiles.tsj")) && error.files.includes(path("world.toml")));
});

test("a file past the limit is refused by its size", async (t) => {
  const { map } = sharedTiles(t);
  truncateSync(map, 32 * 2 ** 20 + 1);
  await assert.rejects(compilePath(map), /it is too large; the limit is 32 MiB/);
});

test("a path that is not there, or an empty folder, is named as such", async (t) => {
  const { path } = workspace(t);
  await assert.rejects(compilePath(path("gone")), /the file or folder ".*gone" is missing/);
  await assert.rejects(compilePath(path()), /there is no world\.toml and no Tiled map/);
});
