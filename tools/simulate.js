// Usage: npm run simulate [-- [liars] [COUNT [FIRST_SEED]]]
import { main, run } from "./run.js";
import { ensureRust } from "./setup/rust.js";

await main(async (args) => {
  await ensureRust();
  const example = ["run", "--locked", "--profile", "simulate", "--example", "simulate"];
  await run("cargo", [...example, "--", ...args], { stdout: true });
});
