import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join, MemoryRoom, VirtualClock } from "torchpass";
import { COMMAND } from "../helpers.js";

export const playerOf = (netId) => ({ netId, name: `P${netId}`, userId: `user-${netId}` });

/** Start options for the owner of a party of `size`. */
export const ownerOfParty = (size = 1) => ({
  behaviour: "party",
  me: 1,
  owner: 1,
  players: Array.from({ length: size }, (_, index) => playerOf(index + 1)),
  seed: 1,
});

/** A room on a virtual clock. Each session that `enter` returns keeps its `errors` and `events`. */
export function virtualRoom({
  delayMs = 20,
  jitterMs,
  loss,
  duplication,
  reordering,
  ...shared
} = {}) {
  const clock = new VirtualClock();
  const room = new MemoryRoom({ clock, delayMs, jitterMs, loss, duplication, reordering });
  let joins = 0;
  async function enter(name, { netId, ...options } = {}) {
    const transport = room.connect({ name, userId: `user-${name}`, netId });
    const session = await join({
      transport,
      behaviour: "party",
      seed: ++joins,
      ...shared,
      ...options,
    });
    const heard = { errors: [], events: [], reasons: [] };
    session.on("error", (error) => heard.errors.push(error));
    session.on("event", (event) => heard.events.push(event));
    session.on("closed", (reason) => heard.reasons.push(reason));
    return Object.assign(session, heard);
  }
  function until(condition, limitMs = 30_000) {
    for (let waitedMs = 0; !condition(); waitedMs += 50) {
      assert.ok(waitedMs < limitMs, `still false after ${limitMs} ms: ${condition}`);
      clock.advance(50);
    }
  }
  return { clock, room, enter, until };
}

/** The party row that `session` shows for a player, by default its own. */
export const rowOf = (session, netId = session.me) =>
  session.view().party.find((row) => row.netId === netId);

/** Lets a store that answers without I/O finish its writes. */
export const settle = () => new Promise((resolve) => setImmediate(resolve));

export function torchpass(...args) {
  return new Promise((resolve) => {
    execFile(process.execPath, [COMMAND, ...args], (error, stdout, stderr) => {
      resolve({ code: error ? error.code : 0, stdout, stderr });
    });
  });
}
