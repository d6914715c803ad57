// Usage: npm start [-- options of `torchpass serve`]
import { pathToFileURL } from "node:url";
import { inRoot } from "./paths.js";
import { main } from "./run.js";
import { build } from "./steps/index.js";

await main(async (args) => {
  await build();
  // npm runs scripts in the checkout, but a --world path is relative to where the user typed it.
  process.chdir(process.env.INIT_CWD ?? ".");
  // The server runs in this process, so that a signal meant for it reaches it.
  const command = inRoot("host-shim/cli/torchpass.js");
  process.argv = [process.execPath, command, "serve", ...args];
  await import(pathToFileURL(command).href);
});
