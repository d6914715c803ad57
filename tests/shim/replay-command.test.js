import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { temporaryFolder } from "../helpers.js";
import { fileOf, FOR_EVER, recordsOf, standIn, withModule } from "./stand-in.js";
import { torchpass } from "./support.js";

const FIXTURE = fileURLToPath(new URL("../fixtures/party-v1.tprec", import.meta.url));
const recording = readFileSync(FIXTURE);

function replay(context, bytes, ...options) {
  const path = join(temporaryFolder(context), "room.tprec");
  writeFileSync(path, bytes);
  return torchpass("replay", path, ...options);
}

test("a recording of format version 1 still replays, with the module that made it", async () => {
  const { code, stdout } = await torchpass("replay", FIXTURE);
  assert.equal(code, 0);
  assert.match(stdout, /: 3 players, 6\.0 s, \d+ calls; state hashes match \(\d+ checked\)\n$/);
});

test("a hash that differs exits with 1, and names the player", async (context) => {
  const records = recordsOf(recording);
  records.find(({ kind }) => kind === 5).payload[6] ^= 1;
  const { code, stderr } = await replay(context, fileOf(records));
  assert.equal(code, 1);
  assert.match(
    stderr,
    /^torchpass replay: .*"Owner" .* the state differs from the recorded hash\n$/,
  );
});

test("a recording stripped of its hashes is not called good", async (context) => {
  const stripped = fileOf(recordsOf(recording).filter(({ kind }) => kind !== 5));
  const { code, stderr } = await replay(context, stripped);
  assert.equal(code, 1);
  assert.match(stderr, /no state hashes/);
});

for (const name of ["abi_version", "on_tick", "inspect"]) {
  test(`a module that loops for ever in ${name} is stopped`, async (context) => {
    const looping = withModule(recording, standIn({ [name]: FOR_EVER }));
    const { code, stderr } = await replay(context, looping, "--time-limit", "0.5");
    assert.equal(code, 1);
    assert.match(stderr, /^torchpass replay: .* time limit\n$/);
  });
}

test("a file that is missing, a folder or cut short exits with 1 and one line", async (context) => {
  const outcomes = [
    [await torchpass("replay", "missing.tprec"), /missing\.tprec: no such file/],
    [await torchpass("replay", temporaryFolder(context)), /directory/],
    [await replay(context, recording.subarray(0, 5000)), /cut short/],
  ];
  for (const [{ code, stderr }, message] of outcomes) {
    assert.equal(code, 1);
    assert.match(stderr, message);
    assert.equal(stderr.trimEnd().split("\n").length, 1);
  }
});
