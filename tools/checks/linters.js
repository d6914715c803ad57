import { run, runPackage } from "../run.js";
import { ensureRustLinters, WASM_TARGET } from "../setup/rust.js";

/** @import { Check, RunOptions } from "../run.js" */

/**
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export async function cargo(args, options) {
  await ensureRustLinters();
  await run("cargo", args, options);
}

/**
 * The linters of each language. Those of JavaScript need the npm packages.
 *
 * @param {() => Promise<unknown>} buildPage The shim imports the authoring module's glue and the
 *   player's styles, which are generated.
 * @param {RunOptions} [options]
 * @returns {Record<"rust" | "js", Check[]>}
 */
export function linters(buildPage, options) {
  /** @param {string[]} args */
  const clippy = (...args) =>
    cargo(["clippy", "--locked", ...args, "--", "-D", "warnings"], options);
  const forWasm = ["--target", WASM_TARGET, "--lib", "--test", "browser_wasm", "--features", "abi"];
  async function checkTypes() {
    await buildPage();
    await runPackage("tsc", ["-p", "tsconfig.json"], options);
  }
  return {
    rust: [
      ["rustfmt", () => cargo(["fmt", "--check"], options)],
      ["clippy", () => clippy("--all-targets", "--all-features")],
      ["clippy for WebAssembly", () => clippy(...forWasm)],
    ],
    js: [
      ["prettier", () => runPackage("prettier", ["--check", "."], options)],
      ["eslint", () => runPackage("eslint", ["--max-warnings", "0", "."], options)],
      ["typings", () => run(process.execPath, ["tools/typings.js", "--check"], options)],
      ["tsc --strict", checkTypes],
    ],
  };
}
