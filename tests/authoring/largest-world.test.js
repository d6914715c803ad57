import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { deflateSync } from "node:zlib";

import { loadModule, Peer } from "torchpass";
import { compileWorld, worldArt } from "torchpass/authoring";

import { SOURCE } from "./support.js";

const SIDE = 1024;
const MIB = 2 ** 20;

function largestFiles(imageBytes) {
  const data = deflateSync(new Uint32Array(SIDE * SIDE).fill(1)).toString("base64");
  const at = (x, y) => ({ x: x * 16 + 8, y: y * 16 + 8 });
  const rats = Array.from({ length: 8191 }, (_, index) => ({
    type: "monster",
    name: "rat",
    ...at((index % 91) * 11, Math.floor(index / 91) * 11),
  }));
  const map = {
    orientation: "orthogonal",
    width: SIDE,
    height: SIDE,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [{ firstgid: 1, source: "tiles.tsj" }],
    layers: [
      { type: "tilelayer", compression: "zlib", data },
      { type: "objectgroup", objects: [{ type: "spawn", ...at(995, 980) }, ...rats] },
    ],
  };
  return new Map([
    ["map.tmj", Buffer.from(JSON.stringify(map))],
    ["tiles.tsj", readFileSync(`${SOURCE}/tiles.tsj`)],
    // A PNG may have any bytes after its end.
    ["tiles.png", Buffer.concat([readFileSync(`${SOURCE}/tiles.png`)], imageBytes)],
  ]);
}

test("a level at every limit starts and plays in the behaviour module", async () => {
  const { bytes: world } = await compileWorld(largestFiles(23.75 * MIB));
  assert.equal((await worldArt(world)).levels[0].layers[0].gids.length, SIDE * SIDE);
  const peer = new Peer(await loadModule());
  const players = [{ netId: 1, name: "Ada", userId: "ada" }];
  peer.start({ behaviour: "dungeon", me: 1, owner: 1, players, world, seed: 1 }, 0);
  for (let nowMs = 50; nowMs <= 2000; nowMs += 50) peer.onTick(nowMs);
  const { ready, me, entities } = peer.view();
  assert.deepEqual([ready, me.x, me.y], [true, 995.5, 980.5]);
  assert.ok(entities.some((entity) => entity.kind === "rat"));
});

test("a world that the module could not hold is refused when it is built", async () => {
  await assert.rejects(compileWorld(largestFiles(24 * MIB)), /too large; the limit is 24 MiB/);
});
