// `torchpass/inspect`: packets and state, decoded for people to read. The output is not stable.

import { authoringModule } from "./core/authoring/module.js";
import { checkBytes, wrongArgument } from "./core/checks.js";

/** @typedef {{ type: string, [field: string]: unknown }} Packet */

/**
 * The whole world, as the peer that leads it has it. The fields of a level are those of its own
 * player's. An open world also has `levels`: each one that a player is on.
 *
 * @typedef {LiveLevel & { tick: number, confirmedTick: number, term: number, standbys: number[],
 *   levels?: LiveLevel[], variables?: Variables }} State
 * @typedef {Record<string, boolean | number | string>} Variables Only a world with scripts has any.
 */

/**
 * @typedef {object} LiveLevel
 * @property {number} level
 * @property {string} levelName
 * @property {number} width
 * @property {number} height
 * @property {string[]} rows `.` floor, `,` corridor, `#` wall, `+` closed door, `/` open door.
 * @property {{ type: string, kind: string, look: string, x: number, y: number, hp: number,
 *   maxHp: number, friendly?: boolean, netId?: number, level?: number, xp?: number,
 *   items?: string[], to?: string, name?: string, variables?: Variables,
 *   quests?: { id: string, text: string, done: boolean }[], talking?: string }[]} entities
 * @property {{ tick: number, netId: number, from: [number, number], to: [number, number],
 *   verdict: string }[]} shots
 */

/**
 * @typedef {object} Inspector
 * @property {(behaviour: "party" | "dungeon", bytes: Uint8Array) => Packet} packet
 *   Bytes that are no packet of that behaviour are described too, and never throw.
 * @property {(bytes: Uint8Array) => State | null} state
 *   Decodes what `Peer.inspect` returned. `null` unless that peer is leading a dungeon.
 */

/** @returns {Promise<Inspector>} */
export async function loadInspector() {
  const module = await authoringModule();
  return {
    packet(behaviour, bytes) {
      if (behaviour !== "party" && behaviour !== "dungeon") {
        throw wrongArgument("behaviour", '"party" or "dungeon"', behaviour);
      }
      checkBytes("the packet", bytes);
      return JSON.parse(module.inspectPacket(behaviour, bytes));
    },
    state(bytes) {
      checkBytes("the state", bytes);
      return JSON.parse(module.inspectState(bytes));
    },
  };
}
