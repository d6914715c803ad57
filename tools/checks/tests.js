// The tests, in queues that run side by side. Those that play in real time come first for the
// processor, and compilers and simulators take what they leave.
import { mkdirSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { filesUnder } from "../incremental.js";
import { inRoot, targetDir } from "../paths.js";
import { once, run, ToolError } from "../run.js";
import { ensureTestRunner } from "../setup/bindgen.js";
import { ensurePackages } from "../setup/packages.js";
import {
  BROWSER_FLAGS,
  ensureChromedriver,
  ensureChromium,
  ensureFirefox,
  ensureIp,
  ensurePython,
  ensureRedis,
  ensureTiled,
} from "../setup/programs.js";
import { ensureRust, WASM_TARGET } from "../setup/rust.js";
import { build } from "../steps/index.js";

/** @import { Check, RunOptions } from "../run.js" */

/** These only compute, on a virtual clock. */
const COMPUTING = [
  "tests/lanternfall/lanternfall.test.js",
  "tests/load/budget.test.js",
  "tests/load/open-world.test.js",
  "tests/hosts/fuel.test.js",
  "tests/histories/simulator.test.js",
  "tests/peers/election.test.js",
  "tests/peers/access.test.js",
];

/** These mostly wait for a real timeout to pass. */
const WAITING = [
  "tests/server/hidden-owner.test.js",
  "tests/server/dedicated.test.js",
  "tests/server/reconnecting.test.js",
  "tests/server/saving.test.js",
];

/** These call cargo, which would wait for any other build. */
const USING_CARGO = ["tests/hosts/identical-bytes.test.js", "tests/package/surface.test.js"];

export const buildOnce = once(() => build());
const findChromium = once(ensureChromium);

const installPrograms = once(async () => {
  await findChromium();
  await ensureFirefox();
  await ensureIp();
  await ensureRedis();
  await ensureTiled();
  await ensurePython();
  await ensurePackages(inRoot("examples/aframe"));
});

/** @param {string} which */
async function nativeTests(which) {
  await ensureRust();
  const args = ["test", "--locked", "--no-fail-fast", "--features", "authoring", which];
  await run("cargo", args, { stdout: true, background: true });
}

async function browserWasmTests() {
  const runner = await ensureTestRunner();
  const binary = await findChromium();
  await ensureChromedriver();
  const settings = join(targetDir, "webdriver.json");
  mkdirSync(targetDir, { recursive: true });
  writeFileSync(
    settings,
    JSON.stringify({ "goog:chromeOptions": { binary, args: BROWSER_FLAGS } }),
  );
  const env = {
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER: runner,
    // These tests are short, and optimising them takes far longer than running them.
    CARGO_PROFILE_DEV_OPT_LEVEL: "0",
    WASM_BINDGEN_TEST_WEBDRIVER_JSON: settings,
    WASM_BINDGEN_TEST_TIMEOUT: "120",
  };
  const args = ["test", "--locked", "--target", WASM_TARGET, "--test", "browser_wasm"];
  await run("cargo", [...args, "--no-run"], { env, background: true });
  await run("cargo", args, { env, stdout: true, held: true });
}

/**
 * @param {string[]} files
 * @param {RunOptions & { concurrency?: number }} options
 */
async function nodeTests(files, { concurrency = 1, ...options }) {
  await Promise.all([ensureRust(), buildOnce(), installPrograms()]);
  const flags = ["--test", "--test-reporter=spec", `--test-concurrency=${concurrency}`];
  await run(process.execPath, [...flags, ...files], { stdout: true, ...options });
}

function otherNodeTests() {
  const all = filesUnder("tests").filter((file) => file.endsWith(".test.js"));
  const listed = [...COMPUTING, ...WAITING, ...USING_CARGO];
  const gone = listed.find((file) => !all.includes(file));
  if (gone) throw new ToolError(`tools/checks/tests.js lists ${gone}, which does not exist.`);
  // A file may start a browser and a server of its own, so more at once only slows them all.
  const concurrency = Math.min(availableParallelism(), 4);
  const others = all.filter((file) => !listed.includes(file));
  return nodeTests(others, { concurrency });
}

/** @typedef {Partial<Record<"installing" | "cargo" | "computing" | "waiting" | "playing", Check[]>>} Suite */

/** @type {Record<string, Suite>} */
export const SUITES = {
  // With no target named, cargo would also compile the simulator's example, which nothing here runs.
  native: {
    cargo: [
      ["Rust tests", () => nativeTests("--tests")],
      ["Rust doc tests", () => nativeTests("--doc")],
    ],
  },
  wasm: {
    installing: [["The runner of Rust tests in a browser", ensureTestRunner]],
    cargo: [["Rust tests in headless Chromium", browserWasmTests]],
  },
  js: {
    playing: [["JavaScript, browser and Python tests", otherNodeTests]],
    waiting: [["Tests of timeouts", () => nodeTests(WAITING, { held: true })]],
    computing: [["Loads and simulators", () => nodeTests(COMPUTING, { background: true })]],
    cargo: [
      [
        "Replays on every host, and the public surface",
        () => nodeTests(USING_CARGO, { held: true }),
      ],
    ],
  },
};

/**
 * Joins the suites' queues of the same name.
 * @param {Suite[]} suites
 */
export function queuesOf(suites) {
  const names = /** @type {const} */ (["installing", "playing", "waiting", "computing", "cargo"]);
  return names.map((name) => suites.flatMap((suite) => suite[name] ?? []));
}
