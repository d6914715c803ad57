// `torchpass room`

import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { sendOrder } from "../server/control.js";
import { UsageError } from "./errors.js";

/** @import { Order, RoomSummary } from "../server/orders.js" */

export const usage = `torchpass room ORDER [WHO] [--saves DIR] [--json]

Keeps order in the room of a dedicated server that is running on this machine.

  list          who is there, who is banned, and whether the room is locked
  kick WHO      disconnect a player, who can come back
  ban WHO       disconnect a player for good; a userId need not be in the room
  unban WHO     lift a ban
  lock          keep out everyone who has no character in the campaign
  unlock        let them in again

  WHO           a player's number, userId or name, as "list" shows them
  --saves DIR   the server's folder (torchpass-saves)
  --json        print the room as JSON`;

const ABOUT_A_PLAYER = ["kick", "ban", "unban"];
const ABOUT_THE_ROOM = ["list", "lock", "unlock"];

/** @param {string[]} args */
export async function run(args) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { saves: { type: "string", default: "torchpass-saves" }, json: { type: "boolean" } },
  });
  const room = await sendOrder(resolve(values.saves), readOrder(positionals));
  console.log(values.json ? JSON.stringify(room) : describe(room));
  return 0;
}

/** @param {string[]} words A name of several words needs no quotes. */
function readOrder([verb, ...words]) {
  const who = words.join(" ").trim();
  if (verb === undefined) throw new UsageError("An order is needed.");
  if (ABOUT_A_PLAYER.includes(verb)) {
    if (!who) throw new UsageError(`${verb} needs a player's number, userId or name.`);
  } else if (!ABOUT_THE_ROOM.includes(verb)) throw new UsageError(`"${verb}" is not an order.`);
  else if (who) throw new UsageError(`${verb} takes no player.`);
  return /** @type {Order} */ ({ verb, who });
}

/** @param {RoomSummary} room */
function describe({ players, bans, locked }) {
  // A name is its player's own text, so it comes last on its line.
  /** @type {(number: number | string, entry: { userId?: string, name: string }) => string} */
  const row = (number, { userId, name }) =>
    `${String(number).padStart(5)}  ${userId}  ${name}`.trimEnd();
  return [
    `The room is ${locked ? "locked" : "open"} to new players.`,
    `Players: ${players.length}`,
    ...players.map((player) => row(player.netId, player)),
    `Banned: ${bans.length}`,
    ...bans.map((ban) => row("", ban)),
  ].join("\n");
}
