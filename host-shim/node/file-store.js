import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { mkdir, open, readdir, rename, rm, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

import { wrongArgument } from "../core/checks.js";
import { MAX_SAVE_BYTES } from "../core/records.js";
import { checkSave, datesOf, newestFirst, stampMs } from "../core/stores/saves.js";

/** @import { Save, Store } from "../core/types.js" */

const SAVE_NAME = /^([\w-]{1,64})\.(\d{1,16})\.tpsave$/;
const PARTIAL_NAME = /^[\da-f-]{36}\.tpsave-partial$/;
/** A partial file this old was left by a killed process; a younger one may be in use. */
const ABANDONED_MS = 60_000;
const MAX_LIST_TRIES = 5;

/**
 * A store in a folder, which is made at the first write. Each campaign is one file,
 * `CAMPAIGN.REVISION.tpsave`, that holds the save's bytes and nothing else. With the revision in
 * the name, no process can replace a higher one by a lower, and none needs a lock.
 *
 * @param {string | URL} directory
 * @returns {Store}
 */
export function fileStore(directory) {
  if (!(directory instanceof URL) && (typeof directory !== "string" || directory === "")) {
    throw wrongArgument("directory", "a path", directory);
  }
  const folder = resolve(directory instanceof URL ? fileURLToPath(directory) : directory);
  return {
    list: () => retried(() => readSaves(folder)),
    put: (save) => put(folder, save),
    remove: (campaign, revision) => remove(folder, campaign, revision),
    dates: () => retried(async () => datesOf(await stampedFiles(folder))),
  };
}

/**
 * @template Result
 * @param {() => Promise<Result>} read
 */
async function retried(read) {
  for (let tries = 1; ; tries++) {
    try {
      return await read();
    } catch (error) {
      // A file vanishes when a writer replaces it between the listing and the reading.
      if (!isMissing(error) || tries === MAX_LIST_TRIES) throw error;
    }
  }
}

/** @param {string} folder */
async function stampedFiles(folder) {
  const stamped = [];
  for (const file of await saveFiles(folder)) {
    stamped.push({ ...file, savedAtMs: (await stat(file.path)).mtimeMs });
  }
  return stamped;
}

/** @param {string} folder */
async function readSaves(folder) {
  /** @type {Save[]} */
  const saves = [];
  for (const { campaign, revision, path } of newestFirst(await stampedFiles(folder))) {
    // `end` is inclusive: one byte over the limit is enough for the save to be refused.
    const bytes = await buffer(createReadStream(path, { end: MAX_SAVE_BYTES }));
    saves.push({ campaign, revision, bytes: new Uint8Array(bytes) });
  }
  return saves;
}

/**
 * @param {string} folder
 * @param {Save} save
 */
async function put(folder, save) {
  checkSave(save);
  const { campaign, revision, bytes } = save;
  await mkdir(folder, { recursive: true });
  await writeWhole(folder, `${campaign}.${revision}.tpsave`, bytes);
  const files = (await saveFiles(folder)).filter((file) => file.campaign === campaign);
  const highest = Math.max(...files.map((file) => file.revision));
  for (const file of files) if (file.revision < highest) await rm(file.path, { force: true });
  await removeAbandoned(folder);
}

/**
 * @param {string} folder
 * @param {string} campaign
 * @param {number} revision
 */
async function remove(folder, campaign, revision) {
  for (const file of await saveFiles(folder)) {
    if (file.campaign === campaign && file.revision <= revision)
      await rm(file.path, { force: true });
  }
}

/**
 * The file appears whole or not at all, and is on the disk before an older one is removed.
 *
 * @param {string} folder
 * @param {string} name
 * @param {Uint8Array} bytes
 */
async function writeWhole(folder, name, bytes) {
  const partial = join(folder, `${randomUUID()}.tpsave-partial`);
  const file = await open(partial, "wx");
  try {
    const savedAt = new Date(stampMs());
    await file.writeFile(bytes);
    await file.utimes(savedAt, savedAt);
    await file.sync();
    await file.close();
    await rename(partial, join(folder, name));
  } catch (error) {
    await file.close();
    await rm(partial, { force: true });
    throw error;
  }
  await syncFolder(folder);
}

/** @param {string} folder */
async function syncFolder(folder) {
  // Windows and some network file systems cannot sync a folder; the save is written all the same.
  const handle = await open(folder, "r").catch(() => undefined);
  await handle?.sync().catch(() => {});
  await handle?.close();
}

/** @param {string} folder */
async function removeAbandoned(folder) {
  for (const name of (await readdir(folder)).filter((name) => PARTIAL_NAME.test(name))) {
    const path = join(folder, name);
    const stats = await stat(path).catch(() => undefined);
    if (stats && Date.now() - stats.mtimeMs > ABANDONED_MS) await rm(path, { force: true });
  }
}

/** @param {string} folder */
async function saveFiles(folder) {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error) => {
    if (isMissing(error)) return [];
    throw error;
  });
  return entries.flatMap((entry) => {
    const match = entry.isDirectory() ? null : SAVE_NAME.exec(entry.name);
    if (!match) return [];
    return [{ campaign: match[1], revision: Number(match[2]), path: join(folder, entry.name) }];
  });
}

/** @param {unknown} error */
function isMissing(error) {
  return error instanceof Error && "code" in error && error.code === "ENOENT";
}
