import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { mutated, plays, seeds } from "../../fuzz/harness/recording.js";

const REGRESSIONS = new URL("../../fuzz/regressions/recording/", import.meta.url);
const recorded = await seeds();

test("the fuzzer's seeds get past the reader", () => {
  for (const seed of recorded) assert.ok(plays(seed));
});

test("a mutated recording is replayed or refused, and never trips the reader or the module", () => {
  let [draws, replayed] = [0, 0];
  const below = (limit) => createHash("sha1").update(`${draws++}`).digest().readUInt32LE() % limit;
  for (let run = 0; run < 200; run++) {
    replayed += Number(plays(mutated(recorded[run % recorded.length], below)));
  }
  assert.ok(replayed > 20 && replayed < 180, `${replayed} of 200 were replayed`);
});

for (const name of readdirSync(REGRESSIONS)) {
  test(`the recording ${name}, which once failed the fuzzer, does no harm`, () => {
    plays(readFileSync(new URL(name, REGRESSIONS)));
  });
}
