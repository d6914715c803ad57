import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { getPriority } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../tools/paths.js";
import { temporaryFolder } from "../helpers.js";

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

test("a quiet program says nothing unless it fails, and then its words come with the error", () => {
  const warning = (code) => `
    await run(process.execPath, ["-e", "console.error('warn' + 'ing'); process.exit(${code})"], { quiet: true });`;
  assert.equal(runScript(warning(0)).stderr, "");
  assert.match(runScript(warning(3)).stderr, /failed \(exit 3\)\.\nwarning\n$/);
});

test("a first start says how long it will take before anything else, and why it stops last", (t) => {
  const folder = temporaryFolder(t);
  for (const path of ["tools", "package.json", "package-lock.json"]) {
    cpSync(join(root, path), join(folder, path), { recursive: true });
  }
  // With nothing on PATH, no install can begin.
  const { status, stderr } = spawnSync(process.execPath, ["tools/start.js"], {
    cwd: folder,
    env: { HOME: folder, PATH: folder },
    encoding: "utf8",
  });
  assert.equal(status, 1);
  assert.match(stderr, /^The first start .*\nThat takes about \d+ minutes/);
  assert.match(stderr, /\nCannot run npm: .*\n$/);
});
