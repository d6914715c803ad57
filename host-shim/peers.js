// `torchpass/peers`: rooms in which browsers connect to each other, with no game server.
// Nothing is contacted, and Trystero is not loaded, until a room is opened or joined.

import { checkBytes, checkObject, wrongArgument } from "./core/checks.js";
import { workerClock } from "./core/clocks.js";
import { peerError } from "./page/peers/errors.js";
import { Identity } from "./page/peers/identity.js";
import { inviteCode, inviteLink, newCode, roomIdOf } from "./page/peers/invite.js";
import { MAX_PEERS, MAX_WORLD_BYTES } from "./page/peers/limits.js";
import { iceServers, isUnencrypted, playerName, signalUrls } from "./page/peers/options.js";
import { PeerTransport as Transport } from "./page/peers/transport.js";
import { RoomError } from "./core/rooms/protocol.js";
import { secretFor } from "./core/rooms/secret.js";

export { inviteCode, inviteLink, MAX_PEERS, RoomError };

/** @typedef {Transport} PeerTransport */

/**
 * @typedef {object} PeerOptions
 * @property {string} name
 * @property {string | URL | (string | URL)[]} [signal] The address of a `torchpass serve` or of a
 *   Nostr relay. Default: Trystero's public relays.
 * @property {(string | RTCIceServer)[]} [ice] "stun:HOST:PORT" or "turn:USER:PASSWORD@HOST:PORT".
 *   An empty list means none. Default: Trystero's public STUN servers.
 * @property {string} [secret] 16 to 256 characters, from which the player's key is derived.
 *   By default the browser keeps one.
 * @property {Uint8Array} [world] A compiled world. A joiner's saves the download if the room has
 *   the same, and is otherwise unused.
 */

/**
 * Opens a room as its first owner. Anyone who learns its `code` can join.
 * @param {PeerOptions & { behaviour: "party" | "dungeon", code?: string }} options With a `code`,
 *   old invitations work again, and the room merges with any players who are still there.
 * @returns {Promise<PeerTransport>}
 */
export async function openPeerRoom(options) {
  checkObject("options", options);
  const { behaviour, world, code } = options;
  if (behaviour !== "party" && behaviour !== "dungeon") {
    throw wrongArgument("behaviour", '"party" or "dungeon"', behaviour);
  }
  if (world?.length === 0 || (world?.length ?? 0) > MAX_WORLD_BYTES) {
    throw new RangeError(`world must have 1 to ${MAX_WORLD_BYTES} bytes.`);
  }
  const opening = { behaviour, isReopening: code !== undefined };
  return enter(code ?? newCode(), options, { opening });
}

/**
 * Joins the room that a code or a link names, and gets its world.
 * @param {PeerOptions & { code: string, reclaim?: boolean, onProgress?: (receivedBytes: number, totalBytes: number) => void }} options
 *   With `reclaim`, the player who opened the room comes in as its owner, even if it has been banned.
 * @returns {Promise<PeerTransport>}
 */
export async function joinPeerRoom(options) {
  checkObject("options", options);
  const { code, onProgress, reclaim } = options;
  if (onProgress !== undefined && typeof onProgress !== "function") {
    throw wrongArgument("onProgress", "a function", onProgress);
  }
  return enter(code, options, { onProgress, reclaim });
}

/**
 * The `userId` that this player proves in rooms of peers. A game that starts in a `MemoryRoom`
 * uses it there, so that the character is still the player's when friends are invited.
 * @param {{ secret?: string }} [options]
 */
export function peerUserId({ secret } = {}) {
  return identityOf(secret).userId;
}

/** The kept secret is not one of those that servers are sent. @param {string | undefined} secret */
const identityOf = (secret) => new Identity(secret ?? secretFor("peers"));

/**
 * @param {string} invitation
 * @param {PeerOptions} options
 * @param {Pick<import("./page/peers/transport.js").Entry, "opening" | "onProgress" | "reclaim">} role
 */
async function enter(invitation, options, role) {
  const clock = workerClock();
  const startedAtMs = clock.now();
  const { world } = options;
  if (world !== undefined) checkBytes("world", world);
  const name = playerName(options.name);
  const signal = options.signal === undefined ? undefined : signalUrls(options.signal);
  const ice = options.ice === undefined ? undefined : iceServers(options.ice);
  const identity = identityOf(options.secret);
  const code = inviteCode(invitation);
  if (!code) {
    throw new RoomError("noSuchRoom", "That is not a room's code: one has 12 letters and digits.");
  }
  if (!globalThis.RTCPeerConnection || !crypto.subtle) throw peerError("unsupported");
  const blocked = location.protocol === "https:" && signal?.find(isUnencrypted);
  if (blocked) {
    const advice = "The game's publisher must give an https:// address for signalling.";
    throw new RoomError("unsupported", `A page on HTTPS may not connect to ${blocked}. ${advice}`);
  }
  // The browser checks the servers here, where the caller hears of a fault. It contacts none yet.
  if (ice) new RTCPeerConnection({ iceServers: ice }).close();

  const loading = import("./page/peers/mesh.js").catch((cause) => {
    throw peerError("serverGone", { cause });
  });
  const [{ TrysteroMesh }, roomId] = await Promise.all([loading, roomIdOf(code)]);
  const mesh = new TrysteroMesh({ roomId, signal, ice }, identity, name);
  const me = { id: identity.id, name };
  return Transport.enter({ code, me, mesh, clock, startedAtMs, world, ...role });
}
