// The package's main entry point. It runs in Node and in browsers, and imports no server code.

export { systemClock, VirtualClock, workerClock } from "./core/clocks.js";
export { TrapError } from "./core/instance.js";
export { join } from "./core/join.js";
export { loadModule } from "./core/load.js";
export { MemoryRoom } from "./core/memory-room/room.js";
export { Peer } from "./core/peer.js";
export { Recorder } from "./core/recording/recorder.js";
export { openRecording } from "./core/recording/replay.js";
export { Session } from "./core/session.js";
export { Campaigns } from "./core/stores/campaigns.js";
export { indexedDbStore } from "./page/indexed-db-store.js";
export { memoryStore } from "./core/stores/memory.js";
export { readSave } from "./core/stores/reader.js";

/** @typedef {import("./core/types.js").Action} Action */
/** @typedef {import("./core/types.js").Clock} Clock */
/** @typedef {import("./core/types.js").Effect} Effect */
/** @typedef {import("./core/types.js").Hand} Hand */
/** @typedef {import("./core/types.js").Player} Player */
/** @typedef {import("./core/types.js").Save} Save */
/** @typedef {import("./core/types.js").StartOptions} StartOptions */
/** @typedef {import("./core/types.js").Store} Store */
/** @typedef {import("./core/types.js").Transport} Transport */
/** @typedef {import("./core/types.js").TransportListener} TransportListener */
/** @typedef {import("./core/view-types.js").Entity} Entity */
/** @typedef {import("./core/view-types.js").GameEvent} GameEvent */
/** @typedef {import("./core/view-types.js").Item} Item */
/** @typedef {import("./core/view-types.js").Link} Link */
/** @typedef {import("./core/view-types.js").Match} Match */
/** @typedef {import("./core/view-types.js").Me} Me */
/** @typedef {import("./core/view-types.js").PartyMember} PartyMember */
/** @typedef {import("./core/view-types.js").TileChanges} TileChanges */
/** @typedef {import("./core/view-types.js").TileChunk} TileChunk */
/** @typedef {import("./core/view-types.js").View} View */
/** @typedef {import("./core/memory-room/network.js").Conditions} Conditions */
/** @typedef {import("./core/memory-room/room.js").TappedMessage} TappedMessage */
/** @typedef {import("./core/recording/replay.js").Replay} Replay */
/** @typedef {import("./core/join.js").JoinOptions} JoinOptions */
/** @typedef {import("./core/stores/campaigns.js").Campaign} Campaign */
/** @typedef {import("./core/stores/reader.js").SaveSummary} SaveSummary */
/** @typedef {import("./core/stores/reader.js").SavedCharacter} SavedCharacter */
