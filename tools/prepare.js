// npm runs this before it packs the package, which includes installing it from a git URL.
import { isAbsolute, relative } from "node:path";
import { root } from "./paths.js";
import { main } from "./run.js";
import { build } from "./steps/index.js";

// It also runs it after `npm install` in the checkout, where nobody has asked for a build.
const fromRoot = relative(root, process.env.INIT_CWD ?? root);
const isInCheckout = !fromRoot.startsWith("..") && !isAbsolute(fromRoot);
const isInstalling = ["install", "ci"].includes(process.env.npm_command ?? "");

if (!(isInstalling && isInCheckout)) await main(() => build());
