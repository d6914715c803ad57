import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../tools/paths.js";
import { which } from "../../tools/run.js";

const TOOLS = [
  ["rust", "ensureRust", /Rust .* is missing.* Install rustup/],
  ["programs", "ensureChromium", /Chromium is missing.* apt-get install chromium/],
  ["programs", "ensureChromedriver", /ChromeDriver is missing.* chromium-driver/],
  ["programs", "ensureFirefox", /Firefox is missing.* apt-get install firefox-esr/],
  ["programs", "ensureIp", /iproute2 is missing.* apt-get install iproute2/],
  ["programs", "ensureRedis", /Redis is missing.* Install redis-server/],
  ["programs", "ensurePython", /Python 3 with venv is missing.* python3-venv/],
];

for (const [file, ensure, advice] of TOOLS) {
  test(`with no way to install it, ${ensure} says what to install and leaves nothing`, (context) => {
    // A machine with a C compiler and nothing else.
    const home = mkdtempSync(join(tmpdir(), "torchpass-home-"));
    context.after(() => rmSync(home, { recursive: true }));
    symlinkSync(which("cc"), join(home, "cc"));
    const script = `
      import { main } from "./tools/run.js";
      import { ${ensure} } from "./tools/setup/${file}.js";
      await main(${ensure});`;
    const { status, stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", script], {
      cwd: root,
      env: { HOME: home, PATH: home },
      encoding: "utf8",
    });
    assert.equal(status, 1);
    assert.match(stderr, advice);
    assert.doesNotMatch(stderr, /^\s+at /m);
    assert.deepEqual(readdirSync(home), ["cc"]);
  });
}
