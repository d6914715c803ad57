// How the players of an exported site meet. A room's id is its secret, so it goes in the address's
// fragment, which browsers send to no server.

import { inviteCode, inviteLink, joinPeerRoom, openPeerRoom, peerUserId } from "torchpass/peers";

/** @import { Rooms, Visit } from "../play/site.js" */
/** @import { Config } from "./main.js" */

const localAdvice = "Put the site on a web host, and invite from there.";

const pageAddress = () => location.origin + location.pathname + location.search;

/** @param {string} name */
const inFragment = (name) => new URLSearchParams(location.hash.slice(1)).get(name) ?? undefined;

/**
 * Contacts nothing until a room is opened or joined.
 * @param {Config} config
 * @param {string} secret
 * @returns {Promise<Rooms>}
 */
export async function siteRooms(config, secret) {
  return config.server ? serverRooms(config.server, secret) : peerRooms(config, secret);
}

/**
 * @param {Config} config
 * @param {string} usual
 * @returns {Rooms}
 */
function peerRooms({ signal, ice }, usual) {
  /** @param {Visit} visit */
  const optionsFor = ({ secret = usual, ...visit }) => ({ ...visit, secret, signal, ice });
  return {
    userId: () => peerUserId({ secret: usual }),
    open: (visit) => openPeerRoom({ ...optionsFor(visit), behaviour: "dungeon" }),
    reopen: (code, visit) => openPeerRoom({ ...optionsFor(visit), behaviour: "dungeon", code }),
    join: (code, visit) => joinPeerRoom({ ...optionsFor(visit), code }),
    // A link that was cut short is still an invitation, and the player is told what is wrong.
    linked: () => inviteCode(location.hash) ?? inFragment("join"),
    addressOf: (code) => (code ? inviteLink(code, pageAddress()) : pageAddress()),
    idIn: inviteCode,
    localAdvice,
  };
}

/**
 * @param {string} server
 * @param {string} secret
 * @returns {Promise<Rooms>}
 */
async function serverRooms(server, secret) {
  const { relayRooms } = await import("../play/relay-rooms.js");
  /** @param {string} text A link, perhaps at the end of a sentence, or the id alone. */
  const idIn = (text) => /^(?:.*#room=)?([\da-f]{32})[.,!)]*$/.exec(text.trim())?.[1];
  return {
    ...relayRooms({ server, secret }),
    linked: () => idIn(location.hash) ?? inFragment("room"),
    addressOf: (id) => pageAddress() + (id ? `#room=${id}` : ""),
    idIn,
    localAdvice,
  };
}
