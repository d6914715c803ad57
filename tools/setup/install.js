// The ways to get a missing tool. None of them touches the user's shell files or toolchains.
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { once, run, step, ToolError, which } from "../run.js";

/**
 * One way to install something, or false where this machine lacks what it takes.
 * @typedef {false | {via: string, install: () => Promise<unknown>}} Way
 */

/**
 * Finds a tool, trying each way to install it until it is there.
 * @template T
 * @param {{name: string, find: () => T | undefined, ways: () => Way[], advice: string}} tool
 * @returns {Promise<T>}
 */
export async function ensure({ name, find, ways, advice }) {
  const present = find();
  if (present) return present;
  // A way that fails is of no interest if the next one works.
  const failures = [];
  for (const way of ways()) {
    if (!way) continue;
    try {
      await step(`Installing ${name} with ${way.via}`, way.install);
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      failures.push(error.message);
      continue;
    }
    const installed = find();
    if (installed) return installed;
  }
  const verdict = `${name} is missing and could not be installed. ${advice}`;
  throw new ToolError([...failures, verdict].join("\n\n"));
}

/**
 * Installs conda-forge packages in a folder of their own.
 * @param {string} folder
 * @param {string[]} packages
 * @returns {Way}
 */
export function fromCondaForge(folder, packages) {
  const conda = which("micromamba", "mamba", "conda");
  if (!conda) return false;
  const channel = ["--override-channels", "-c", "conda-forge"];
  return {
    via: "conda-forge",
    install() {
      // An interrupted install leaves a folder that conda refuses to fill.
      rmSync(folder, { recursive: true, force: true });
      mkdirSync(dirname(folder), { recursive: true });
      return run(conda, ["create", "-y", "-p", folder, ...channel, ...packages], { quiet: true });
    },
  };
}

const APT_OPTIONS = { env: { DEBIAN_FRONTEND: "noninteractive" }, quiet: true };

/** One unreachable source fails the update, though the packages may be in another. */
const updateApt = once(() =>
  run("apt-get", ["update"], APT_OPTIONS).catch((error) => console.error(error.message)),
);

/** apt-get refuses to run twice at once. */
let lastAptInstall = Promise.resolve();

/**
 * Installs Debian packages. Only for root: set-up never asks for a password.
 * @param {string[]} packages
 * @returns {Way}
 */
export function fromApt(packages) {
  if (process.getuid?.() !== 0 || !existsSync("/etc/apt") || !which("apt-get")) return false;
  async function install() {
    await updateApt();
    await run("apt-get", ["install", "-y", "--no-install-recommends", ...packages], APT_OPTIONS);
  }
  return {
    via: "apt-get",
    install: () => (lastAptInstall = lastAptInstall.then(install, install)),
  };
}
