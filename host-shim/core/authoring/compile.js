import { authoringModule } from "./module.js";

/**
 * @typedef {object} Problem
 * @property {string} file
 * @property {number} [line] From 1. Absent if the problem is with the whole file.
 * @property {string} message
 */

/**
 * @typedef {object} LevelReport
 * @property {string} name
 * @property {true} [generated] A generated level has no layers or objects until it is played.
 * @property {number} width
 * @property {number} height
 * @property {number} solid How many tiles are solid.
 * @property {{ name: string, tiles: number }[]} layers The tile layers, from the bottom up.
 * @property {{ class: string, name: string, x: number, y: number, ignored?: true }[]} objects
 *   Each with its tile, counted from the map's top left.
 */

/** @typedef {{ levels: LevelReport[], warnings: string[] }} Report */

/**
 * A tree of files. Paths use `/`, and the empty path is the top folder.
 *
 * @typedef {object} Files
 * @property {(path: string, maxBytes: number) => Uint8Array | undefined} read
 *   Throws the reason, as a string, if a file exists and cannot be read.
 * @property {(folder: string) => string[]} list Names of folders end in `/`.
 */

/** A world did not compile. The message has one line for each problem. */
export class WorldError extends Error {
  name = "WorldError";

  /**
   * @param {Problem[]} problems
   * @param {string[]} [warnings]
   */
  constructor(problems, warnings = []) {
    super(problems.map(describeProblem).join("\n"));
    /** Every error that the run found, ordered by file and line. */
    this.problems = problems;
    this.warnings = warnings;
  }
}

/** @param {Problem} problem */
export function describeProblem({ file, line, message }) {
  return `${file}${line === undefined ? "" : `:${line}`}: ${message}`;
}

/**
 * @param {Files} files
 * @param {string} path
 * @returns {Promise<{ bytes: Uint8Array, report: Report }>}
 */
export async function compileFrom(files, path) {
  const output = (await authoringModule()).compile(files, path);
  const report = JSON.parse(output.json());
  const bytes = output.intoBytes();
  if (report.problems) throw new WorldError(report.problems, report.warnings);
  return { bytes, report };
}
