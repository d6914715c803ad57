// Usage: npm run lint [-- rust | js], or npm run format to rewrite files in the house layout
import { cargo, linters } from "./checks/linters.js";
import { choose, main, runAll, runPackage } from "./run.js";
import { ensurePackages } from "./setup/packages.js";
import { build } from "./steps/index.js";

const LINTERS = linters(() => build(["page"]));

/** @type {import("./run.js").Check[]} */
const FORMATTERS = [
  ["rustfmt", () => cargo(["fmt"])],
  ["prettier", () => runPackage("prettier", ["--write", "--list-different", "."])],
];

await main(async (args) => {
  const checks = args[0] === "--fix" ? FORMATTERS : choose(LINTERS, args).flat();
  await ensurePackages();
  await runAll(checks);
});
