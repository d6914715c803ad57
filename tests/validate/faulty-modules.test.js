import assert from "node:assert/strict";
import { test } from "node:test";
import binaryen from "binaryen";
import { validate } from "../../host-shim/node/validate.js";

const returning = (parameters, body = "(i32.const 0)") =>
  `(param ${parameters}) (result i32) ${body}`;

/** The smallest module that keeps the ABI, with the given parts replaced. */
function moduleWith({
  description = { capabilities: ["messaging"] },
  memory = `(memory (export "memory") 1 1024)`,
  extra = "",
  ...replaced
} = {}) {
  const json = typeof description === "string" ? description : JSON.stringify(description);
  const functions = {
    abi_version: returning("", "(i32.const 1)"),
    describe: returning("", `(i32.const ${json.length})`),
    ...Object.fromEntries(["outbox", "panic_text", "inspect"].map((name) => [name, returning("")])),
    inbox: returning("i32"),
    tiles: returning("i32"),
    view: returning("f64"),
    on_tick: returning("f64"),
    on_destroy: returning("f64"),
    start: returning("f64 i32"),
    on_player_joined: returning("f64 i32"),
    on_player_left: returning("f64 i32"),
    on_owner_change: returning("f64 i32"),
    on_action: returning("f64 i32"),
    on_message: returning("f64 i32 i32"),
    ...replaced,
  };
  const exported = Object.entries(functions)
    .filter(([, body]) => body)
    .map(([name, body]) => `(func (export "${name}") ${body})`);
  const data = `(data (i32.const 0) ${JSON.stringify(json)})`;
  const module = binaryen.parseText(`(module ${extra} ${memory} ${data} ${exported.join(" ")})`);
  module.setFeatures(binaryen.Features.Atomics);
  return module.emitBinary();
}

const problems = (bytes, context = "world") =>
  validate(bytes, context)
    .filter(({ level }) => level !== "info")
    .map(({ level, text }) => `${level}: ${text}`);

test("a module that only sends messages is clean in every context", () => {
  for (const context of ["world", "avatar", "prop"]) {
    assert.deepEqual(problems(moduleWith(), context), []);
  }
});

test("only the world-only capabilities that a module declares are named", () => {
  const bytes = moduleWith({ description: { capabilities: ["messaging", "storage"] } });
  assert.deepEqual(problems(bytes, "prop"), [
    "error: It uses storage (keeps saves), which only a world may.",
  ]);
});

const FAULTS = {
  "an import": [
    { extra: `(import "env" "clock" (func))` },
    /^error: It imports "clock" from "env"/,
  ],
  "a missing callback": [{ on_tick: null }, /^error: It does not export the function on_tick/],
  "a callback of the wrong type": [
    { on_tick: returning("i32") },
    /^error: on_tick is \(i32\) -> i32, not \(f64\) -> i32/,
  ],
  "a memory that is not exported": [{ memory: "(memory 1 1024)" }, /^error: .* export its memory/],
  "a memory with no maximum": [{ memory: `(memory (export "memory") 1)` }, /^error: .* no maximum/],
  "a maximum one page too high": [
    { memory: `(memory (export "memory") 1 1025)` },
    /^error: Its memory may grow to 64.06 MiB/,
  ],
  "a shared memory": [{ memory: `(memory (export "memory") 1 2 shared)` }, /^error: .* shared/],
  "another ABI version": [
    { abi_version: returning("", "(i32.const 2)") },
    /^error: Its ABI version is 2/,
  ],
  "a trap": [{ describe: returning("", "(unreachable)") }, /^error: .* unreachable/],
  "an endless loop": [{ describe: returning("", "(loop $l (br $l))") }, /^error: .* no answer/],
  "a description that is an error": [
    { describe: returning("", "(i32.const -3)") },
    /^error: .* returned an error/,
  ],
  "an outbox outside the memory": [
    { outbox: returning("", "(i32.const -1)") },
    /^error: .* outside its memory/,
  ],
  "a description that is not JSON": [{ description: "{oops" }, /^error: .* not return JSON/],
  "a description with no capabilities": [{ description: "null" }, /^error: .* no list/],
  "an unknown capability": [
    { description: { capabilities: ["camera"] } },
    /^warning: .* unknown capability "camera"/,
  ],
  "an export that no host uses": [{ debug: returning("") }, /^warning: It exports "debug"/],
  "an export named to steer the terminal": [
    { "\\1b[2J": returning("") },
    /^warning: It exports "\\u001b\[2J"/,
  ],
};

for (const [fault, [parts, expected]] of Object.entries(FAULTS)) {
  test(`${fault} is reported, and nothing else is`, () => {
    const found = problems(moduleWith(parts));
    assert.equal(found.length, 1, found.join("\n"));
    assert.match(found[0], expected);
  });
}

test("a module cut short at any byte is never called clean", () => {
  const bytes = moduleWith();
  for (let length = 0; length < bytes.length; length++) {
    assert.match(problems(bytes.slice(0, length)).join("\n"), /^error/m, `${length} bytes`);
  }
});
