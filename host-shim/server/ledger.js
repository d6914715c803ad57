// Counts the rooms of this process, and the memory promised to their worlds.

import { RoomError } from "../core/rooms/protocol.js";
import { isOwnAddress } from "./addresses.js";
import * as limits from "./limits.js";

/** @typedef {{ address: string, worldBytes: number }} Claim */

export class Ledger {
  /** @type {Set<Claim>} */
  #claims = new Set();

  /**
   * Enters a room in the ledger or throws. Returns the function that takes it out again.
   * @param {Claim} claim
   */
  claim(claim) {
    const all = [...this.#claims, claim];
    if (exceeds(all, limits.MAX_ROOMS, limits.MAX_WORLDS_BYTES)) {
      throw new RoomError("refused", "The server holds as many rooms as it can. Try again later.");
    }
    const own = all.filter(({ address }) => address === claim.address);
    if (
      !isOwnAddress(claim.address) &&
      exceeds(own, limits.MAX_ROOMS_PER_ADDRESS, limits.MAX_WORLDS_BYTES_PER_ADDRESS)
    ) {
      throw new RoomError("refused", "You have too many rooms open. Try again in a few minutes.");
    }
    this.#claims.add(claim);
    return () => void this.#claims.delete(claim);
  }
}

/**
 * @param {Claim[]} claims
 * @param {number} maxRooms
 * @param {number} maxBytes
 */
function exceeds(claims, maxRooms, maxBytes) {
  const bytes = claims.reduce((sum, claim) => sum + claim.worldBytes, 0);
  return claims.length > maxRooms || bytes > maxBytes;
}
