// What `npm test` and `npm run lint` do, side by side and from one build.
import { linters } from "./checks/linters.js";
import { buildOnce, queuesOf, SUITES } from "./checks/tests.js";
import { main, runAll } from "./run.js";
import { ensurePackages } from "./setup/packages.js";

await main(async () => {
  await ensurePackages();
  const { rust, js } = linters(buildOnce, { background: true });
  await runAll(...queuesOf([...Object.values(SUITES), { cargo: rust, computing: js }]));
  console.error("\nAll tests and linters passed.");
});
