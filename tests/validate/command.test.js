import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { COMMAND } from "../helpers.js";

const validate = (...args) =>
  spawnSync(process.execPath, [COMMAND, "validate", ...args], { encoding: "utf8" });

test("the packaged module is clean under world, and its callbacks are listed", () => {
  const { status, stdout } = validate();
  assert.equal(status, 0);
  assert.match(stdout, /^0 errors, 0 warnings under world$/m);
  assert.match(stdout, /64 MiB at most/);
  const callbacks =
    "start, on_destroy, on_tick, on_player_joined, on_player_left, on_owner_change, on_message, on_action";
  assert.ok(stdout.includes(`Callbacks: ${callbacks}\n`));
});

for (const context of ["avatar", "prop"]) {
  test(`under ${context} each world-only capability is named`, () => {
    const { status, stdout } = validate("--context", context);
    assert.equal(status, 1);
    const named = [...stdout.matchAll(/^error: It uses (\w+)/gm)].map((match) => match[1]);
    assert.deepEqual(named, ["roster", "ownership", "storage"]);
    assert.match(stdout, /^3 errors, 0 warnings/m);
  });
}

test("a file that is missing or is not a module exits with 1 and no stack trace", () => {
  const missing = validate("no-such-file.wasm");
  assert.equal(missing.status, 1);
  assert.match(missing.stderr, /cannot read no-such-file\.wasm/);
  assert.doesNotMatch(missing.stderr, /^\s+at /m);
  const text = validate(COMMAND);
  assert.equal(text.status, 1);
  assert.match(text.stdout, /not a WebAssembly module/);
});

test("wrong usage exits with 2", () => {
  for (const args of [["--context", "moon"], ["--context"], ["--nope"], ["a.wasm", "b.wasm"]]) {
    assert.equal(validate(...args).status, 2, args.join(" "));
  }
});
