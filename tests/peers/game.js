// The real dungeon in a simulated room of peers.

import { join, loadModule, memoryStore } from "torchpass";
import { HALL } from "../shim/dungeon.js";
import { SimulatedRoom } from "./simulator/room.js";

const module = await loadModule();

/** A 100 ms round trip, with some loss. */
export const NETWORK = { delayMs: 50, jitterMs: 10, loss: 0.02 };

/** Gives each player a `session`, which keeps its `setbacks`. */
export async function dungeonOfPeers(size, seed = 1) {
  const room = new SimulatedRoom(seed, NETWORK);
  const players = await room.fill(size, { behaviour: "dungeon", world: HALL, listens: false });
  for (const [at, player] of players.entries()) {
    const { transport, page: clock } = player;
    const session = await join({ transport, clock, module, store: memoryStore(), seed: at + 1 });
    session.setbacks = [];
    session.on(
      "event",
      ({ name }) => /restarted|rolledBack/.test(name) && session.setbacks.push(name),
    );
    player.session = session;
  }
  /** As `takePotion` wants it: time passes with no turn of the event loop. */
  const until = (condition) => {
    for (const endMs = room.nowMs + 30_000; !condition(); room.network.clock.advance(10)) {
      if (room.nowMs > endMs) throw new Error(`still false after 30 s: ${condition}`);
    }
  };
  until(() => players.every(({ session }) => session.view().ready));
  await room.run(3000);
  return { room, players, until };
}

/** Whether `players` follow one of themselves, and all can act. */
export const playTogether = (room, players) =>
  room.agree(players) &&
  room.ownerOf(players[0]).session.view().role === "owner" &&
  players.every(({ session }) => session.view().ready);
