// Usage: npm run bench [-- standard | crowded | callbacks | scale | cap | memory | open]
import { choose, main } from "./run.js";
import { build } from "./steps/index.js";

await main(async (args) => {
  await build(["wasm"]);
  const { MACHINE, PARTS } = await import("../benches/load/index.js");
  console.log(MACHINE);
  for (const part of choose(PARTS, args)) {
    console.log(`\n${part.name}`);
    await part();
  }
});
