// The authoring module, loaded once and only when it is first needed.

import { loadModule } from "../load.js";

/** @typedef {typeof import("../../dist/authoring/authoring.js")} Glue */

/** @type {Promise<Glue> | undefined} */
let loading;

/** @returns {Promise<Glue>} */
export function authoringModule() {
  loading ??= load().catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function load() {
  const module = await loadModule(
    new URL("../../dist/authoring/authoring_bg.wasm", import.meta.url),
  );
  const glue = await import("../../dist/authoring/authoring.js");
  await glue.default({ module_or_path: module });
  return glue;
}
