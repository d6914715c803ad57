// Files held in memory, such as those dropped on a page.

import { checkBytes, wrongArgument } from "../checks.js";

/**
 * @param {Map<string, Uint8Array>} given
 * @returns {import("./compile.js").Files}
 */
export function memoryFiles(given) {
  if (typeof given?.entries !== "function" || Array.isArray(given)) {
    throw wrongArgument("files", "a Map from paths to bytes", given);
  }
  /** @type {Map<string, Uint8Array>} */
  const files = new Map();
  /** @type {Map<string, Set<string>>} */
  const folders = new Map();
  for (const [path, bytes] of given.entries()) {
    if (typeof path !== "string") throw wrongArgument("a file's path", "a string", path);
    checkBytes(`the file ${path}`, bytes);
    const parts = partsOf(path);
    files.set(parts.join("/"), bytes);
    parts.forEach((name, depth) => {
      const folder = parts.slice(0, depth).join("/");
      const entry = depth < parts.length - 1 ? `${name}/` : name;
      folders.set(folder, (folders.get(folder) ?? new Set()).add(entry));
    });
  }
  // Files picked one by one have lost their folders, so only their names can be matched.
  const loose = new Map(folders.size === 1 ? [...files].map(([n, bytes]) => [fold(n), bytes]) : []);
  return {
    read(path, maxBytes) {
      const parts = partsOf(path);
      const bytes = files.get(parts.join("/")) ?? loose.get(fold(parts.at(-1) ?? ""));
      return bytes?.subarray(0, maxBytes);
    },
    list: (folder) => [...(folders.get(partsOf(folder).join("/")) ?? [])],
  };
}

/** @param {string} path */
function partsOf(path) {
  return path.split(/[/\\]/).filter((part) => part !== "" && part !== ".");
}

/** @param {string} name */
function fold(name) {
  return name.normalize().toLowerCase();
}
