import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { getPriority } from "node:os";
import { test } from "node:test";
import { root } from "../../tools/paths.js";

function runScript(body) {
  const script = `import { main, run, runAll } from "./tools/run.js"; await main(async () => { ${body} });`;
  const args = ["--input-type=module", "-e", script];
  return spawnSync(process.execPath, args, { cwd: root, encoding: "utf8" });
}

test("queues run side by side, each to its end, and a failure in any fails the whole", () => {
  const { status, stderr } = runScript(`
    let meet;
    const met = new Promise((resolve) => (meet = resolve));
    await runAll(
      [["waits", () => met], ["breaks", () => run("false", [], { background: true })], ["last", async () => {}]],
      [["meets", async () => meet()]],
    );`);
  assert.equal(status, 1);
  assert.match(stderr, /==> last[^]*Failed:\n {2}breaks: "false" failed \(exit 1\)/);
});

test("a program in the background has a lower priority, and its output is not lost", () => {
  const { stdout } = runScript(`
    await run(process.execPath, ["-p", "os.getPriority()"], { background: true, stdout: true });`);
  assert.equal(parseInt(stdout), Math.min(19, getPriority() + 15));
});
