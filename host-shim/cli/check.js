import { parseArgs } from "node:util";

import { WorldError } from "../core/authoring/compile.js";
import { compilePath } from "../node/disk.js";
import { UsageError } from "./errors.js";
import { counted, describeLevel, printable, printFailure, printWarnings } from "./world-text.js";

export const usage = `torchpass check PATH [--json]

Reports on a world folder, a world.toml or a Tiled map: its levels, and every error and warning.

  --json   Print the report as JSON`;

/** @param {string[]} args */
export async function run(args) {
  const { values, positionals } = parseArgs({
    args,
    options: { json: { type: "boolean" } },
    allowPositionals: true,
  });
  if (positionals.length !== 1 || !positionals[0]) throw new UsageError("give one world or map");
  try {
    const { report } = await compilePath(positionals[0]);
    if (values.json) {
      console.log(JSON.stringify(report));
    } else {
      console.log(report.levels.flatMap(describeLevel).map(printable).join("\n"));
      printWarnings(report.warnings);
      console.log(`0 errors, ${counted(report.warnings.length, "warning")}`);
    }
    return 0;
  } catch (error) {
    if (!(error instanceof WorldError)) throw error;
    printFailure(error);
    const { problems: errors, warnings } = error;
    if (values.json) console.log(JSON.stringify({ levels: [], warnings, errors }));
    else console.log(`${counted(errors.length, "error")}, ${counted(warnings.length, "warning")}`);
    return 1;
  }
}
