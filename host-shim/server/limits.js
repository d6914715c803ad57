// Every bound of the room server, with its reason. docs/server.md lists them.

const MIB = 1024 * 1024;

/** The module's own limit. A dedicated server's spectator is not counted. */
export const MAX_PLAYERS = 64;

/** Sockets and reserved seats together: two tabs, each of them reconnecting. */
export const MAX_SEATS_PER_USER = 4;

/** Whatever its players ask for, a room has seats left to tell a newcomer that it is full. */
export const MAX_SOCKETS = MAX_SEATS_PER_USER * MAX_PLAYERS + 8;

/** In one room, for each address other than this machine's: a classroom, and half of the room. */
export const MAX_USERS_PER_ADDRESS = 32;

/** Fifteen seconds, in which a client that was given a seat must connect. */
export const RESERVATION_PULSES = 30;

/** A shorter secret could be found from its userId, which every player in the room sees. */
export const MIN_SECRET_LENGTH = 16;
export const MAX_SECRET_LENGTH = 256;

export const MAX_PASSWORD_LENGTH = 256;

/** Wrong passwords from one address in each period, after which even the right one must wait. */
export const MAX_WRONG_GUESSES = 10;
export const GUESS_PERIOD_MS = 60_000;
export const MAX_GUESSING_ADDRESSES = 4096;

/** A client sends about 100 at most; the rest is room for a backlog that arrives at once. */
export const MAX_MESSAGES_PER_SECOND = 500;

/** Counted for each recipient. A full room's owner needs about a twentieth of this. */
export const OWNER_BYTES_PER_SECOND = 8 * MIB;

/** A guest sends inputs, and now and then a journal to a new owner. */
export const GUEST_BYTES_PER_SECOND = MIB;

/** A delivery costs its recipient a call into the module, however short the packet is. */
export const MIN_DELIVERY_BYTES = 256;

/** What may wait for a player who does not read, before that player is disconnected. */
export const MAX_BACKLOG_BYTES = 4 * MIB;

/** Three seconds of silence: longer than a pause for garbage collection or a lost segment. */
export const STALL_PULSES = 6;

/** Four seconds in which others send packets and the owner sends none: it is running no game. */
export const IDLE_OWNER_PULSES = 8;

/** A player who has sent a packet in the last ten seconds is taken to be running the game. */
export const PLAYING_PULSES = 20;

/** Two minutes of silence, after which a frozen page gives up its place. It rejoins on waking. */
export const DROP_PULSES = 240;

/** A minute, which is how long a dropped player keeps trying to rejoin. */
export const HELD_PLACE_PULSES = 120;

/** Five minutes, so that a link survives a reload or a train's tunnel. */
export const EMPTY_ROOM_PULSES = 600;

/** Twenty seconds, in which the opener must begin to send the world. Nobody can join without it. */
export const UPLOAD_START_PULSES = 40;

/** For each process. */
export const MAX_ROOMS = 256;
export const MAX_WORLDS_BYTES = 512 * MIB;

/** For each address other than this machine's, so that one visitor cannot use up the server. */
export const MAX_ROOMS_PER_ADDRESS = 16;
export const MAX_WORLDS_BYTES_PER_ADDRESS = 128 * MIB;

/** A compiled world, with its images. The module starts with none that is larger. */
export const MAX_WORLD_BYTES = 24 * MIB;

/** Pages that wait for a rebuilt world. */
export const MAX_RELOAD_STREAMS = 256;

/** Signalling for `torchpass/peers`: a socket for each player, for as long as it plays. */
export const MAX_SIGNAL_SOCKETS = 4096;
export const MAX_SIGNAL_SOCKETS_PER_ADDRESS = 64;

/** An encrypted offer takes about 2 KiB. */
export const MAX_SIGNAL_BYTES = 16 * 1024;

/** Messages are counted, and a silent socket is dropped, at this interval. */
export const SIGNAL_SWEEP_MS = 15_000;

/** A joiner sends each player an offer and a message for each of its addresses, up to three times. */
export const MAX_SIGNALS_PER_SWEEP = 2000;

/** A page listens to two topics for each room that it is in. */
export const MAX_SIGNAL_TOPICS = 16;

/** A full room of peers, and more who are about to hear that it is full. */
export const MAX_TOPIC_LISTENERS = 64;

export const MAX_SIGNAL_BACKLOG_BYTES = MIB / 4;
