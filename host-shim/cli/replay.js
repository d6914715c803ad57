import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { getSystemErrorMap, parseArgs } from "node:util";

import { messageOf } from "../core/checks.js";
import { MAX_RECORDING_BYTES } from "../core/recording/format.js";
import { openRecording } from "../core/recording/replay.js";
import { UsageError } from "./errors.js";

export const usage = `torchpass replay FILE [--time-limit SECONDS]

Replays a recording with the module and the world that it embeds, and checks its state hashes.

  --time-limit SECONDS   Give up after this long (default 300). A module that stalls for
                         10 s is stopped sooner.`;

/** @param {string[]} args */
export async function run(args) {
  const { values, positionals } = parseArgs({
    args,
    options: { "time-limit": { type: "string" } },
    allowPositionals: true,
  });
  if (positionals.length !== 1) throw new UsageError("give one recording");
  const [path] = positionals;
  const limit = values["time-limit"];
  const timeLimitMs = limit === undefined ? undefined : Number(limit) * 1000;
  if (timeLimitMs !== undefined && !(timeLimitMs > 0)) {
    throw new UsageError("--time-limit must be a number of seconds above 0");
  }
  try {
    // `end` is inclusive: one byte over the limit is enough for the file to be refused.
    const bytes = await buffer(createReadStream(path, { end: MAX_RECORDING_BYTES }));
    console.log(`${path}: ${summarise(await openRecording(bytes, { timeLimitMs }))}`);
    return 0;
  } catch (cause) {
    const reason = getSystemErrorMap().get(Object(cause).errno)?.[1] ?? messageOf(cause);
    // The embedded module chooses its own error texts, which must not steer the terminal.
    throw new Error(`${path}: ${reason.replace(/[^\P{Cc}\n]/gu, "\ufffd")}`, { cause });
  }
}

/** @param {import("../core/recording/replay.js").Replay} replay */
function summarise(replay) {
  const { calls, checks } = replay.verify();
  if (checks === 0) throw new Error("the recording holds no state hashes to check");
  const players = replay.players.length === 1 ? "1 player" : `${replay.players.length} players`;
  const seconds = (replay.durationMs / 1000).toFixed(1);
  return `${players}, ${seconds} s, ${calls} calls; state hashes match (${checks} checked)`;
}
