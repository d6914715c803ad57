// Where a server can be reached, why it could not listen, and where its visitors come from.

import { isIP, isIPv6 } from "node:net";
import { networkInterfaces } from "node:os";

/** @param {string} host */
const isEveryInterface = (host) => host === "0.0.0.0" || host === "::";

/**
 * Behind a proxy on this machine that is not trusted, every visitor has such an address. So it has
 * no quota.
 * @param {string} address
 */
export const isOwnAddress = (address) => address === "127.0.0.1" || address === "::1";

/**
 * The address that a visitor's quotas count against. A home has a whole /64 of IPv6 addresses.
 * @param {{ ip?: string }} request As Express has it, after any trusted proxies.
 */
export function addressOf({ ip = "" }) {
  // Some proxies add the visitor's port.
  const address = ip
    .replace(/^\[(.*)\](:\d+)?$|^(?:::ffff:)?([\d.]+)(:\d+)?$/i, "$1$3")
    .split("%")[0];
  if (!isIPv6(address) || isOwnAddress(address)) return isIP(address) ? address : "unknown";
  const [head, tail = []] = address.split("::").map((part) => part.split(":").filter(Boolean));
  const groups = [...head, ...Array(8 - head.length - tail.length).fill("0"), ...tail];
  const prefix = groups.slice(0, 4).map((group) => parseInt(group, 16).toString(16));
  return `${prefix.join(":")}::/64`;
}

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
