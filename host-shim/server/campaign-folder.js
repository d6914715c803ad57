// The folder in which a dedicated server keeps its room's id, beside the saves.

import { mkdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { uptime } from "node:os";
import { join } from "node:path";
import { isRoomId, newRoomId } from "./room-id.js";

const FORMAT_VERSION = 1;

/** Folders that this process has open, which its pid in a lock file cannot tell. */
const open = new Set();

/**
 * Takes the folder for this server alone, since two would overwrite each other's saves.
 * @param {string} folder An absolute path.
 */
export async function openCampaignFolder(folder) {
  await mkdir(folder, { recursive: true }).catch((cause) => {
    throw new Error(`Cannot keep saves in ${folder}: ${cause.message}`, { cause });
  });
  const lock = join(folder, "server.pid");
  const holder = open.has(folder) ? process.pid : await liveHolder(lock);
  if (holder) {
    throw new Error(
      `Process ${holder} is already serving the campaign in ${folder}. ` +
        `Choose another folder with --saves, or delete ${lock} if that is no Torchpass server.`,
    );
  }
  const roomId = await keptRoomId(join(folder, "room.json"));
  await writeFile(lock, `${process.pid}\n`);
  open.add(folder);
  const close = async () => {
    open.delete(folder);
    await rm(lock, { force: true });
  };
  return { roomId, close };
}

/**
 * A killed server leaves its lock behind. After a reboot or in a new container, its pid may
 * belong to something else, or to this very process.
 * @param {string} lock
 */
async function liveHolder(lock) {
  try {
    const pid = Number(await readFile(lock, "utf8"));
    const bootedAtMs = Date.now() - uptime() * 1000;
    if (!(pid > 0) || pid === process.pid || (await stat(lock)).mtimeMs < bootedAtMs) return;
    // Signal 0 only asks whether the process exists.
    process.kill(pid, 0);
    return pid;
  } catch {
    return undefined;
  }
}

/**
 * The id is stored so that the room's link outlives the process.
 * @param {string} path
 * @returns {Promise<string>}
 */
async function keptRoomId(path) {
  const text = await readFile(path, "utf8").catch((error) => {
    if (error.code !== "ENOENT") throw error;
  });
  if (text === undefined) {
    const id = newRoomId();
    await writeFile(`${path}.new`, `${JSON.stringify({ version: FORMAT_VERSION, id })}\n`);
    await rename(`${path}.new`, path);
    return id;
  }
  const { version, id } = parseOrEmpty(text);
  if (version === FORMAT_VERSION && isRoomId(id)) return id;
  const fault = version > FORMAT_VERSION ? "was written by a newer Torchpass" : "is damaged";
  throw new Error(`${path} ${fault}. Deleting it keeps the saves and gives the room a new link.`);
}

/** @param {string} text */
function parseOrEmpty(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}
