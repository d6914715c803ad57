// Reads the players out of the room's occupants. Each player leaves a card with the server, so a
// joiner knows them all at once, even those whose pages are busy.

import { MAX_NET_ID } from "../../core/checks.js";
import { provenUserId } from "./identity.js";

/**
 * @typedef {object} Seat
 * @property {string} clientId
 * @property {string} card
 * @property {import("../../core/types.js").Player} player
 * @property {boolean} checksProofs Whether its page can.
 */

/** @typedef {{ roomJoinTime: number, apiField?: Record<string, { fieldValue: any }> }} Occupant */

const MAX_NAME_LENGTH = 32;

/**
 * The players, oldest first, by the server's clock. Of two who chose the same netId, the older
 * keeps it and the other is left out until it has chosen again.
 * @param {Record<string, Occupant>} occupants
 * @param {string} field The name under which cards are kept.
 * @param {Seat[]} known Seats whose proofs need no second check.
 */
export async function readSeats(occupants, field, known) {
  const oldestFirst = Object.entries(occupants).sort(
    ([idA, a], [idB, b]) => a.roomJoinTime - b.roomJoinTime || (idA < idB ? -1 : 1),
  );
  /** @type {Seat[]} */
  const seats = [];
  for (const [clientId, occupant] of oldestFirst) {
    const value = occupant.apiField?.[field]?.fieldValue;
    if (!isCard(value) || seats.some(({ player }) => player.netId === value.netId)) continue;
    const card = JSON.stringify(value);
    const same = known.find((seat) => seat.clientId === clientId && seat.card === card);
    const checksProofs = value.checksProofs !== false;
    seats.push(same ?? { clientId, card, checksProofs, player: await playerOf(value, clientId) });
  }
  return seats;
}

/**
 * The next netId up. One is left for each older occupant who may be choosing at this moment.
 * @param {Record<string, Occupant>} occupants
 * @param {Seat[]} seats
 * @param {string} clientId
 */
export function freeNetId(occupants, seats, clientId) {
  const taken = seats.map(({ player }) => player.netId);
  const choosing = Object.entries(occupants).filter(
    ([id, { roomJoinTime }]) =>
      roomJoinTime < occupants[clientId].roomJoinTime && !seats.some((s) => s.clientId === id),
  );
  let netId = Math.max(0, ...taken) + choosing.length;
  do netId = (netId % MAX_NET_ID) + 1;
  while (taken.includes(netId));
  return netId;
}

/** @param {any} value */
function isCard(value) {
  const { netId, name } = value ?? {};
  return Number.isInteger(netId) && netId > 0 && netId <= MAX_NET_ID && typeof name === "string";
}

/**
 * @param {{ netId: number, name: string } & import("./identity.js").Proof} card
 * @param {string} clientId
 */
async function playerOf(card, clientId) {
  const characters = [...card.name.replace(/[\p{Cc}\p{Cs}]/gu, "")];
  const name = characters.slice(0, MAX_NAME_LENGTH).join("");
  return { netId: card.netId, name, userId: await provenUserId(card, clientId) };
}
