// What the room server and its clients agree on. Each WebSocket message is a list of items, so
// that a tick's packets share one message, and notices keep their place among the packets.

/** @typedef {import("../types.js").Player} Player */

/** Grows whenever a route or an item changes in a way that an older page would misread. */
export const ROOM_PROTOCOL = 1;

/** The Colyseus message type that carries every batch, in both directions. */
export const BATCH = 0;

/** The message type in which the owner says which campaign the room was opened for. */
export const CAMPAIGN = 1;

/** The message type in which the owner says who is kept out. */
export const ACCESS = 2;

/** The message type in which the player who opened the room takes it back. */
export const RECLAIM = 3;

export const REMOVED_TEXT = "You have been removed from the room.";
export const BANNED_TEXT = "You are banned from this room.";
export const LOCKED_TEXT = "The room is locked to new players.";

/** The largest packet that a room forwards. The module's default is 1,200 bytes. */
export const MAX_PACKET_BYTES = 16 * 1024;

/** The largest WebSocket message that the server reads. */
export const MAX_BATCH_BYTES = 64 * 1024;

/** How often the server asks each client for a sign of life. */
export const PULSE_MS = 500;

/** WebSocket close codes. 4001 is Colyseus's own. */
export const Close = Object.freeze({
  shutdown: 4001,
  roomFull: 4100,
  replaced: 4101,
  refused: 4102,
  rejoin: 4103,
  removed: 4104,
  locked: 4105,
});

/**
 * A packet on its way to the server. An empty batch is a sign of life, and the first batch asks
 * for a place in the room.
 * @typedef {[to: number[] | "all", reliable: boolean, bytes: Uint8Array]} Outgoing
 */

/**
 * An item on its way to a client. A packet begins with the netId that the room stamped on it.
 * @typedef {[from: number, bytes: Uint8Array]
 *   | ["welcome", { me: number, owner: number | null, players: Player[], campaign?: string | null,
 *       bans?: string[], isOpener?: boolean }]
 *   | ["bans", string[]]
 *   | ["warning", { code: string, text: string }]
 *   | ["joined", Player] | ["left", number] | ["owner", number | null] | ["pulse"]} Incoming
 */

/**
 * @typedef {object} RoomInfo
 * @property {string} id
 * @property {Partial<import("../types.js").StartOptions>} options
 * @property {boolean} dedicated
 * @property {string} [world] The SHA-256 of the room's world, if it has one.
 * @property {string} [address] The process that holds the room, where there are several.
 * @property {true} [awaitsWorld] Its opener has yet to send it.
 * @property {true} [wasOpen] The answer to a request to reopen a room that is open.
 */

/**
 * Only rooms of peers give `unreachable` and `unsupported`.
 * @typedef {"roomFull" | "noSuchRoom" | "wrongVersion" | "serverGone" | "refused" | "unreachable"
 *   | "unsupported" | "removed" | "locked" | "wrongPassword"} RoomErrorCode
 */

/** Why a room could not be opened or joined. The message is fit to show to a player. */
export class RoomError extends Error {
  /**
   * @param {RoomErrorCode} code
   * @param {string} message
   * @param {ErrorOptions} [options]
   */
  constructor(code, message, options) {
    super(message, options);
    this.name = "RoomError";
    this.code = code;
  }
}

export const notOpener = () =>
  new RoomError("refused", "Only the player who opened the room can take it back.");
