// Usage: npm run lint [-- rust | js], or npm run format to rewrite files in the house layout
import { choose, main, run, runAll, runPackage } from "./run.js";
import { ensurePackages } from "./setup/packages.js";
import { ensureRustLinters, WASM_TARGET } from "./setup/rust.js";
import { build } from "./steps/index.js";

/** @typedef {[string, () => Promise<unknown>]} Check */

/** @param {string[]} args */
async function cargo(...args) {
  await ensureRustLinters();
  await run("cargo", args);
}

/** @param {string[]} args */
const clippy = (...args) => cargo("clippy", "--locked", ...args, "--", "-D", "warnings");

async function checkTypes() {
  // The shim imports the authoring module's glue and the player's styles, which are generated.
  await build(["page"]);
  await runPackage("tsc", ["-p", "tsconfig.json"]);
}

/** @type {Record<string, Check[]>} */
const CHECKS = {
  rust: [
    ["rustfmt", () => cargo("fmt", "--check")],
    ["clippy", () => clippy("--all-targets", "--all-features")],
    [
      "clippy for WebAssembly",
      () => clippy("--target", WASM_TARGET, "--lib", "--test", "browser_wasm", "--features", "abi"),
    ],
  ],
  js: [
    ["prettier", () => runPackage("prettier", ["--check", "."])],
    ["eslint", () => runPackage("eslint", ["--max-warnings", "0", "."])],
    ["typings", () => run(process.execPath, ["tools/typings.js", "--check"])],
    ["tsc --strict", checkTypes],
  ],
};

/** @type {Check[]} */
const FORMATTERS = [
  ["rustfmt", () => cargo("fmt")],
  ["prettier", () => runPackage("prettier", ["--write", "--list-different", "."])],
];

await main(async (args) => {
  const checks = args[0] === "--fix" ? FORMATTERS : choose(CHECKS, args).flat();
  await ensurePackages();
  await runAll(checks);
});
