// What a player sees: views, tiles and events. Positions are in tiles, with y down.
// A flag that is false may be absent.

/**
 * Where this player stands with the room. "elsewhere": the character is in use on another
 * connection. The view's `statusLabel` has a sentence for each.
 *
 * @typedef {"connecting" | "playing" | "changingHands" | "roomFull" | "wrongVersion"
 *   | "wrongWorld" | "elsewhere"} Link
 */

/** @typedef {"weapon" | "armour" | "potion" | "key" | "trinket"} ItemClass */
/** @typedef {"hitscan" | "projectile" | "area"} AttackShape */
/** @typedef {[number, number]} Point */

/**
 * The fields after `party` are the dungeon's.
 *
 * @typedef {object} View
 * @property {"owner" | "guest"} role
 * @property {boolean} ready Placed, and holding the current owner's state.
 * @property {Link} link
 * @property {string} partyLabel
 * @property {string} statusLabel
 * @property {PartyMember[]} party
 * @property {boolean} [standby] This guest holds the owner's journal.
 * @property {boolean} [autopilot]
 * @property {Me} [me]
 * @property {Entity[]} [entities] Everything in sight except this player.
 * @property {{ x: number, y: number, size: number, rows: number[] }} [sight] Tile (x + i, y + j)
 *   is in sight if `rows[j] >> i & 1`.
 * @property {Match} [match]
 * @property {{ tick: number, corrections: number }} [stats]
 */

/**
 * @typedef {object} PartyMember
 * @property {number} netId
 * @property {string} name
 * @property {number} hp
 * @property {number} maxHp
 * @property {number} level
 * @property {number} xp
 * @property {number} xpNext
 * @property {number} [score]
 * @property {boolean} [muted]
 */

/**
 * @typedef {object} Item
 * @property {string} kind
 * @property {string} look
 * @property {ItemClass} class
 * @property {"left" | "right" | "bag"} slot
 * @property {number} [index] Its place in the bag.
 */

/**
 * @typedef {object} Me
 * @property {number} x While steering a possessed thing, x and y are that thing's.
 * @property {number} y
 * @property {number} trueX Where the owner last had this player.
 * @property {number} trueY
 * @property {number} facing Radians; 0 is +x.
 * @property {boolean} [moving]
 * @property {number} hp
 * @property {number} maxHp
 * @property {boolean} [down]
 * @property {boolean} [resting]
 * @property {number} bagSlots
 * @property {Item[]} items
 * @property {{ kind: string, shape: AttackShape, range: number, radius: number,
 *   cooldown: number }} attack `cooldown` falls from 1, just fired, to 0, ready.
 * @property {{ kind: string, entity?: number, steering?: boolean }[]} possessions
 * @property {{ action: "pickUp" | "open" | "revive" | "possess", entity: number }} [prompt] What
 *   `interact` would do.
 */

/**
 * @typedef {object} Entity
 * @property {number} id This player's own name for it; new each time that it comes into sight.
 * @property {"player" | "monster" | "item" | "door" | "chest" | "exit" | "light"
 *   | "projectile"} type
 * @property {string} kind
 * @property {string} look
 * @property {number} x
 * @property {number} y
 * @property {number} [facing]
 * @property {boolean} [moving]
 * @property {number} [hp]
 * @property {number} [maxHp]
 * @property {number} [netId]
 * @property {string} [name]
 * @property {string} [left] The look of what a player holds in that hand.
 * @property {string} [right]
 * @property {boolean} [down]
 * @property {boolean} [open]
 * @property {boolean} [locked] A door, a chest or a sealed exit.
 * @property {boolean} [windingUp]
 * @property {{ x: number, y: number, radius: number }} [blast] Where the area attack that it is
 *   winding up would burst, if it landed now.
 * @property {boolean} [boss]
 * @property {boolean} [friendly]
 * @property {boolean} [possessable]
 * @property {number} [possessor] A netId.
 * @property {boolean} [steered] By this player.
 * @property {ItemClass} [class]
 * @property {number} [radius] A light's reach.
 * @property {boolean} [predicted] This player's projectile, which the owner has yet to confirm.
 */

/**
 * @typedef {object} Match
 * @property {number} level From 0.
 * @property {string} levelName
 * @property {number} levels
 * @property {"exploring" | "waiting" | "fighting" | "leaving" | "victory" | "wipe"} phase
 * @property {number} wave From 1; 0 before the first.
 * @property {number} waves
 * @property {number} monstersLeft
 * @property {number} score
 * @property {number} secondsLeft
 */

/**
 * @typedef {object} TileChunk
 * @property {number} x Its top-left tile.
 * @property {number} y
 * @property {number[]} floor Row by row: 0 unexplored, 1 room, 2 corridor.
 * @property {number[]} wall Row by row: 0 none, 1 wall, 2 closed door, 3 open door.
 */

/**
 * @typedef {object} TileChanges
 * @property {number} revision Pass it to the next call.
 * @property {boolean} [reset] Forget all earlier chunks.
 * @property {number} level
 * @property {number} width
 * @property {number} height
 * @property {number} chunkSize
 * @property {TileChunk[]} chunks
 */

/**
 * Each event's data. An absent `entity` is this player, and a negative `amount` heals.
 *
 * @typedef {object} EventData
 * @property {{ action: string, reason: string, text: string }} refused
 * @property {{ damage: number, targets: number, killed: number }} hit
 * @property {{ entity?: number, attack: string, shape: AttackShape, look: string, from: Point,
 *   to: Point, hostile?: boolean }} strike
 * @property {{ x: number, y: number, radius: number, hostile?: boolean }} blast
 * @property {{ entity?: number, amount: number, x: number, y: number }} damage
 * @property {{ kind: string, look: string, x: number, y: number }} death
 * @property {{ kind: string }} pickedUp
 * @property {{ netId: number, level: number }} levelUp
 * @property {{ from: number, name: string, text: string, scope: "party" | "nearby" }} chat
 * @property {{ level: number, name: string }} level
 * @property {{ wave: number, waves: number }} wave
 * @property {{ outcome: "victory" | "wipe", score: number }} result
 * @property {{ state: Link }} link
 * @property {{ text: string }} restarted
 * @property {{ text: string }} rolledBack
 * @property {{ code: string, text: string }} warning
 * @property {{ x: number, y: number }} moved
 */

/**
 * Checking `name` narrows `data`. Later versions may add events.
 *
 * @typedef {{ [Name in keyof EventData]: { name: Name, data: EventData[Name] } }[keyof EventData]}
 *   GameEvent
 */

export {};
