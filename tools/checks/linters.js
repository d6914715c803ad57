import { run, runPackage } from "../run.js";
import { ensurePackages } from "../setup/packages.js";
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
 * The linters of each language.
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
  /** @type {(name: string, ...args: string[]) => Promise<void>} */
  const fromPackage = (name, ...args) =>
    ensurePackages().then(() => runPackage(name, args, options));
  async function checkTypes() {
    await buildPage();
    await fromPackage("tsc", "-p", "tsconfig.json");
  }
  return {
    rust: [
      ["rustfmt", () => cargo(["fmt", "--check"], options)],
      ["clippy", () => clippy("--all-targets", "--all-features")],
      ["clippy for WebAssembly", () => clippy(...forWasm)],
    ],
    js: [
      ["prettier", () => fromPackage("prettier", "--check", ".")],
      ["eslint", () => fromPackage("eslint", "--max-warnings", "0", ".")],
      ["typings", () => run(process.execPath, ["tools/typings.js", "--check"], options)],
      ["tsc --strict", checkTypes],
    ],
  };
}
