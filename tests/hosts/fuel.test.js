import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { recordLoad } from "../../benches/load/fuel.js";
import { horde } from "../../benches/load/scenarios.js";
import { temporaryFolder } from "../helpers.js";
import { ARENA, python } from "./support.js";

async function assertWithinFuel(world, ...options) {
  const { status, stdout, stderr } = await python("fuel.py", world, ...options);
  assert.equal(status, 0, stdout + stderr);
  const rows = [...stdout.matchAll(/^(\w+) +([\d,]+) +[\d,]+$/gm)];
  assert.equal(rows.length, 10, "the eight callbacks, view and tiles");
  for (const [, name, digits] of rows) {
    const fuel = Number(digits.replaceAll(",", ""));
    assert.ok(fuel > 0 && fuel <= (name === "start" ? 500e6 : 10e6), `${name}: ${digits}`);
  }
}

// `npm run fuel` plays the whole load. This is its start, with the same crash and late join.
test("with 64 players, no callback takes over 10 million units of fuel, nor start 500 million", () =>
  assertWithinFuel(ARENA, "--warm-up=2", "--seconds=5"));

test("nor does one with 8,191 monsters, through a save, a crash and a late join", async (t) => {
  const world = join(temporaryFolder(t), "horde.tpworld");
  writeFileSync(world, await horde());
  await assertWithinFuel(world, "--players=4", "--warm-up=1", "--seconds=5");
});

for (const load of ["to-generated", "to-largest-map", "to-horde"]) {
  test(`nor does one in the level change ${load}`, async (t) => {
    const recording = join(temporaryFolder(t), "load.tprec");
    writeFileSync(recording, await recordLoad(load));
    const { status, stdout, stderr } = await python("fuel.py", recording);
    assert.equal(status, 0, stdout + stderr);
    assert.match(stdout, /^on_tick +[\d,]+ +10,000,000$/m);
  });
}
