// Checks and converts what a host, or the command line, says about a room of peers.

import { wrongArgument } from "../../core/checks.js";
import { shownName } from "../../core/rooms/names.js";

/**
 * The WebSocket address of each signalling server.
 * @param {string | URL | (string | URL)[]} signal
 */
export function signalUrls(signal) {
  const expected = 'an address such as "https://example.com/" or "wss://example.com/"';
  const addresses = [signal].flat();
  if (addresses.length === 0) throw wrongArgument("signal", expected, signal);
  return addresses.map((address) => {
    const text = String(address).trim();
    if (!/^(http|ws)s?:\/\//i.test(text) || !URL.canParse(text)) {
      throw wrongArgument("signal", expected, text);
    }
    return Object.assign(new URL(text.replace(/^http/i, "ws")), { hash: "" }).href;
  });
}

/**
 * Whether a page on HTTPS is forbidden this WebSocket. Browsers allow one to the same machine.
 * @param {string} url
 */
export const isUnencrypted = (url) =>
  url.startsWith("ws:") && !/^(127\.0\.0\.1|\[::1\]|(.+\.)?localhost)$/.test(new URL(url).hostname);

/** `SCHEME:[USER:PASSWORD@]HOST[:PORT][?transport=…]`. People often type `//` after the scheme. */
const ICE_ADDRESS =
  /^(stuns?|turns?):(?:\/\/)?(?:(.+):([^:]+)@)?((?:[\w.-]+|\[[\da-f:.]+\])(?::\d{1,5})?)(\?transport=(?:udp|tcp))?$/i;

/**
 * The STUN and TURN servers, as WebRTC takes them.
 * @param {string | RTCIceServer | (string | RTCIceServer)[]} ice
 * @returns {RTCIceServer[]}
 */
export function iceServers(ice) {
  return [ice].flat().map((server) => {
    if (typeof server === "object" && server?.urls) return server;
    const [, scheme, username, credential, host, query = ""] =
      ICE_ADDRESS.exec(String(server).trim()) ?? [];
    const isTurn = /^turn/i.test(scheme);
    const isWhole = isTurn ? username !== undefined : scheme && !username && !query;
    if (!isWhole)
      throw wrongArgument("ice", '"stun:HOST:PORT" or "turn:USER:PASSWORD@HOST:PORT"', server);
    const urls = `${scheme.toLowerCase()}:${host}${query.toLowerCase()}`;
    return isTurn ? { urls, username, credential } : { urls };
  });
}

/** @param {unknown} name */
export function playerName(name) {
  const shown = shownName(name);
  if (shown === "") throw wrongArgument("name", "a string that is not blank", name);
  return shown;
}
