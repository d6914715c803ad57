#!/usr/bin/env node
// The command line: picks a command, and turns whatever it throws into one line and an exit code.

import { readFileSync } from "node:fs";

import { messageOf } from "../core/checks.js";
import { UsageError } from "./errors.js";

/** @typedef {{ usage: string, run(args: string[]): Promise<number> }} Command */

const FAULTY_INPUT = 1;
const WRONG_USAGE = 2;

/** Each is `./NAME.js`, imported only when it is run, so that no command waits for the server's code. */
const COMMANDS = new Map([
  ["init", "Write a small world to start from"],
  ["serve", "Play a world in the browser, and run rooms for friends"],
  ["check", "List a world's levels, errors and warnings"],
  ["talk", "Try a conversation in the terminal"],
  ["export", "Write a static site that plays a world"],
  ["build", "Compile a world into one file"],
  ["room", "Kick, ban and lock on a running dedicated server"],
  ["save", "Say what a saved campaign holds"],
  ["replay", "Replay a recording and check its state hashes"],
  ["validate", "Check a module before it is embedded"],
]);

const HELP = `Usage: torchpass COMMAND [OPTIONS]

${[...COMMANDS].map(([name, summary]) => `  ${name.padEnd(10)}${summary}`).join("\n")}

  torchpass COMMAND --help   Show a command's options
  torchpass --version        Show the version

Exits with 0 on success, 1 for faulty input and 2 for wrong usage.`;

/** @param {string[]} words */
async function main([name, ...args]) {
  if (name === "help" && args.length > 0) return runCommand(args[0], ["--help"]);
  if (name === undefined) {
    console.error(HELP);
    return WRONG_USAGE;
  }
  if (["--help", "-h", "help"].includes(name)) console.log(HELP);
  else if (["--version", "-v"].includes(name)) console.log(version());
  else return runCommand(name, args);
  return 0;
}

/**
 * @param {string} name
 * @param {string[]} args
 */
async function runCommand(name, args) {
  if (!COMMANDS.has(name)) {
    const kind = name.startsWith("-") ? "option" : "command";
    console.error(`torchpass: unknown ${kind} ${JSON.stringify(name)}\n\n${HELP}`);
    return WRONG_USAGE;
  }
  /** @type {Command} */
  const command = await import(`./${name}.js`);
  const usage = `Usage: ${command.usage.replace(/^usage: */i, "").trimEnd()}`;
  const options = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  if (options.includes("--help") || options.includes("-h")) {
    console.log(usage);
    return 0;
  }
  try {
    return await command.run(args);
  } catch (error) {
    const misused = error instanceof UsageError || /^ERR_PARSE_ARGS/.test(Object(error).code);
    console.error(`torchpass ${name}: ${messageOf(error)}${misused ? `\n\n${usage}` : ""}`);
    return misused ? WRONG_USAGE : FAULTY_INPUT;
  }
}

function version() {
  return JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8")).version;
}

/** @param {unknown} error */
function die(error) {
  console.error(`torchpass: ${messageOf(error)}`);
  process.exit(FAULTY_INPUT);
}

// A reader that has seen enough, such as `head`, closes the pipe. That is no failure.
process.stdout.on("error", (error) => error.code === "EPIPE" || die(error));
process.on("uncaughtException", die);
process.on("unhandledRejection", die);
main(process.argv.slice(2)).then((code) => (process.exitCode = code), die);
