import assert from "node:assert/strict";
import { test } from "node:test";
import binaryen from "binaryen";
import { withSmallCopiesAsCalls } from "../../tools/steps/small-copies.js";

const SIZES = Array.from({ length: 80 }, (_, index) => index + 1);

test("a copy that became a call moves the same bytes, also where its two places overlap", () => {
  const copy = (bytes) => `(func (export "of${bytes}") (param i32 i32)
    (memory.copy (local.get 0) (local.get 1) (i32.const ${bytes})))`;
  const source = `(module (memory (export "memory") 1) ${SIZES.map(copy).join(" ")})`;
  const module = withSmallCopiesAsCalls(binaryen.parseText(source));
  const left = module.emitText().match(/memory\.copy/g).length;
  assert.equal(SIZES.length - left, 14, "12 to 64 bytes, in steps of 4");

  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(module.emitBinary()));
  const memory = new Uint8Array(exports.memory.buffer, 0, 256);
  for (const bytes of SIZES) {
    for (const to of [0, 77, 80, 81, 88, 170]) {
      memory.set(memory.map((_, at) => at));
      const expected = memory.slice().copyWithin(to, 80, 80 + bytes);
      exports[`of${bytes}`](to, 80);
      assert.deepEqual(memory, expected, `${bytes} bytes to ${to}`);
    }
  }
});
