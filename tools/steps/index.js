import { makeIfStale } from "../incremental.js";
import { choose } from "../run.js";
import { ensurePackages } from "../setup/packages.js";
import { page, typings, worlds } from "./package.js";
import { authoringModule, behaviourModule } from "./wasm.js";

/** Each target's steps, with those that it needs first. */
const TARGETS = {
  wasm: [behaviourModule, authoringModule],
  behaviour: [behaviourModule],
  authoring: [authoringModule],
  types: [authoringModule, typings],
  worlds: [authoringModule, worlds],
  page: [behaviourModule, authoringModule, worlds, page],
};

/**
 * Brings the named targets up to date, or all of them.
 * @param {string[]} [targets]
 */
export async function build(targets = []) {
  const steps = new Set(choose(TARGETS, targets).flat());
  await ensurePackages();
  for (const step of steps) await makeIfStale(step);
}
