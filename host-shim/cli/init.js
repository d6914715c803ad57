import { lstat, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { basename, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

import { reasonFor } from "../node/disk.js";
import { UsageError } from "./errors.js";

export const usage = `torchpass init DIR

Writes a village with a quest, a shop and two classes: a world.toml, a Yarn script, Tiled maps and
their tilesets. It overwrites nothing.`;

const STARTER = new URL("./starter/", import.meta.url);
const WALK_THROUGH = new URL("../../docs/first-world.md", import.meta.url);
const MAX_NAME_BYTES = 64;

/** @param {string[]} args */
export async function run(args) {
  const { positionals } = parseArgs({ args, allowPositionals: true });
  const [folder] = positionals;
  if (positionals.length !== 1 || !folder) throw new UsageError("give one folder to write to");
  const names = await readdir(STARTER);
  for (const path of names.map((name) => join(folder, name))) {
    if (await lstat(path).catch(() => undefined)) {
      throw new Error(`${path} already exists, so nothing was written; choose another folder`);
    }
  }
  try {
    await mkdir(folder, { recursive: true });
    for (const name of names) {
      await writeFile(join(folder, name), await contents(name, folder), { flag: "wx" });
    }
  } catch (cause) {
    throw new Error(`cannot write to ${folder}: ${reasonFor(cause)}`, { cause });
  }
  const argument = /^[\w./-]+$/.test(folder) ? folder : `"${folder}"`;
  console.log(`Wrote ${names.join(", ")} to ${folder}

Play it:          npx torchpass serve ${argument}
Make it your own: ${relative(".", fileURLToPath(WALK_THROUGH))}`);
  return 0;
}

/**
 * Saves belong to a world by its name, so each new world takes its folder's.
 *
 * @param {string} name
 * @param {string} folder
 */
async function contents(name, folder) {
  const bytes = await readFile(new URL(name, STARTER));
  const title = basename(resolve(folder))
    .replace(/\p{Cc}/gu, " ")
    .trim();
  if (name !== "world.toml" || !title) return bytes;
  const { read } = new TextEncoder().encodeInto(title, new Uint8Array(MAX_NAME_BYTES));
  return bytes.toString().replace('"My world"', () => JSON.stringify(title.slice(0, read)));
}
