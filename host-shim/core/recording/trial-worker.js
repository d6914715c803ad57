// The worker's half of trial.js.

import { readTiles, readView } from "../queries.js";
import { Recording } from "./format.js";
import { Playback } from "./playback.js";

const STEPS_BETWEEN_REPORTS = 500;

/**
 * @param {WebAssembly.Module} module
 * @param {Recording} recording
 * @param {import("./format.js").RecordedPeer} peer
 */
function play(module, recording, peer) {
  const playback = new Playback(module, recording, peer);
  for (let done = false; !done; postMessage("progress")) {
    done = playback.advance(peer.lastMs, STEPS_BETWEEN_REPORTS);
    readView(playback.instance, playback.nowMs);
    readTiles(playback.instance, 0);
  }
  playback.advance(Infinity, Infinity);
}

addEventListener("message", async ({ data }) => {
  const recording = new Recording(data);
  const module = await WebAssembly.compile(new Uint8Array(recording.module));
  for (const peer of recording.peers) {
    try {
      play(module, recording, peer);
    } catch {
      // The page meets the same failure at the same call, and reports it.
    }
  }
  postMessage("done");
});
