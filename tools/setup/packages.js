import { existsSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { root } from "../paths.js";
import { run, step } from "../run.js";

/**
 * Installs a folder's npm packages unless they already match its lock file.
 * @param {string} [folder]
 */
export async function ensurePackages(folder = root) {
  if (matchesLock(folder)) return;
  // npm hands its own flags down to scripts, and these would make the install do nothing.
  const flags = ["--include=dev", "--dry-run=false", "--global=false", "--json=false"];
  await step(`Installing the npm packages of ${relative(root, folder) || "torchpass"}`, () =>
    run("npm", ["ci", "--ignore-scripts", "--prefix", folder, ...flags], { cwd: folder }),
  );
}

/** @param {string} folder */
function matchesLock(folder) {
  const installed = lockedPackages(join(folder, "node_modules", ".package-lock.json"));
  return Object.entries(lockedPackages(join(folder, "package-lock.json"))).every(
    ([path, { version, optional, devOptional }]) =>
      !path.startsWith("node_modules/") ||
      (path in installed ? installed[path].version === version : optional || devOptional),
  );
}

/**
 * @param {string} file
 * @returns {Record<string, {version?: string, optional?: boolean, devOptional?: boolean}>}
 */
function lockedPackages(file) {
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).packages : {};
}
