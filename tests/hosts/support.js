import { execFile } from "node:child_process";
import { inRoot, root } from "../../tools/paths.js";
import { ensurePython } from "../../tools/setup/programs.js";

export const ARENA = inRoot("dist/worlds/arena.tpworld");

/** Runs a program in the checkout. It resolves whatever the exit code is. */
export function execute(command, args) {
  return new Promise((resolve) => {
    execFile(command, args, { cwd: root }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? error?.signal ?? 0, stdout, stderr }),
    );
  });
}

/** Runs a script of the Python host. */
export async function python(script, ...args) {
  return execute(await ensurePython(), [inRoot("examples/python", script), ...args]);
}
