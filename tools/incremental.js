// Skips a build step when nothing that it reads or writes has changed. It compares contents,
// since a checkout or a copy changes file times and nothing else.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inRoot } from "./paths.js";
import { step } from "./run.js";

/**
 * @typedef {object} BuildStep
 * @property {string} name
 * @property {string} title
 * @property {BuildStep[]} [needs] The steps that come first. With any, so do the npm packages.
 * @property {string[]} inputs Files and folders, relative to the checkout.
 * @property {string[]} outputs
 * @property {() => Promise<unknown>} make
 */

/**
 * @param {BuildStep} buildStep
 * @param {string} [base] The folder that the step's paths are relative to.
 */
export async function makeIfStale(buildStep, base = inRoot()) {
  if (!isStale(buildStep, base)) return;
  const { name, title, inputs, outputs, make } = buildStep;
  // Taken first, so that an edit made during the build is still seen by the next one.
  const inputHash = fingerprint(base, inputs);
  await step(title, make);
  const file = stampFile(base, name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `${inputHash} ${fingerprint(base, outputs)}`);
}

/**
 * @param {BuildStep} buildStep
 * @param {string} [base]
 */
export function isStale({ name, inputs, outputs }, base = inRoot()) {
  const file = stampFile(base, name);
  const stamp = `${fingerprint(base, inputs)} ${fingerprint(base, outputs)}`;
  return !existsSync(file) || readFileSync(file, "utf8") !== stamp;
}

/** @type {(base: string, name: string) => string} */
const stampFile = (base, name) => join(base, "dist", ".stamps", name);

/**
 * @param {string} base
 * @param {string[]} paths
 */
function fingerprint(base, paths) {
  const hash = createHash("sha256");
  for (const file of paths.flatMap((path) => filesUnder(path, base))) {
    const bytes = readFileSync(join(base, file));
    hash.update(`${file}\0${bytes.length}\0`).update(bytes);
  }
  return hash.digest("hex");
}

/**
 * Every file at or under `path`, in a fixed order.
 * @param {string} path
 * @param {string} [base]
 * @returns {string[]}
 */
export function filesUnder(path, base = inRoot()) {
  const stats = statSync(join(base, path), { throwIfNoEntry: false });
  if (!stats) return [];
  if (!stats.isDirectory()) return [path];
  return readdirSync(join(base, path))
    .filter((name) => name !== "node_modules")
    .sort()
    .flatMap((name) => filesUnder(join(path, name), base));
}
