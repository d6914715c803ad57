import { randomInt } from "node:crypto";
import { dirname } from "node:path";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";

import { WorldError } from "../core/authoring/compile.js";
import { diskFiles } from "../node/disk.js";
import { authoringModule } from "../core/authoring/module.js";
import { messageOf } from "../core/checks.js";
import { UsageError } from "./errors.js";
import { printable, printFailure, printWarnings } from "./world-text.js";

export const usage = `torchpass talk PATH [NODE...]

Plays a conversation in the terminal. PATH is a .yarn file, a folder of them, or a world.toml.
Several NODEs are played in turn, and share their variables. Default: Start.

Type an option's number, or q to leave. Commands are shown, and give and take use a bag.

  --set NAME=VALUE   Start with a variable set, as in --set gold=5. May be repeated
  --give ITEM        Start with an item. May be repeated
  --seed N           Throw the same dice on every run
  --saliency NAME    How groups pick: most_specific (the default), first, best or
                     best_least_recently_seen`;

const SALIENCIES = ["most_specific", "first", "best", "best_least_recently_seen"];
const SEEDS = 2 ** 32;
/** Nobody is asked to go on from a line, so a script that only talks would never end. */
const MAX_STOPS_WITHOUT_OPTIONS = 10_000;

/**
 * @typedef {object} Turn
 * @property {string[]} commands
 * @property {string | null} line
 * @property {[text: string, available: boolean][]} options
 * @property {string | null} refusal
 * @property {boolean} ended
 */

/** @typedef {import("../../dist/authoring/authoring.js").Talk} Talk */

/** @param {string[]} args */
export async function run(args) {
  const { path, nodes, setup } = readArguments(args);
  const talk = await open(path);
  if (!talk) return 1;
  talk.setUp(JSON.stringify(setup));
  const input = createInterface({ input: process.stdin });
  const answers = input[Symbol.asyncIterator]();
  try {
    for (const node of nodes.length > 0 ? nodes : ["Start"]) {
      if (nodes.length > 1) console.log(`--- ${printable(node)}`);
      await play(talk, node, answers);
    }
    return 0;
  } catch (cause) {
    if (nodes.length > 0 || !messageOf(cause).startsWith('unknown node "Start"')) throw cause;
    throw new UsageError('no node is titled "Start", so give the title of one to play', { cause });
  } finally {
    input.close();
  }
}

/** @param {string[]} args */
function readArguments(args) {
  const { values, positionals } = parseArgs({
    args,
    options: {
      set: { type: "string", multiple: true, default: [] },
      give: { type: "string", multiple: true, default: [] },
      seed: { type: "string", default: String(randomInt(SEEDS)) },
      saliency: { type: "string", default: SALIENCIES[0] },
    },
    allowPositionals: true,
  });
  const [path, ...nodes] = positionals;
  if (!path) throw new UsageError("give a script or a folder of them");
  const { give, saliency } = values;
  const seed = Number(values.seed);
  if (!/^\d+$/.test(values.seed) || seed >= SEEDS) {
    throw new UsageError(`--seed takes a whole number from 0 to ${SEEDS - 1}`);
  }
  if (!SALIENCIES.includes(saliency)) {
    throw new UsageError(`--saliency takes one of ${SALIENCIES.join(", ")}`);
  }
  const set = values.set.map((setting) => {
    const parts = /^([^=]+)=(.*)$/s.exec(setting);
    if (!parts)
      throw new UsageError("--set takes NAME=VALUE; leave out the $, which shells expand");
    return parts.slice(1);
  });
  return { path, nodes, setup: { set, give, seed, saliency } };
}

/**
 * Compiles the scripts and prints what is wrong with them. Gives nothing if there is an error.
 * @param {string} path
 */
async function open(path) {
  const { Talk } = await authoringModule();
  try {
    const talk = Talk.open(diskFiles(), /\.toml$/i.test(path) ? dirname(path) : path);
    printWarnings(talk.warnings());
    return talk;
  } catch (thrown) {
    if (typeof thrown !== "string") throw thrown;
    const { problems, warnings } = JSON.parse(thrown);
    printFailure(new WorldError(problems, warnings));
    return undefined;
  }
}

/**
 * @param {Talk} talk
 * @param {string} node
 * @param {AsyncIterator<string>} answers
 */
async function play(talk, node, answers) {
  /** @type {Turn} */
  let turn = JSON.parse(talk.start(node));
  for (let unasked = 0; unasked < MAX_STOPS_WITHOUT_OPTIONS; unasked++) {
    show(turn);
    if (turn.ended) return;
    let option;
    if (turn.options.some(([, available]) => available)) {
      option = await ask(turn.options, answers);
      if (option === undefined) return;
      unasked = 0;
    }
    turn = JSON.parse(talk.answer(option));
  }
  throw new Error(`${node} has gone on for ${MAX_STOPS_WITHOUT_OPTIONS} lines without a choice`);
}

/** @param {Turn} turn */
function show({ commands, line, options, refusal }) {
  const lines = [
    ...commands.map((command) => `<<${command}>>`),
    ...(refusal === null ? [] : [`(${refusal})`]),
    ...(line === null ? [] : [line]),
    ...options.map(
      ([text, open], index) => `  ${index + 1}. ${text}${open ? "" : " (unavailable)"}`,
    ),
  ];
  for (const text of lines) console.log(printable(text));
}

/**
 * The index of the option that is typed, or nothing if the player leaves.
 * @param {Turn["options"]} options
 * @param {AsyncIterator<string>} answers
 */
async function ask(options, answers) {
  const numbers = options.flatMap(([, available], index) => (available ? [`${index + 1}`] : []));
  for (;;) {
    process.stdout.write("> ");
    const { done, value = "" } = await answers.next();
    // A terminal echoes what is typed, and a pipe does not.
    if (done || !process.stdin.isTTY) console.log(printable(value));
    const typed = value.trim().replace(/\.$/, "");
    if (done || /^q(uit)?$/i.test(typed)) return undefined;
    if (numbers.includes(typed)) return Number(typed) - 1;
    console.log(`Type ${numbers.join(", ")} or q.`);
  }
}
