// Running other programs, with progress on stderr: `npm pack --json` needs stdout to itself.
import { spawn, spawnSync } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { inRoot, root } from "./paths.js";

const HEARTBEAT_MS = 15_000;
const BACKGROUND_NICENESS = 15;

/** A failure whose message says all that the user needs. */
export class ToolError extends Error {}

/**
 * @typedef {object} RunOptions
 * @property {string} [cwd]
 * @property {NodeJS.ProcessEnv} [env] Added to this process's environment.
 * @property {boolean} [stdout] Its output is the result (a test report), and stays on stdout.
 * @property {boolean} [held] Shows its output in one piece when it ends, as others run beside it.
 * @property {boolean} [background] As `held`, and it gets only the time that other work leaves.
 *   Not for a program that has a time limit.
 * @property {boolean} [quiet] Shows no output. If it fails, the error has it.
 */

/**
 * Runs a program to its end, showing what it prints.
 * @param {string} command
 * @param {string[]} args
 * @param {RunOptions} [options]
 * @returns {Promise<void>}
 */
export function run(command, args, options = {}) {
  const { cwd = root, env, stdout = false, background = false, quiet = false } = options;
  const { held = background || quiet } = options;
  const nice = background ? ["nice", "-n", String(BACKGROUND_NICENESS)] : [];
  const [program, ...words] = [...nice, command, ...args];
  return new Promise((resolve, reject) => {
    const child = spawn(program, words, {
      cwd,
      env: { ...process.env, ...env },
      stdio: held ? ["ignore", "pipe", "pipe"] : ["ignore", stdout ? 1 : 2, 2],
    });
    /** @type {Buffer[]} */
    const output = [];
    for (const stream of [child.stdout, child.stderr]) {
      stream?.on("data", (bytes) => output.push(bytes));
    }
    child.on("error", (error) => reject(new ToolError(`Cannot run ${command}: ${error.message}`)));
    child.on("close", (code, signal) => {
      if (!quiet) (stdout ? process.stdout : process.stderr).write(Buffer.concat(output));
      if (code === 0) return resolve();
      const what = [basename(command), ...args.slice(0, 2)].join(" ");
      const said = quiet ? `\n${Buffer.concat(output)}`.trimEnd() : "";
      reject(new ToolError(`"${what}" failed (${signal ?? `exit ${code}`}).${said}`));
    });
  });
}

/**
 * Runs a program that one of the project's npm packages provides.
 * @param {string} name
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export function runPackage(name, args, options) {
  return run(inRoot("node_modules", ".bin", name), args, options);
}

/**
 * What a quick command prints, or undefined if it is missing or fails.
 * @param {string} command
 * @param {string[]} args
 */
export function ask(command, args) {
  const result = spawnSync(command, args, { cwd: root, encoding: "utf8", timeout: 60_000 });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

/**
 * The path of the first of these programs that is on PATH.
 * @param {string[]} names
 */
export function which(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isProgram);
}

/** @param {string} path */
export function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * Puts a folder first on PATH, for this process and its children only.
 * @param {string} folder
 */
export function usePrograms(folder) {
  process.env.PATH = `${folder}${delimiter}${process.env.PATH ?? ""}`;
}

/** @type {Set<() => string>} */
const stepsUnderWay = new Set();
/** @type {NodeJS.Timeout | undefined} */
let heartbeat;

function showStepsUnderWay() {
  console.error(`    ${[...stepsUnderWay].map((describe) => describe()).join("; ")}`);
}

/**
 * Announces a piece of work, and shows that it is alive for as long as it takes.
 * @template T
 * @param {string} title
 * @param {() => Promise<T>} work
 */
export async function step(title, work) {
  const startMs = performance.now();
  const describe = () => `${title}: ${Math.round((performance.now() - startMs) / 1000)} s`;
  console.error(`==> ${title}`);
  if (stepsUnderWay.size === 0) heartbeat = setInterval(showStepsUnderWay, HEARTBEAT_MS);
  stepsUnderWay.add(describe);
  try {
    return await work();
  } finally {
    stepsUnderWay.delete(describe);
    if (stepsUnderWay.size === 0) clearInterval(heartbeat);
    console.error(`<== ${describe()}`);
  }
}

/**
 * As `Promise.all`, but a failure waits for the rest, so that its message is the last thing shown.
 * @param {Promise<unknown>[]} work
 */
export async function allFinished(work) {
  await Promise.allSettled(work);
  await Promise.all(work);
}

/** @typedef {[title: string, work: () => Promise<unknown>]} Check */

/**
 * Runs every check even when one fails, so that one run shows all that is wrong.
 * @param {Check[][]} queues They run side by side, and the checks of each in turn.
 */
export async function runAll(...queues) {
  /** @type {string[]} */
  const failures = [];
  /** @param {Check[]} checks */
  async function runInTurn(checks) {
    for (const [title, work] of checks) {
      try {
        await step(title, work);
      } catch (error) {
        if (!(error instanceof ToolError)) throw error;
        failures.push(`  ${title}: ${error.message}`);
      }
    }
  }
  await Promise.all(queues.map(runInTurn));
  if (failures.length > 0) throw new ToolError(`Failed:\n${failures.join("\n")}`);
}

/**
 * Makes a function that does `work` at its first call, and gives every caller that result.
 * @template T
 * @param {() => Promise<T>} work
 */
export function once(work) {
  /** @type {Promise<T> | undefined} */
  let result;
  return () => (result ??= work());
}

/**
 * The entries of `table` that the command line names, or all of them if it names none.
 * @template T
 * @param {Record<string, T>} table
 * @param {string[]} names
 */
export function choose(table, names) {
  const unknown = names.find((name) => !Object.hasOwn(table, name));
  if (unknown !== undefined) {
    throw new ToolError(`Unknown "${unknown}". Choose from: ${Object.keys(table).join(", ")}.`);
  }
  return names.length > 0 ? names.map((name) => table[name]) : Object.values(table);
}

/**
 * Runs a script's body, and turns a ToolError into a message and exit code 1.
 * @param {(args: string[]) => Promise<unknown>} body
 */
export async function main(body) {
  try {
    await body(process.argv.slice(2));
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    console.error(`\n${error.message}`);
    process.exitCode = 1;
  }
}
