import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** The checkout. */
export const root = resolve(fileURLToPath(import.meta.url), "../..");

/** Where tools are installed: outside the checkout, so that every clone shares them. */
export const toolCache = resolve(
  process.env.TORCHPASS_CACHE ||
    join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "torchpass"),
);

/** Cargo's build folder, which also holds this build's intermediate files. */
export const targetDir = resolve(root, process.env.CARGO_TARGET_DIR || "target");

/** @param {string[]} parts */
export const inRoot = (...parts) => join(root, ...parts);
