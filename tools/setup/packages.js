import { existsSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { root } from "../paths.js";
import { run, step } from "../run.js";

/** @type {Map<string, Promise<void>>} */
const installs = new Map();

/**
 * Installs a folder's npm packages unless they already match its lock file.
 * @param {string} [folder]
 */
export function ensurePackages(folder = root) {
  if (!installs.has(folder)) installs.set(folder, install(folder));
  return /** @type {Promise<void>} */ (installs.get(folder));
}

/** @param {string} folder */
async function install(folder) {
  if (matchesLock(folder)) return;
  // npm hands its own flags down to scripts, and these would make the install do nothing.
  const flags = ["--include=dev", "--dry-run=false", "--global=false", "--json=false"];
  const args = ["ci", "--ignore-scripts", "--no-audit", "--prefix", folder, ...flags];
  // On Node 20, npm warns at length that Colyseus asks for 22. The tests show that it runs.
  await step(`Installing the npm packages of ${relative(root, folder) || "torchpass"}`, () =>
    run("npm", args, { cwd: folder, quiet: true }),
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
