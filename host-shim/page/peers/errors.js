// What a player is told when a room of peers cannot be played in, with what to try.

import { BANNED_TEXT, LOCKED_TEXT, REMOVED_TEXT, RoomError } from "../../core/rooms/protocol.js";
import { MAX_PEERS } from "./limits.js";

const MESSAGES = {
  noSuchRoom: "Nobody is in that room. Check the code, and ask your friend to keep the game open.",
  unreachable:
    "Your browser cannot reach the other players. Try another network, or turn off a VPN. " +
    "The game's publisher can add a TURN server with --ice, or a relay with --server.",
  serverGone:
    "The service that helps players find each other does not answer. Check your connection, " +
    "or try another network.",
  roomFull:
    `The room is full: browsers can play in rooms of ${MAX_PEERS}. For up to 64 players, the ` +
    "game's publisher can run a relay with torchpass serve, and name it with --server.",
  removed: REMOVED_TEXT,
  locked: LOCKED_TEXT,
  wrongVersion: "That room runs another version of Torchpass. Everyone should reload the page.",
  unsupported:
    "Playing with friends needs WebRTC and a page on HTTPS or localhost. Open the page's " +
    "https:// address, or try another browser.",
};

export const CUT_OFF_WARNING = {
  code: "cutOff",
  text:
    "The others have left or lost contact, so you play on. If they are still playing too, " +
    "the larger group's game goes on when you meet again.",
};

/**
 * @param {keyof typeof MESSAGES} code
 * @param {ErrorOptions} [options]
 */
export const peerError = (code, options) => new RoomError(code, MESSAGES[code], options);

export const bannedError = () => new RoomError("removed", BANNED_TEXT);
