import assert from "node:assert/strict";
import { test } from "node:test";
import { ARENA, python } from "./support.js";

// `npm run fuel` plays the whole load. This is its start, with the same crash and late join.
test("with 64 players, no callback takes over 20 million units of fuel, nor start 500 million", async () => {
  const { status, stdout, stderr } = await python("fuel.py", ARENA, "--warm-up=2", "--seconds=5");
  assert.equal(status, 0, stdout + stderr);
  const rows = [...stdout.matchAll(/^(\w+) +([\d,]+) +[\d,]+$/gm)];
  assert.equal(rows.length, 10, "the eight callbacks, view and tiles");
  for (const [, name, digits] of rows) {
    const fuel = Number(digits.replaceAll(",", ""));
    assert.ok(fuel > 0 && fuel <= (name === "start" ? 500e6 : 20e6), `${name}: ${digits}`);
  }
});
