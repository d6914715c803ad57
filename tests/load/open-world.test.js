import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runOpenWorld } from "../../benches/load/open-world.js";

const wasm = readFileSync(new URL("../../dist/torchpass.wasm", import.meta.url));
const module = new WebAssembly.Module(wasm);

test("64 players on 64 of 256 levels fit in 32 MiB, and resume within 3 s of a crash", async (t) => {
  const { levels, talking, mostBytes, resumedMs } = await runOpenWorld(module, 64, 5000);
  t.diagnostic(`${mostBytes / 2 ** 20} MiB, resumed after ${resumedMs} ms`);
  assert.deepEqual([levels, talking], [64, 16]);
  assert.ok(mostBytes < 32 * 2 ** 20, `${mostBytes} bytes`);
  assert.ok(resumedMs <= 3000, `${resumedMs} ms`);
});
