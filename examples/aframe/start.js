// Usage: npm start [-- --port N --host H --world FILE.tpworld]
// Installs and builds whatever is missing, then runs server.js.

import { fileURLToPath } from "node:url";
import { main } from "../../tools/run.js";
import { ensurePackages } from "../../tools/setup/packages.js";
import { build } from "../../tools/steps/index.js";

await main(async () => {
  await build(["behaviour", "worlds"]);
  await ensurePackages(fileURLToPath(new URL(".", import.meta.url)));
  // npm runs scripts in this folder, but a --world path is relative to where the user typed it.
  process.chdir(process.env.INIT_CWD ?? ".");
  await import("./server.js");
});
