// What peers send each other once they have proved who they are. A frame's first byte is its kind.
// Nothing that arrives is trusted: `decode` gives undefined for all that is malformed.

import { MAX_NET_ID } from "../../core/checks.js";
import { MAX_BANS } from "../../core/room-access.js";
import { shownName } from "../../core/rooms/names.js";
import { MAX_PACKET_BYTES } from "../../core/rooms/protocol.js";
import { isUserId } from "../../core/rooms/user-id.js";
import { MAX_WORLD_BYTES } from "./limits.js";

/** Grows whenever the handshake or a message changes in a way that an older page would misread. */
export const PEER_PROTOCOL = 1;

/**
 * What a room plays. Rooms that share a code merge only if this is the same.
 * @typedef {object} Game
 * @property {"party" | "dungeon"} behaviour
 * @property {string} worldHash The SHA-256 of the world, or of no bytes if there is none.
 * @property {number} worldBytes
 */

/**
 * @typedef {object} Member
 * @property {string} id One page's stay in the room: its `userId`, a colon and a random part.
 * @property {string} name
 * @property {number} netId
 * @property {number} ticket Which of this page's requests for a place was granted.
 * @property {boolean} [isWaiting] It came while the room was locked, and the game has not let it in.
 */

/**
 * Sent by an owner to every peer, reliably, whenever it changes.
 * @typedef {object} Roster
 * @property {"roster"} type
 * @property {string} owner
 * @property {number} epoch Grows with each claim to the room.
 * @property {Game} game
 * @property {Member[]} members The most senior first.
 * @property {number} lastNetId
 * @property {string} opener The `userId` of the player who opened the room.
 * @property {string[]} bans
 * @property {boolean} locked
 * @property {boolean} [isReclaimed] The opener has just taken the room back.
 */

/**
 * The heartbeat. It is unreliable, so that it does not wait behind a journal or a world.
 * @typedef {object} Status
 * @property {"status"} type
 * @property {number} sequence
 * @property {string | null} owner Whom the sender follows: itself, another, or nobody yet.
 * @property {number} epoch
 * @property {boolean} lost It has no owner just now.
 * @property {boolean} wasAway The room may have gone on without it.
 * @property {{ owner: string, ticket: number } | null} request Where it asks for a place.
 */

/**
 * A game packet. The netIds only weed out what was meant for an earlier roster: its sender is
 * always the link that it came on. One with no bytes only shows that a game is running.
 * @typedef {{ type: "packet", from: number, to: number, bytes: Uint8Array }} Packet
 */

/** @typedef {{ type: "wantWorld", offset: number }} WantWorld */
/** @typedef {{ type: "worldPart", bytes: Uint8Array }} WorldPart */
/** @typedef {{ type: "keptOut", why: "kicked" | "banned" | "locked" }} KeptOut */
/** @typedef {Roster | Status | KeptOut | Packet | WantWorld | WorldPart} Message */

const Kind = Object.freeze({ packet: 0, worldPart: 1, json: 2 });
const PACKET_HEADER_BYTES = 5;
const MAX_FRAME_BYTES = MAX_PACKET_BYTES + PACKET_HEADER_BYTES;
/** The module's own limit. */
const MAX_MEMBERS = 64;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @param {Message} message */
export function encode(message) {
  if (message.type === "worldPart") return frameOf(Kind.worldPart, 1, message.bytes);
  if (message.type !== "packet") {
    return frameOf(Kind.json, 1, encoder.encode(JSON.stringify(message)));
  }
  const frame = frameOf(Kind.packet, PACKET_HEADER_BYTES, message.bytes);
  const header = new DataView(frame.buffer);
  header.setInt16(1, message.from, true);
  header.setInt16(3, message.to, true);
  return frame;
}

/**
 * @param {number} kind
 * @param {number} headerBytes
 * @param {Uint8Array} body
 */
function frameOf(kind, headerBytes, body) {
  const frame = new Uint8Array(headerBytes + body.length);
  frame[0] = kind;
  frame.set(body, headerBytes);
  return frame;
}

/**
 * @param {Uint8Array} frame
 * @returns {Message | undefined}
 */
export function decode(frame) {
  if (frame.length > MAX_FRAME_BYTES) return undefined;
  if (frame[0] === Kind.json) return decodeJson(frame.subarray(1));
  if (frame[0] === Kind.worldPart) return { type: "worldPart", bytes: frame.subarray(1) };
  if (frame[0] !== Kind.packet || frame.length < PACKET_HEADER_BYTES) return undefined;
  const header = new DataView(frame.buffer, frame.byteOffset);
  const [from, to] = [header.getInt16(1, true), header.getInt16(3, true)];
  return { type: "packet", from, to, bytes: frame.subarray(PACKET_HEADER_BYTES) };
}

/** @param {Uint8Array} bytes */
function decodeJson(bytes) {
  let value;
  try {
    value = JSON.parse(decoder.decode(bytes));
  } catch {
    return undefined;
  }
  if (value?.type === "status") return isStatus(value) ? value : undefined;
  if (value?.type === "roster") return isRoster(value) ? cleanRoster(value) : undefined;
  if (value?.type === "keptOut") {
    return ["kicked", "banned", "locked"].includes(value.why) ? value : undefined;
  }
  return value?.type === "wantWorld" && isCount(value.offset) ? value : undefined;
}

/** @param {any} value */
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;

/** @param {any} value */
const isNetId = (value) => isCount(value) && value >= 1 && value <= MAX_NET_ID;

/** @param {any} value */
const isId = (value) => typeof value === "string" && /^[0-9a-f]{32}:[0-9a-f]{8}$/.test(value);

/** @param {any} value */
export const isName = (value) => value !== "" && value === shownName(value);

/** @param {any} status */
function isStatus({ sequence, owner, epoch, lost, wasAway, request }) {
  return (
    isCount(sequence) &&
    (owner === null || isId(owner)) &&
    isCount(epoch) &&
    typeof lost === "boolean" &&
    typeof wasAway === "boolean" &&
    (request === null || (isId(request?.owner) && isCount(request.ticket)))
  );
}

/** @param {any} game */
function isGame(game) {
  return (
    ["party", "dungeon"].includes(game?.behaviour) &&
    typeof game.worldHash === "string" &&
    /^[0-9a-f]{64}$/.test(game.worldHash) &&
    isCount(game.worldBytes) &&
    game.worldBytes <= MAX_WORLD_BYTES
  );
}

/** @param {any} member */
function isMember(member) {
  return isId(member?.id) && isName(member.name) && isNetId(member.netId) && isCount(member.ticket);
}

/** @param {any} roster */
function isRoster({ owner, epoch, game, members, lastNetId, opener, bans, locked }) {
  const areBans = Array.isArray(bans) && bans.length <= MAX_BANS && bans.every(isUserId);
  if (!areBans || !isUserId(opener) || typeof locked !== "boolean") return false;
  if (!Array.isArray(members) || members.length > MAX_MEMBERS || !members.every(isMember)) {
    return false;
  }
  const ids = new Set(members.map((member) => member.id));
  const netIds = new Set(members.map((member) => member.netId));
  const isUnique = ids.size === members.length && netIds.size === members.length;
  return isUnique && ids.has(owner) && isCount(epoch) && isGame(game) && isNetId(lastNetId);
}

/**
 * An heir sends the roster on under its own name, so it keeps only the fields that it knows.
 * @param {Roster} roster
 * @returns {Roster}
 */
function cleanRoster(roster) {
  const { type, owner, epoch, game, members, lastNetId, opener, bans, locked } = roster;
  const { behaviour, worldHash, worldBytes } = game;
  return {
    type,
    owner,
    epoch,
    game: { behaviour, worldHash, worldBytes },
    members: members.map(({ id, name, netId, ticket, isWaiting }) => ({
      id,
      name,
      netId,
      ticket,
      isWaiting: isWaiting === true,
    })),
    lastNetId,
    opener,
    bans,
    locked,
    isReclaimed: roster.isReclaimed === true,
  };
}
