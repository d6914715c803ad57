// The bounds and times of a room of peers, with their reasons. docs/peers.md lists them.

/** Each player is connected to every other. benches/peers.js has shown no larger room to work. */
export const MAX_PEERS = 8;

/** A full room, and as many again who are reconnecting or about to hear that it is full. */
export const MAX_LINKS = 2 * MAX_PEERS;

/** The module starts with no world that is larger. */
export const MAX_WORLD_BYTES = 24 * 1024 * 1024;

/** What may wait for a player who does not read, before the connection is dropped. */
export const MAX_BACKLOG_BYTES = 4 * 1024 * 1024;

/** How often a peer tells every other where it stands. */
export const HEARTBEAT_MS = 250;

/** Eight heartbeats. With the game's own takeover, it leaves play resuming within 4 s. */
export const SILENCE_MS = 2000;

/** How long each senior player is given to claim the room before the next one does. */
export const TURN_MS = 1000;

/** A rival must stay ahead for this long, since its followers are heard from one by one. */
export const SETTLE_MS = 500;

/** Each new place is announced to everyone, so a peer gets one no more often than this. */
export const READMIT_MS = 1000;

/** The owner frees the place of a player who has not followed it for this long. */
export const DROP_MS = 5000;

/** Several players who have lost an owner that others still hear wait this long, then split off. */
export const SPLIT_MS = 5000;

/** A player with no owner is told after this. With `DROP_MS` before it, that is within 15 s. */
export const GIVE_UP_MS = 9000;

/** A joiner is told after this, which is within 15 s, unless the world is on its way. */
export const ENTER_MS = 14_000;

/** An owner whose game sends nothing for this long, while a guest's is running, runs none. */
export const IDLE_OWNER_MS = 4000;

/** For this long after the opener has taken the room back, that outweighs the size of any side. */
export const RECLAIM_MS = 5000;

/** A banned player's link stays open for this long, so that the notice of its ban arrives. */
export const BANNED_LINK_MS = 1000;

/** A joiner believes a stranger who says that it is banned only if no room shows itself by then. */
export const BELIEVE_BAN_MS = 3000;

/** How long a peer that has been away expects to find that the room went on without it. */
export const AWAY_MS = 30_000;
