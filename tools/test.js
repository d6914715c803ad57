// Usage: npm test [-- native | wasm | js]
import { queuesOf, SUITES } from "./checks/tests.js";
import { choose, main, runAll } from "./run.js";

await main(async (names) => {
  await runAll(...queuesOf(choose(SUITES, names)));
  console.error("\nAll tests passed.");
});
