// What a host gives to a peer, and what it gets back. The types that the module itself reads and
// writes are generated, in view-types.ts.

/** @typedef {import("./view-types.js").Action} Action */
/** @typedef {import("./view-types.js").Hand} Hand */
/** @typedef {import("./view-types.js").Player} Player */

/**
 * @typedef {object} StartExtras
 * @property {number | null} owner
 * @property {number | Uint8Array} [seed] A number or 1 to 64 bytes. Default: secure randomness.
 * @property {Uint8Array} [world] A compiled world. Default: a generated dungeon.
 * @property {Uint8Array} [save] A guest offers it to the room, and may restart the room from it.
 */

/** @typedef {Omit<import("./view-types.js").StartOptions, "owner"> & StartExtras} StartOptions */

/**
 * @typedef {object} Save
 * @property {string} campaign
 * @property {number} revision Grows within a campaign.
 * @property {Uint8Array} bytes
 */

/**
 * Something for the host to do. A send to "all" skips the sender.
 *
 * @typedef {{ type: "send", to: number[] | "all", reliable: boolean, bytes: Uint8Array }
 *   | ({ type: "save" } & Save)
 *   | ({ type: "event" } & import("./view-types.js").GameEvent)
 *   | { type: "log", text: string }} Effect
 */

/**
 * @typedef {object} TransportListener
 * @property {(player: Player) => void} joined
 * @property {(netId: number) => void} left
 * @property {(netId: number | null) => void} ownerChanged
 * @property {(from: number, bytes: Uint8Array) => void} message
 * @property {(reason: string, link?: "removed" | "locked") => void} [closed] The connection is gone
 *   for good. A session saves first, unless the reason is "crashed", and its view keeps `link`.
 * @property {() => void} [reset] Reconnected: join again from the transport's current values.
 * @property {(warning: { code: string, text: string }) => void} [warning] For the player to read.
 */

/**
 * @typedef {object} AccessReport
 * @property {string[]} bans The `userId`s to keep out.
 * @property {boolean} locked
 * @property {number[]} removed The players to disconnect.
 * @property {number[]} admitted The players who are let in. While `locked`, name no other as owner.
 */

/**
 * One player's connection to a room. `me`, `owner` and `players` are always the current values.
 *
 * @typedef {object} Transport
 * @property {number} me
 * @property {number | null} owner
 * @property {Player[]} players
 * @property {Uint8Array} [world] The room's world, which wins over the joiner's.
 * @property {Partial<StartOptions>} [options] The room's options, which win over the joiner's.
 * @property {(to: number[] | "all", bytes: Uint8Array, reliable: boolean) => void} send
 * @property {(listener: TransportListener) => void} listen Earlier messages are not lost.
 * @property {() => void} close
 * @property {string} [id] Names the room, for as long as its link works.
 * @property {string | null} [campaign] What `setCampaign` was last given, by anyone in this room.
 * @property {(campaign: string) => void} [setCampaign] The owner says what the room was opened for.
 * @property {(report: AccessReport) => void} [setAccess] The owner says who is kept out.
 * @property {string[]} [bans] The `bans` that `setAccess` was last given, by anyone in this room.
 * @property {boolean} [isOpener] This player opened the room.
 * @property {() => void} [reclaim] Makes the player who opened the room its owner again.
 * @property {() => void} [ticked] Called after each tick, for a room that checks that a game runs.
 * @property {Clock} [clock] Simulated rooms: the room's time, which is its sessions' default.
 * @property {boolean} [frozen] Simulated rooms: while true, the session neither ticks nor acts.
 * @property {() => void} [crash] Simulated rooms: closes, losing what is in flight.
 */

/**
 * @typedef {object} Clock
 * @property {() => number} now Milliseconds from any origin.
 * @property {(intervalMs: number, callback: () => void) => () => void} every Returns what stops it.
 */

/**
 * @typedef {object} Store
 * @property {() => Promise<Save[]>} list Each campaign's save, the last written first.
 * @property {(save: Save) => Promise<void>} put Never replaces a higher revision by a lower.
 * @property {(save: Save, storedRevision: number | undefined) => Promise<boolean>} [putIf] Puts,
 *   in one step, only if that is still the stored revision. Resolves to whether it did.
 * @property {(campaign: string, revision: number) => Promise<void>} [remove] Unless the stored
 *   revision is higher.
 * @property {() => Promise<Map<string, number>>} [dates] When each campaign was last written.
 */

export {};
