// A room's id: 128 bits, which are all that keeps strangers out. Its second half is a hash of the
// first and of the opener's userId. So the server knows who opened a room even after a restart,
// when anyone who has the link may be the one to open it again.

import { createHash, randomBytes } from "node:crypto";

const HALF_LENGTH = 16;

/**
 * @param {string} start
 * @param {string} opener
 */
function idOf(start, opener) {
  const hash = createHash("sha256").update(`torchpass room:${start}:${opener}`).digest("hex");
  return start + hash.slice(0, HALF_LENGTH);
}

/** @param {string} [opener] A `userId`. A dedicated server's room has none. */
export function newRoomId(opener = randomBytes(16).toString("hex")) {
  return idOf(randomBytes(HALF_LENGTH / 2).toString("hex"), opener);
}

/**
 * @param {string} id
 * @param {string} userId
 */
export const wasOpenedBy = (id, userId) => idOf(id.slice(0, HALF_LENGTH), userId) === id;

/**
 * @param {unknown} id
 * @returns {id is string}
 */
export const isRoomId = (id) => typeof id === "string" && /^[0-9a-f]{32}$/.test(id);
