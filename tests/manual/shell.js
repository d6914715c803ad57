// Types the manual's commands, as its reader would.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { COMMAND } from "../helpers.js";
import { startProcess } from "../server/support.js";

/** The commands of a block, without comments. */
export function commandsIn(code) {
  const lines = code.replaceAll("\\\n", "").split("\n");
  return lines.map((line) => line.replace(/#.*/, "").trim()).filter(Boolean);
}

function argumentsOf(command) {
  const [, words] = /^npx torchpass (.*)/.exec(command) ?? assert.fail(`no test runs: ${command}`);
  return [COMMAND, ...words.split(/ +/)];
}

/** Runs one `npx torchpass` command that must succeed, and gives what it printed. */
export function run(cwd, command) {
  const ended = spawnSync(process.execPath, argumentsOf(command), { cwd, encoding: "utf8" });
  assert.equal(ended.status, 0, `${command}\n${ended.stderr}`);
  return ended;
}

/** Starts an `npx torchpass serve`, and gives it with its `url` once that has the game's page. */
export async function startServing(t, cwd, command) {
  const inFolder = ["-c", 'cd "$0" && exec "$@"', cwd, process.execPath, ...argumentsOf(command)];
  const server = await startProcess(t, "sh", inFolder, /serving at (\S+)\n/);
  const url = server.match[1];
  assert.match(await (await fetch(url)).text(), /<title>/);
  return { ...server, url };
}

/** Checks a `console` block: a command after `$`, and then all that the terminal shows. */
export function assertTranscript(cwd, transcript) {
  const [command, ...shown] = transcript.split("\n");
  const input = shown.flatMap((line) => (line.startsWith("> ") ? `${line.slice(2)}\n` : []));
  const options = { cwd, input: input.join(""), encoding: "utf8" };
  const { stdout, stderr } = spawnSync(process.execPath, argumentsOf(command.slice(2)), options);
  assert.equal(stderr + stdout, shown.join("\n"));
}
