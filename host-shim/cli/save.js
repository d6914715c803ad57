// `torchpass save`

import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { getSystemErrorMap, parseArgs } from "node:util";

import { messageOf } from "../core/checks.js";
import { loadModule } from "../core/load.js";
import { readSave } from "../core/stores/reader.js";
import { UsageError } from "./errors.js";
import { counted, printable } from "./world-text.js";

/** @import { SavedCharacter, SaveSummary } from "../core/stores/reader.js" */

export const usage = `torchpass save FILE [--json]

Says what a save holds: a file that the page exported, or one in a server's folder of saves.

  --json   Print it as JSON`;

const MAX_SAVE_BYTES = 4 * 1024 * 1024;

/** @param {string[]} args */
export async function run(args) {
  const { values, positionals } = parseArgs({
    args,
    options: { json: { type: "boolean" } },
    allowPositionals: true,
  });
  if (positionals.length !== 1) throw new UsageError("give one save");
  const summary = await read(positionals[0]);
  console.log(values.json ? JSON.stringify(summary) : lines(summary).map(printable).join("\n"));
  return 0;
}

/** @param {string} path */
async function read(path) {
  const module = await loadModule();
  try {
    // `end` is inclusive: one byte over the limit is enough for the file to be refused.
    return readSave(module, await buffer(createReadStream(path, { end: MAX_SAVE_BYTES })));
  } catch (cause) {
    const reason = getSystemErrorMap().get(Object(cause).errno)?.[1] ?? messageOf(cause);
    throw new Error(`${path}: ${reason.replace(/^save: /, "")}`, { cause });
  }
}

/** @param {SaveSummary} summary */
function lines({ behaviour, campaign, revision, version, world, levelName, playedMs, characters }) {
  const facts = [
    ["Campaign", `${campaign}, revision ${revision}`],
    ["Game", `${behaviour}, format ${version}`],
    ["World", world],
    ["Level", levelName],
    ["Played", playedMs === undefined ? undefined : duration(playedMs)],
  ];
  return [
    ...facts.flatMap(([label = "", value]) => (value ? `${label.padEnd(10)}${value}` : [])),
    counted(characters.length, "character"),
    ...characters.map(characterLine),
  ];
}

/** @param {SavedCharacter} character */
function characterLine({ userId, name, level, xp, items }) {
  const carried = items.length > 0 ? `; ${items.join(", ")}` : "";
  return `  ${name ? `${name} (${userId})` : userId}: level ${level}, ${xp} xp${carried}`;
}

/** @param {number} ms */
function duration(ms) {
  const seconds = Math.floor(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes} min ${seconds % 60} s`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
