// Usage: npm start [-- options of `torchpass serve`]
import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { isStale } from "./incremental.js";
import { inRoot } from "./paths.js";
import { main } from "./run.js";
import { build } from "./steps/index.js";
import { behaviourModule } from "./steps/wasm.js";

const FIRST_START = `The first start installs the build tools and compiles the game.
That takes about 3 minutes on two cores. Later starts take a second or two.
`;
const AFTER_A_CHANGE = `The Rust source has changed, and is compiled again.
That takes about 2 minutes on two cores.
`;

await main(async (args) => {
  if (!existsSync(inRoot("dist/torchpass.wasm"))) console.error(FIRST_START);
  else if (isStale(behaviourModule)) console.error(AFTER_A_CHANGE);
  await build(["page"]);
  // npm runs scripts in the checkout, but a --world path is relative to where the user typed it.
  process.chdir(process.env.INIT_CWD ?? ".");
  // The server runs in this process, so that a signal meant for it reaches it.
  const command = inRoot("host-shim/cli/torchpass.js");
  process.argv = [process.execPath, command, "serve", ...args];
  await import(pathToFileURL(command).href);
});
