// Usage: npm test [-- native | wasm | js]
import { mkdirSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { filesUnder } from "./incremental.js";
import { inRoot, targetDir } from "./paths.js";
import { choose, main, run, runAll } from "./run.js";
import { ensurePackages } from "./setup/packages.js";
import {
  BROWSER_FLAGS,
  ensureChromedriver,
  ensureChromium,
  ensureFirefox,
  ensureIp,
  ensurePython,
  ensureRedis,
  ensureTiled,
} from "./setup/programs.js";
import { ensureRust, WASM_TARGET } from "./setup/rust.js";
import { build } from "./steps/index.js";

async function nativeTests() {
  await ensureRust();
  const args = ["test", "--locked", "--no-fail-fast", "--features", "authoring"];
  await run("cargo", args, { stdout: true });
}

async function browserWasmTests() {
  await ensureRust();
  const binary = await ensureChromium();
  await ensureChromedriver();
  const settings = join(targetDir, "webdriver.json");
  mkdirSync(targetDir, { recursive: true });
  writeFileSync(
    settings,
    JSON.stringify({ "goog:chromeOptions": { binary, args: BROWSER_FLAGS } }),
  );
  const env = {
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER: "wasm-bindgen-test-runner",
    WASM_BINDGEN_TEST_WEBDRIVER_JSON: settings,
    WASM_BINDGEN_TEST_TIMEOUT: "120",
  };
  const args = ["test", "--locked", "--target", WASM_TARGET, "--test", "browser_wasm"];
  await run("cargo", args, { env, stdout: true });
}

async function javascriptTests() {
  await build();
  await ensureRust();
  await ensureChromium();
  await ensureFirefox();
  await ensureIp();
  await ensureRedis();
  await ensureTiled();
  await ensurePython();
  await ensurePackages(inRoot("examples/aframe"));
  const files = filesUnder("tests").filter((file) => file.endsWith(".test.js"));
  // A file may start a browser and a server of its own, so more at once only slows them all.
  const concurrency = Math.min(availableParallelism(), 4);
  const flags = ["--test", "--test-reporter=spec", `--test-concurrency=${concurrency}`];
  await run(process.execPath, [...flags, ...files], { stdout: true });
}

/** @type {Record<string, [string, () => Promise<void>]>} */
const SUITES = {
  native: ["Rust tests", nativeTests],
  wasm: ["Rust tests in headless Chromium", browserWasmTests],
  js: ["JavaScript, browser and Python tests", javascriptTests],
};

await main(async (names) => {
  await runAll(choose(SUITES, names));
  console.error("\nAll tests passed.");
});
