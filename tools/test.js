// Usage: npm test [-- native | wasm | js] [--lint]
import { linters } from "./checks/linters.js";
import { buildOnce, queuesOf, SUITES } from "./checks/tests.js";
import { choose, main, runAll } from "./run.js";

await main(async (args) => {
  const names = args.filter((arg) => arg !== "--lint");
  const suites = choose(SUITES, names);
  if (args.includes("--lint")) {
    const { rust, js } = linters(buildOnce, { background: true });
    // The queue that ends first takes clippy, which then runs while the Rust tests do.
    suites.push({ waiting: rust, computing: js });
  }
  await runAll(...queuesOf(suites));
  console.error("\nAll passed.");
});
