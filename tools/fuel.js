// Usage: npm run fuel [-- --warm-up SECONDS --seconds SECONDS]
//        npm run fuel -- loads [NAME...]
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { targetDir } from "./paths.js";
import { choose, main, run, ToolError } from "./run.js";
import { ensurePython } from "./setup/programs.js";
import { build } from "./steps/index.js";

/** @param {string[]} args */
async function meter(...args) {
  await run(await ensurePython(), ["examples/python/fuel.py", ...args], { stdout: true });
}

await main(async (args) => {
  await build(["wasm", "worlds"]);
  if (args[0] !== "loads") return meter("dist/worlds/arena.tpworld", ...args);

  const { LOADS, recordLoad } = await import("../benches/load/fuel.js");
  const names = Object.fromEntries(Object.keys(LOADS).map((name) => [name, name]));
  const file = join(targetDir, "fuel.tprec");
  const failed = [];
  for (const name of choose(names, args.slice(1))) {
    console.log(`\n${name}`);
    writeFileSync(file, await recordLoad(name));
    try {
      await meter(file);
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      failed.push(name);
    }
  }
  if (failed.length > 0) throw new ToolError(`These loads failed: ${failed.join(", ")}.`);
});
