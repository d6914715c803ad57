// The loads as recordings, which examples/python/fuel.py meters.
import { loadModule, Peer, Recorder } from "torchpass";
import { recordPeer } from "../../host-shim/core/peer.js";
import { newTrack } from "../../host-shim/core/recording/recorder.js";
import { runCrowdedLoad } from "./crowded.js";
import { runOpenWorld } from "./open-world.js";
import { arena, horde, levelChangeTape, takeoverTape } from "./scenarios.js";

/** @typedef {import("./room.js").Call[][]} Tape */

/**
 * @param {WebAssembly.Module} module
 * @param {number} liveLevels
 */
async function openWorldTapes(module, liveLevels) {
  const { ownersTape, heirsTape } = await runOpenWorld(module, liveLevels, 60_000);
  return [ownersTape, heirsTape];
}

/** @type {Record<string, (module: WebAssembly.Module) => Promise<Tape[]>>} */
export const LOADS = {
  takeover: async (module) => [takeoverTape(module, await arena()).tape],
  "horde-takeover": async (module) => [takeoverTape(module, await horde()).tape],
  "to-generated": async (module) => [await levelChangeTape(module, "generated")],
  "to-largest-map": async (module) => [await levelChangeTape(module, "drawn")],
  "to-horde": async (module) => [await levelChangeTape(module, "horde")],
  "open-16": (module) => openWorldTapes(module, 16),
  "open-64": (module) => openWorldTapes(module, 64),
  crowded: async (module) => [(await runCrowdedLoad(module)).tape],
};

/**
 * Plays a load, and returns a recording of the peers that do the most work in it.
 * @param {string} name A key of {@link LOADS}.
 */
export async function recordLoad(name) {
  const module = await loadModule();
  const recorder = new Recorder();
  for (const tape of await LOADS[name](module)) {
    const peer = new Peer(module);
    recordPeer(peer, newTrack(recorder, module));
    for (const call of tape.flat()) call(peer);
  }
  if (recorder.full) throw new Error(`the load ${name} is too long to record`);
  return recorder.finish();
}
