// Networked-Aframe has no accounts, and its server repeats whatever a client says of itself. So a
// userId is the hash of a public key, and a player proves it by signing its connection's id.

import { fromBase64, toBase64 } from "./base64.js";

/** @typedef {{ key?: string, signature?: string }} Proof */

const CURVE = { name: "ECDSA", namedCurve: "P-256" };
const SIGNING = { name: "ECDSA", hash: "SHA-256" };

/** A page that is neither HTTPS nor local has no Web Crypto. */
export const canCheckProofs = () => crypto.subtle !== undefined;

/** @param {string} clientId */
const statement = (clientId) => new TextEncoder().encode(`torchpass player:${clientId}`);

/** @param {string} profile */
async function keptKeys(profile) {
  const item = `torchpass.keys:${profile}`;
  const stored = localStorage.getItem(item);
  if (stored) return JSON.parse(stored);
  const pair = await crypto.subtle.generateKey(CURVE, true, ["sign"]);
  const keys = {
    secret: await crypto.subtle.exportKey("jwk", pair.privateKey),
    key: toBase64(await crypto.subtle.exportKey("raw", pair.publicKey)),
  };
  localStorage.setItem(item, JSON.stringify(keys));
  return keys;
}

/**
 * Without storage, or on a page that is neither HTTPS nor local, there is no proof. The game then
 * tells the player that the character lasts only while connected.
 * @param {string} profile
 * @param {string} clientId
 * @returns {Promise<Proof>}
 */
export async function prove(profile, clientId) {
  try {
    const { secret, key } = await keptKeys(profile);
    const signer = await crypto.subtle.importKey("jwk", secret, CURVE, false, ["sign"]);
    const signature = await crypto.subtle.sign(SIGNING, signer, statement(clientId));
    return { key, signature: toBase64(signature) };
  } catch {
    return {};
  }
}

/**
 * @param {Proof} proof
 * @param {string} clientId
 * @returns {Promise<string | undefined>}
 */
export async function provenUserId(proof, clientId) {
  const [key, signature] = [proof.key, proof.signature].map(fromBase64);
  if (!key || !signature) return undefined;
  try {
    const verifier = await crypto.subtle.importKey("raw", key, CURVE, false, ["verify"]);
    const isTrue = await crypto.subtle.verify(SIGNING, verifier, signature, statement(clientId));
    return isTrue ? toBase64((await crypto.subtle.digest("SHA-256", key)).slice(0, 18)) : undefined;
  } catch {
    return undefined;
  }
}
