// Usage: npm test [-- native | wasm | js] [--lint]
import { linters } from "./checks/linters.js";
import { buildOnce, queuesOf, SUITES } from "./checks/tests.js";
import { choose, main, runAll } from "./run.js";
import { ensurePackages } from "./setup/packages.js";

await main(async (args) => {
  const names = args.filter((arg) => arg !== "--lint");
  const suites = choose(SUITES, names);
  if (args.includes("--lint")) {
    await ensurePackages();
    const { rust, js } = linters(buildOnce, { background: true });
    suites.push({ cargo: rust, computing: js });
  }
  await runAll(...queuesOf(suites));
  console.error("\nAll passed.");
});
