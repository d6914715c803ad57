// Where a server can be reached, and why it could not listen.

import { isIPv6 } from "node:net";
import { networkInterfaces } from "node:os";

/** @param {string} host */
const isEveryInterface = (host) => host === "0.0.0.0" || host === "::";

/**
 * Behind a proxy on this machine every visitor has such an address, so it has no quota.
 * @param {string} address
 */
export const isOwnAddress = (address) => ["127.0.0.1", "::1", "::ffff:127.0.0.1"].includes(address);

/** This machine's address on its network, if it has one. */
function networkAddress() {
  const all = Object.values(networkInterfaces()).flat();
  return all.find((entry) => entry?.family === "IPv4" && !entry.internal)?.address;
}

/**
 * An invitation copies the page's own address, so a server that is open to the network gives
 * the address that a friend can use too.
 * @param {import("node:http").Server} server
 */
export function addressesOf(server) {
  const { address, port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const host = isEveryInterface(address) ? (networkAddress() ?? "127.0.0.1") : address;
  const reachableAt = `${isIPv6(host) ? `[${host}]` : host}:${port}`;
  return { url: `http://${reachableAt}/`, reachableAt };
}

/**
 * @param {NodeJS.ErrnoException} cause
 * @param {string} host
 * @param {number} port
 */
export function listenError(cause, host, port) {
  const notOurs = `${host} is not an address of this machine.`;
  /** @type {Record<string, string>} */
  const reasons = {
    EADDRINUSE: `Port ${port} is in use. Choose another with --port.`,
    EACCES: `This user may not listen on port ${port}. Choose one above 1023 with --port.`,
    EADDRNOTAVAIL: notOurs,
    ENOTFOUND: notOurs,
    EAI_AGAIN: notOurs,
  };
  const other = `Could not listen on ${host}:${port}: ${cause.message}`;
  return Object.assign(new Error(reasons[cause.code ?? ""] ?? other, { cause }), {
    code: cause.code,
  });
}
