// One seed: a room of 2 to 8 peers, a network, and several faults one after another.

import { FAULTS } from "./faults.js";
import { diceOf } from "./network.js";
import { SimulatedRoom } from "./room.js";

const FAULTS_PER_SEED = 5;

/**
 * Gives the faults that ran, with how long each election took. A failed check is thrown with the
 * seed and the room's `story`.
 */
export async function simulate(seed, { Transport, faults = Object.keys(FAULTS) } = {}) {
  const dice = diceOf(seed);
  const conditions = {
    delayMs: dice.between(5, 150),
    jitterMs: dice.between(0, 40),
    loss: dice.between(0, 5) / 100,
    duplication: dice.between(0, 5) / 100,
    reordering: dice.between(0, 10) / 100,
  };
  const room = new SimulatedRoom(seed, conditions, Transport);
  room.note(JSON.stringify(conditions));
  const size = dice.between(2, 8);
  const ran = [];
  try {
    while (ran.length < FAULTS_PER_SEED) {
      const name = dice.pick(faults);
      await room.fill(Math.max(room.players.length, ran.length === 0 ? size : 2));
      room.note(`-- ${name}`);
      ran.push({ name, tookMs: await FAULTS[name](room, dice) });
    }
  } catch (cause) {
    throw Object.assign(new Error(`seed ${seed}: ${cause.message}`, { cause }), {
      story: room.story,
    });
  }
  return { ran, story: room.story };
}
