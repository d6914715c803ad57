// Whatever is public stays supported, so nothing may leave the list, or join it by accident.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inRoot, root, targetDir } from "../../tools/paths.js";
import { run } from "../../tools/run.js";
import { ensureRust } from "../../tools/setup/rust.js";
import { packageSurface, rustSurface } from "./surface.js";

const LIST = inRoot("tests/fixtures/public-surface.txt");

await ensureRust();
await run("cargo", ["doc", "--locked", "--no-deps", "--all-features"], { quiet: true });
const found = new Set([...rustSurface(join(targetDir, "doc/torchpass")), ...packageSurface(root)]);
const listed = new Set(readFileSync(LIST, "utf8").split("\n").filter(Boolean));

if (process.env.TORCHPASS_EXTEND_SURFACE) {
  for (const name of found) listed.add(name);
  writeFileSync(LIST, `${[...listed].sort().join("\n")}\n`);
}

test("all that has been public still is", () => {
  assert.deepEqual(
    [...listed].filter((name) => !found.has(name)),
    [],
  );
});

test("nothing is public that is not listed", () => {
  const added = [...found].filter((name) => !listed.has(name));
  const advice = "Make these private, or list them by running this with TORCHPASS_EXTEND_SURFACE=1";
  assert.equal(added.length, 0, `${advice}:\n${added.join("\n")}`);
});
