import assert from "node:assert/strict";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { makeIfStale } from "../../tools/incremental.js";

/** A project whose one step copies `in` to `out`. `build` says whether the step ran. */
function project(context) {
  const base = mkdtempSync(join(tmpdir(), "torchpass-build-"));
  context.after(() => rmSync(base, { recursive: true }));
  context.mock.method(console, "error", () => {});
  const at = (path) => join(base, path);
  mkdirSync(at("in"));
  writeFileSync(at("in/a"), "one");
  async function build(afterCopying = () => {}) {
    let ran = false;
    async function make() {
      ran = true;
      cpSync(at("in"), at("out"), { recursive: true });
      afterCopying();
    }
    await makeIfStale(
      { name: "copy", title: "Copy", inputs: ["in"], outputs: ["out"], make },
      base,
    );
    return ran;
  }
  return { at, build };
}

test("a step is skipped when only file times have changed", async (context) => {
  const { at, build } = project(context);
  assert.equal(await build(), true);
  utimesSync(at("in/a"), 1, 1);
  assert.equal(await build(), false);
});

test("a step runs once after any change to its inputs or outputs", async (context) => {
  const { at, build } = project(context);
  await build();
  for (const change of [
    () => writeFileSync(at("in/a"), "two"),
    () => writeFileSync(at("in/b"), ""),
    () => renameSync(at("in/b"), at("in/c")),
    () => writeFileSync(at("out/a"), "tampered"),
    () => rmSync(at("out"), { recursive: true }),
  ]) {
    change();
    assert.deepEqual([await build(), await build()], [true, false], String(change));
  }
});

test("a step runs again if it failed, or if an input was edited while it ran", async (context) => {
  const { at, build } = project(context);
  await assert.rejects(build(() => assert.fail("the step failed")));
  assert.equal(await build(() => writeFileSync(at("in/a"), "edited")), true);
  assert.equal(await build(), true);
});
