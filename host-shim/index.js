// The package's main entry point. It runs in Node and in browsers, and imports no server code.

export { systemClock, VirtualClock, workerClock } from "./clocks.js";
export { TrapError } from "./instance.js";
export { join } from "./join.js";
export { loadModule } from "./load.js";
export { MemoryRoom } from "./memory-room/room.js";
export { Peer } from "./peer.js";
export { Recorder } from "./recording/recorder.js";
export { openRecording } from "./recording/replay.js";
export { Session } from "./session.js";
export { Campaigns } from "./stores/campaigns.js";
export { indexedDbStore } from "./stores/indexed-db.js";
export { memoryStore } from "./stores/memory.js";
export { readSave } from "./stores/reader.js";

/** @typedef {import("./types.js").Action} Action */
/** @typedef {import("./types.js").Clock} Clock */
/** @typedef {import("./types.js").Effect} Effect */
/** @typedef {import("./types.js").Hand} Hand */
/** @typedef {import("./types.js").Player} Player */
/** @typedef {import("./types.js").Save} Save */
/** @typedef {import("./types.js").StartOptions} StartOptions */
/** @typedef {import("./types.js").Store} Store */
/** @typedef {import("./types.js").Transport} Transport */
/** @typedef {import("./types.js").TransportListener} TransportListener */
/** @typedef {import("./view-types.js").Entity} Entity */
/** @typedef {import("./view-types.js").GameEvent} GameEvent */
/** @typedef {import("./view-types.js").Item} Item */
/** @typedef {import("./view-types.js").Link} Link */
/** @typedef {import("./view-types.js").Match} Match */
/** @typedef {import("./view-types.js").Me} Me */
/** @typedef {import("./view-types.js").PartyMember} PartyMember */
/** @typedef {import("./view-types.js").TileChanges} TileChanges */
/** @typedef {import("./view-types.js").TileChunk} TileChunk */
/** @typedef {import("./view-types.js").View} View */
/** @typedef {import("./memory-room/network.js").Conditions} Conditions */
/** @typedef {import("./memory-room/room.js").TappedMessage} TappedMessage */
/** @typedef {import("./recording/replay.js").Replay} Replay */
/** @typedef {import("./join.js").JoinOptions} JoinOptions */
/** @typedef {import("./stores/campaigns.js").Campaign} Campaign */
/** @typedef {import("./stores/reader.js").SaveSummary} SaveSummary */
/** @typedef {import("./stores/reader.js").SavedCharacter} SavedCharacter */
