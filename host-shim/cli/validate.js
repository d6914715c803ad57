import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { CONTEXTS, validate } from "../node/validate.js";
import { UsageError } from "./errors.js";

export const usage = "torchpass validate [FILE.wasm] [--context world|avatar|prop]";

const PACKAGED = new URL("../../dist/torchpass.wasm", import.meta.url);

/** @param {string[]} args */
export async function run(args) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { context: { type: "string", default: "world" } },
  });
  if (positionals.length > 1) throw new UsageError("validate takes one file");
  const { context } = values;
  if (!CONTEXTS.includes(context)) {
    throw new UsageError(`--context must be world, avatar or prop, not "${context}"`);
  }
  const file = positionals[0] ?? fileURLToPath(PACKAGED);
  const bytes = await readFile(file).catch((error) => {
    throw new Error(`cannot read ${file}: ${error.message}`);
  });

  const findings = validate(new Uint8Array(bytes), context);
  for (const { level, text } of findings) console.log(`${level}: ${text}`);
  const [errors, warnings] = ["error", "warning"].map(
    (level) => findings.filter((finding) => finding.level === level).length,
  );
  console.log(`${count(errors, "error")}, ${count(warnings, "warning")} under ${context}`);
  return errors > 0 ? 1 : 0;
}

/**
 * @param {number} amount
 * @param {string} noun
 */
function count(amount, noun) {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}
