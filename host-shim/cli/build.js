import { realpath, stat, writeFile } from "node:fs/promises";
import { parseArgs } from "node:util";

import { WorldError } from "../core/authoring/compile.js";
import { compilePath, reasonFor } from "../node/disk.js";
import { UsageError } from "./errors.js";
import { replaceFile } from "./replace-file.js";
import { counted, printFailure, printWarnings } from "./world-text.js";

export const usage = `torchpass build PATH -o FILE

Compiles a world folder, a world.toml or a Tiled map into one file, images included.

  -o, --output FILE   Where to write it, such as my-world.tpworld. A failed build leaves
                      an earlier FILE as it was.`;

/** @param {string[]} args */
export async function run(args) {
  const { values, positionals } = parseArgs({
    args,
    options: { output: { type: "string", short: "o" } },
    allowPositionals: true,
  });
  if (positionals.length !== 1 || !positionals[0]) throw new UsageError("give one world or map");
  if (!values.output) throw new UsageError("give the file to write with -o");
  try {
    const { bytes, report, files } = await compilePath(positionals[0]);
    printWarnings(report.warnings);
    await write(values.output, bytes, files);
    const size = `${Math.ceil(bytes.length / 1024)} KiB`;
    console.log(`Wrote ${values.output}: ${counted(report.levels.length, "level")}, ${size}`);
    return 0;
  } catch (error) {
    if (!(error instanceof WorldError)) throw error;
    printFailure(error);
    return 1;
  }
}

/**
 * @param {string} output
 * @param {Uint8Array} bytes
 * @param {string[]} sources
 */
async function write(output, bytes, sources) {
  const target = await followLinks(output);
  if ((await Promise.all(sources.map(followLinks))).includes(target)) {
    throw new Error(`${output} is one of the world's own files; choose another name with -o`);
  }
  try {
    const existing = await stat(target).catch(() => undefined);
    // A rename would put a file in the place of a device or a pipe.
    if (existing && !existing.isFile()) await writeFile(target, bytes);
    else await replaceFile(target, bytes);
  } catch (cause) {
    throw new Error(`cannot write ${output}: ${reasonFor(cause)}`, { cause });
  }
}

/** @param {string} path */
function followLinks(path) {
  return realpath(path).catch(() => path);
}
