// What the operator of a dedicated server can ask of its room, as actions of the room's owner.

import { setTimeout as sleep } from "node:timers/promises";
import { isUserId } from "../core/rooms/user-id.js";

/** @import { Session } from "../core/session.js" */
/** @import { Action, Player, Transport } from "../core/types.js" */

/**
 * @typedef {object} Order
 * @property {"list" | "kick" | "ban" | "unban" | "lock" | "unlock"} verb
 * @property {string} [who] A netId, a `userId` or a name.
 *
 * @typedef {object} RoomSummary
 * @property {Player[]} players
 * @property {{ userId: string, name: string }[]} bans
 * @property {boolean} locked
 */

const POLL_MS = 25;
const MAX_POLLS = 200;

/**
 * Resolves once the game shows that the order has been carried out.
 * @param {Order} order
 * @param {Session} session
 * @param {Transport} transport
 * @returns {Promise<RoomSummary>}
 */
export async function obey(order, session, transport) {
  function summary() {
    const { bans = [], locked = false } = session.view();
    return { players: transport.players.filter(({ spectator }) => !spectator), bans, locked };
  }
  if (order.verb === "list") return summary();
  const { action, isDone } = interpret(order, summary());
  let refusal = "";
  const stop = session.on("event", ({ name, data }) => {
    if (name === "refused" && data.action === action.type) refusal = data.text;
  });
  session.act(action);
  stop();
  if (refusal) throw new Error(refusal);
  for (let polls = 0; !isDone(summary()); polls++) {
    if (polls === MAX_POLLS) throw new Error("The game did not carry that out. Try again.");
    await sleep(POLL_MS);
  }
  return summary();
}

/**
 * @param {Order} order
 * @param {RoomSummary} room
 * @returns {{ action: Action, isDone(room: RoomSummary): boolean }}
 */
function interpret({ verb, who = "" }, { players, bans }) {
  /** @type {(list: { userId?: string }[], userId: string) => boolean} */
  const has = (list, userId) => list.some((entry) => entry.userId === userId);
  if (verb === "lock" || verb === "unlock") {
    const on = verb === "lock";
    return { action: { type: "lock", on }, isDone: (room) => room.locked === on };
  }
  if (verb === "kick") {
    const { netId } = theOne(players, who, "in the room");
    const isDone = (/** @type {RoomSummary} */ room) =>
      room.players.every((player) => player.netId !== netId);
    return { action: { type: "kick", netId }, isDone };
  }
  if (verb === "ban") {
    const userId = isUserId(who) ? who : (theOne(players, who, "in the room").userId ?? "");
    const isDone = (/** @type {RoomSummary} */ room) =>
      has(room.bans, userId) && !has(room.players, userId);
    return { action: { type: "ban", userId }, isDone };
  }
  if (verb !== "unban") throw new Error(`This server cannot ${verb}.`);
  const { userId } = theOne(bans, who, "banned");
  return { action: { type: "unban", userId }, isDone: (room) => !has(room.bans, userId) };
}

/**
 * A name counts last, since a player can take another's number or `userId` as its name.
 * @template {{ netId?: number, userId?: string, name: string }} Entry
 * @param {Entry[]} entries
 * @param {string} who
 * @param {string} where
 */
function theOne(entries, who, where) {
  const byId = entries.filter(({ netId, userId }) => who === userId || who === `${netId ?? ""}`);
  const named = entries.filter(({ name }) => name.toLowerCase() === who.toLowerCase());
  const found = byId.length > 0 ? byId : named;
  if (found.length === 1) return found[0];
  throw new Error(
    found.length === 0
      ? `Nobody who is ${where} is "${who}".`
      : `${found.length} who are ${where} are "${who}". Give a number or a userId from "list".`,
  );
}
