// Web Crypto would do, but a page served over plain HTTP on a home network does not have it.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

/**
 * @param {unknown} value
 * @returns {value is string}
 */
export const isUserId = (value) => typeof value === "string" && /^[0-9a-f]{32}$/.test(value);

/** @param {string} secret */
export function userIdOf(secret) {
  return bytesToHex(sha256(new TextEncoder().encode(`torchpass user:${secret}`))).slice(0, 32);
}
