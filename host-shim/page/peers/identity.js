// A player's key, and how it proves its `userId` to one peer over one connection.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { schnorr } from "@noble/secp256k1";
import { isName, PEER_PROTOCOL } from "./messages.js";

/**
 * What each peer first tells the other.
 * @typedef {object} Hello
 * @property {number} protocol
 * @property {string} key The public key.
 * @property {string} stay Tells apart two pages that hold the same key.
 * @property {string} name
 * @property {string} nonce Drawn for this connection.
 */

/**
 * One end of a connection.
 * @typedef {{ hello: Hello, sdp: string }} End
 */

/** @param {string} key */
const userIdOfKey = (key) => bytesToHex(sha256(hexToBytes(key))).slice(0, 32);

/** @param {Pick<Hello, "key" | "stay">} hello */
export const idOf = ({ key, stay }) => `${userIdOfKey(key)}:${stay}`;

export class Identity {
  #secretKey;
  #key;
  #stay = bytesToHex(randomBytes(4));

  /** @param {string} secret */
  constructor(secret) {
    // A shorter secret could be found from its key, which every player in the room sees.
    if (typeof secret !== "string" || secret.length < 16 || secret.length > 256) {
      throw new TypeError("secret must be a string of 16 to 256 characters.");
    }
    this.#secretKey = sha256(utf8ToBytes(`torchpass peer key:${secret}`));
    this.#key = bytesToHex(schnorr.getPublicKey(this.#secretKey));
    this.userId = userIdOfKey(this.#key);
    this.id = idOf({ key: this.#key, stay: this.#stay });
  }

  /**
   * @param {string} name
   * @returns {Hello}
   */
  hello(name) {
    const nonce = bytesToHex(randomBytes(16));
    return { protocol: PEER_PROTOCOL, key: this.#key, stay: this.#stay, name, nonce };
  }

  /**
   * @param {string} room
   * @param {End} mine
   * @param {End} theirs
   */
  async prove(room, mine, theirs) {
    return bytesToHex(await schnorr.signAsync(statement(room, mine, theirs), this.#secretKey));
  }
}

/**
 * Whether the peer at the far end of this connection holds the key in its hello.
 * @param {unknown} proof
 * @param {string} room
 * @param {End} theirs
 * @param {End} mine
 */
export async function isProved(proof, room, theirs, mine) {
  if (!isHex(proof, 64)) return false;
  const signed = statement(room, theirs, mine);
  return schnorr.verifyAsync(hexToBytes(proof), signed, hexToBytes(theirs.hello.key));
}

/**
 * The nonces keep a proof from being used again. The fingerprints of the two DTLS certificates keep
 * it from being passed on by a peer that sits between two others.
 * @param {string} room
 * @param {End} signer
 * @param {End} verifier
 */
function statement(room, signer, verifier) {
  const describe = (/** @type {End} */ { hello: { key, stay, name, nonce }, sdp }) => [
    [key, stay, name, nonce],
    fingerprintsIn(sdp),
  ];
  const parts = ["torchpass peer", room, describe(signer), describe(verifier)];
  return sha256(utf8ToBytes(JSON.stringify(parts)));
}

/**
 * All of them, since a description may have several and the browser chooses which one it checks.
 * @param {string} sdp
 */
function fingerprintsIn(sdp) {
  const lines = sdp.toLowerCase().match(/^a=fingerprint:.*$/gm);
  if (!lines) throw new Error("the connection has no fingerprint");
  return [...new Set(lines.map((line) => line.trim()))].sort();
}

/**
 * @param {unknown} value
 * @param {number} bytes
 * @returns {value is string}
 */
const isHex = (value, bytes) =>
  typeof value === "string" && value.length === 2 * bytes && /^[0-9a-f]*$/.test(value);

/**
 * @param {any} value
 * @returns {value is Hello}
 */
export const isHello = (value) =>
  isHex(value?.key, 32) && isHex(value.stay, 4) && isHex(value.nonce, 16) && isName(value.name);
