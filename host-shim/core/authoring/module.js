// The authoring module, loaded once and only when it is first needed.

import { loadModule } from "../load.js";

/** @typedef {typeof import("../../../dist/authoring/authoring.js")} Glue */

/** @type {Promise<Glue> | undefined} */
let loading;

/**
 * @param {Parameters<typeof loadModule>[0]} [source] Unused once the module is loaded.
 * @returns {Promise<Glue>}
 */
export function authoringModule(source) {
  loading ??= load(source).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** @param {Parameters<typeof loadModule>[0]} source */
async function load(source) {
  const module = await loadModule(
    source ?? new URL("../../../dist/authoring/authoring_bg.wasm", import.meta.url),
  );
  const glue = await import("../../../dist/authoring/authoring.js");
  await glue.default({ module_or_path: module });
  return glue;
}
