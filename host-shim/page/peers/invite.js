// A room's code, which is its secret, and the link that carries it.

import { bytesToHex } from "@noble/hashes/utils.js";
import { wrongArgument } from "../../core/checks.js";

/** Crockford's base 32, which leaves out the letters that are misread. */
const ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/** 60 bits. `roomIdOf` makes each guess at them costly. */
const CODE_LENGTH = 12;
const STRETCH_ROUNDS = 100_000;

/** @param {string} characters */
const grouped = (characters) => characters.replace(/(.{4})(?=.)/g, "$1-");

export function newCode() {
  const bytes = crypto.getRandomValues(new Uint8Array(CODE_LENGTH));
  return grouped(Array.from(bytes, (byte) => ALPHABET[byte % ALPHABET.length]).join(""));
}

/**
 * The code in a link, a fragment or what a player typed, or undefined if there is none. Letter
 * case, spaces, dashes and punctuation around it do not matter.
 * @param {string} text
 */
export function inviteCode(text) {
  const plain = String(text).normalize("NFKC");
  const typed = /[#&]join=([\w-]*)/i.exec(plain)?.[1] ?? plain;
  const characters = typed
    .toUpperCase()
    .replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$|[\s\p{Pd}\p{Cf}]/gu, "")
    .replaceAll("O", "0")
    .replace(/[IL]/g, "1");
  const isCode =
    characters.length === CODE_LENGTH && [...characters].every((each) => ALPHABET.includes(each));
  return isCode ? grouped(characters) : undefined;
}

/**
 * The page's address with the code in its fragment, which a browser sends to no server.
 * @param {string} code
 * @param {string | URL} [page] Default: this page.
 */
export function inviteLink(code, page = location.href) {
  const clean = inviteCode(code);
  if (!clean) throw wrongArgument("code", "a room's code", code);
  return Object.assign(new URL(page), { hash: `join=${clean}` }).href;
}

/**
 * The name and password of the room in signalling. A relay sees a hash of it, and could try codes
 * against that hash at leisure if they were cheap to try.
 * @param {string} code
 */
export async function roomIdOf(code) {
  const encoder = new TextEncoder();
  const key = await crypto.subtle.importKey("raw", encoder.encode(code), "PBKDF2", false, [
    "deriveBits",
  ]);
  const salt = encoder.encode("torchpass room");
  const stretch = { name: "PBKDF2", hash: "SHA-256", salt, iterations: STRETCH_ROUNDS };
  return bytesToHex(new Uint8Array(await crypto.subtle.deriveBits(stretch, key, 256)));
}
