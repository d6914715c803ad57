// Usage: npm run simulate:saves [-- COUNT [FIRST_SEED]]
import { main, run } from "./run.js";
import { build } from "./steps/index.js";

await main(async (args) => {
  await build();
  await run(process.execPath, ["tests/histories/simulator/main.js", ...args], { stdout: true });
});
