import { makeIfStale } from "../incremental.js";
import { allFinished, choose } from "../run.js";
import { ensurePackages } from "../setup/packages.js";
import { page, typings, worlds } from "./package.js";
import { authoringModule, behaviourModule } from "./wasm.js";

const TARGETS = {
  wasm: [behaviourModule, authoringModule],
  behaviour: [behaviourModule],
  authoring: [authoringModule],
  types: [typings],
  worlds: [worlds],
  page: [page],
};

/**
 * Brings the named targets up to date, or all of them. Each step begins as soon as those that it
 * needs are done.
 * @param {string[]} [targets]
 */
export async function build(targets = []) {
  const steps = choose(TARGETS, targets).flat();
  /** @type {Map<import("../incremental.js").BuildStep, Promise<void>>} */
  const begun = new Map();
  /** @param {import("../incremental.js").BuildStep} step */
  function make(step) {
    const needs = step.needs ? [...step.needs.map(make), ensurePackages()] : [];
    /** @type {Promise<void>} */
    const made = begun.get(step) ?? allFinished(needs).then(() => makeIfStale(step));
    begun.set(step, made);
    return made;
  }
  await allFinished([ensurePackages(), ...steps.map(make)]);
}
