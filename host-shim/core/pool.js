// Chromium refuses a 126th live instance, so sessions hand theirs back. Idle ones are held
// weakly: the engine can take their memory for another module, or simply free it.

import { Peer } from "./peer.js";

const MAX_IDLE_PEERS = 128;

/** @type {WeakMap<WebAssembly.Module, WeakRef<Peer>[]>} */
const idle = new WeakMap();

/** @param {WebAssembly.Module} module */
export function borrowPeer(module) {
  const peers = idle.get(module) ?? [];
  while (peers.length > 0) {
    const peer = peers.pop()?.deref();
    if (peer) return peer;
  }
  return new Peer(module);
}

/**
 * @param {WebAssembly.Module} module
 * @param {Peer} peer Destroyed, or never started.
 */
export function returnPeer(module, peer) {
  const peers = idle.get(module) ?? [];
  if (!peer.trapped && peers.length < MAX_IDLE_PEERS) peers.push(new WeakRef(peer));
  idle.set(module, peers);
}
