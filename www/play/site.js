// What differs between the places that the lobby runs in: our own page, and an exported site.

/**
 * @typedef {object} Site
 * @property {Rooms} rooms
 * @property {(art: import("../main.js").App["art"]) => import("torchpass").Store} store Where the
 *   campaigns of the world with that art are kept.
 * @property {string} [room] The room to join when the address names none.
 * @property {boolean} opensOnAutopilot
 * @property {"bots" | "botsInOwnWorld"} botsSetting
 */

/**
 * One way of playing with friends: through a server, or browser to browser.
 * @typedef {object} Rooms
 * @property {() => string} userId This player's, which is the same alone and in a room.
 * @property {(visit: Visit) => Promise<Room>} open
 * @property {(id: string, visit: Visit) => Promise<Room>} join
 * @property {(id: string, visit: Visit) => Promise<Room>} [reopen] Where an id outlives its room.
 * @property {() => string | undefined} linked The room that the page's address names.
 * @property {(id: string | undefined) => string} addressOf The page's, in that room or in none.
 * @property {(text: string) => string | undefined} [idIn] Where rooms are joined by a typed code.
 * @property {string} localAdvice What to do about a link that works only on this computer.
 */

/**
 * @typedef {object} Visit
 * @property {string} name
 * @property {Uint8Array | undefined} world
 * @property {string} [secret] Default: this browser's.
 * @property {string} [password]
 * @property {boolean} [reclaim] The room's opener comes in as its owner.
 * @property {(receivedBytes: number, totalBytes: number) => void} [onProgress]
 *
 * @typedef {import("torchpass").Transport & { id: string, canInvite?: boolean }} Room
 */

export {};
