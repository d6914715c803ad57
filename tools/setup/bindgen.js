import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inRoot, toolCache } from "../paths.js";
import { ask, isProgram, once, run, which } from "../run.js";
import { ensure } from "./install.js";
import { ensureRust } from "./rust.js";

/** The command must match the crate in Cargo.toml exactly, and so must tools/bindgen. */
const VERSION = "0.2.130";
const ADVICE = `Run \`cargo install wasm-bindgen-cli --version ${VERSION}\`.`;
const RUNNER = "wasm-bindgen-test-runner";

const wholeHome = join(toolCache, `wasm-bindgen-${VERSION}`);
const smallHome = join(toolCache, `wasm-bindgen-${VERSION}-small`);

/** @type {Promise<string> | undefined} */
let testRunner;

/** The path of wasm-bindgen. If the machine has none, it is built from tools/bindgen. */
export const ensureBindgen = once(async () => {
  await ensureRust();
  // The test runner's package has the command too.
  await testRunner?.catch(() => {});
  const source = ["--path", inRoot("tools/bindgen"), "--locked"];
  return ensure({
    name: `wasm-bindgen ${VERSION}`,
    find: () => find("wasm-bindgen"),
    // The modules take longer to compile, so they come first for the processor.
    ways: () => [fromCargo(source, smallHome, { background: true })],
    advice: ADVICE,
  });
});

/** The path of the program that runs Rust tests in a browser. */
export function ensureTestRunner() {
  // Its default feature is TLS, and it only talks to a driver on this machine.
  const source = ["wasm-bindgen-cli", "--version", VERSION, "--no-default-features"];
  return (testRunner ??= ensureRust().then(() =>
    ensure({
      name: `${RUNNER} ${VERSION}`,
      find: () => find(RUNNER),
      ways: () => [fromCargo([...source, "--bin", "wasm-bindgen", "--bin", RUNNER], wholeHome)],
      advice: ADVICE,
    }),
  ));
}

/**
 * A program of the right version: from the tool cache, or else the user's.
 * @param {string} name
 */
function find(name) {
  const places = [join(wholeHome, "bin", name), join(smallHome, "bin", name), which(name)];
  return places.find(
    (path) => path && isProgram(path) && ask(path, ["--version"])?.split(" ")[1] === VERSION,
  );
}

/**
 * @param {string[]} source
 * @param {string} home
 * @param {import("../run.js").RunOptions} [options]
 * @returns {import("./install.js").Way}
 */
function fromCargo(source, home, options) {
  async function install() {
    const scratch = mkdtempSync(join(tmpdir(), "torchpass-bindgen-"));
    // An optimised build takes four times as long to install, and saves a second a run.
    const how = ["--debug", "--force", "--root", home, "--target-dir", scratch];
    const env = { CARGO_INCREMENTAL: "0", CARGO_PROFILE_DEV_DEBUG: "false" };
    try {
      await run("cargo", ["install", ...source, ...how], { ...options, env, quiet: true });
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  }
  return { via: "cargo", install };
}
