// Usage: npm run fuel [-- --warm-up SECONDS --seconds SECONDS]
import { main, run } from "./run.js";
import { ensurePython } from "./setup/programs.js";
import { build } from "./steps/index.js";

await main(async (args) => {
  await build(["wasm", "worlds"]);
  const script = ["examples/python/fuel.py", "dist/worlds/arena.tpworld"];
  await run(await ensurePython(), [...script, ...args], { stdout: true });
});
