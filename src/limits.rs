//! The bounds that hosts and creators meet, each with its reason.
//!
//! Those of stories, classes and open worlds are in the manual, and are no part of the Rust API.

/// Members of a party. The party game's wire refuses more.
pub const MAX_PARTY: usize = 64;
/// Players that a roster tracks: a full party, and room for spectators and those who wait.
pub const MAX_ROSTER: usize = 256;
/// Bytes of a name. Longer ones are cut, so that a party list stays small.
pub const MAX_NAME_BYTES: usize = 64;
/// Bytes of a `userId`. A longer one is refused, since cutting it could merge two characters.
pub const MAX_USER_ID_BYTES: usize = 128;
/// Bytes of a seed.
pub const MAX_SEED_BYTES: usize = 64;

/// The default packet limit, which fits an unreliable message on common platforms.
pub const DEFAULT_PACKET_BYTES: usize = 1200;
/// The dungeon's lowest packet limit: the UDP payload that every IPv4 path carries.
pub const MIN_DUNGEON_PACKET_BYTES: usize = 508;
/// The longest packet that is sent or read, whatever the host allows.
pub const MAX_PACKET_BYTES: usize = 4000;
/// Standbys. Each one costs the owner a copy of the journal.
pub const MAX_STANDBYS: usize = 8;

/// Characters of a chat line.
pub const MAX_CHAT_CHARS: usize = 200;
/// Bytes of a chat line, so that it fits the smallest packet.
pub const MAX_CHAT_BYTES: usize = 480;

/// Bytes of a save: the storage that the tightest platform with files allows.
pub const MAX_SAVE_BYTES: usize = 4 << 20;
/// Monsters, dropped items, used doors and chests, and objects due to come back, that a save keeps
/// over all its levels. It is more than one level can hold, and a third of a save's bytes.
#[doc(hidden)]
pub const MAX_SAVED_THINGS: usize = 32_768;
/// Characters that a campaign remembers.
pub const MAX_CHARACTERS: usize = 1024;
/// Users that one campaign can ban.
#[doc(hidden)]
pub const MAX_BANS: usize = 256;
/// Bytes of a compiled world, images included. The module's memory must hold it while it starts.
pub const MAX_WORLD_BYTES: usize = 24 << 20;
/// Bytes of a host's JSON: the options with a full roster, a player or an action.
pub const MAX_JSON_BYTES: usize = 256 << 10;
/// Bytes of one call's input: the largest world and save, and room for the options.
pub const MAX_INBOX_BYTES: usize = MAX_WORLD_BYTES + MAX_SAVE_BYTES + (1 << 20);

/// Levels in a world. The wire names each in one byte.
pub const MAX_LEVELS: usize = 256;
/// Tiles in the largest levels of an open world that a full party could be on at once. A peer that
/// takes the game over builds them all.
pub(crate) const MAX_LIVE_TILES: usize = 2 << 20;
/// Objects placed in the fullest levels of an open world that a full party could be on at once.
pub(crate) const MAX_LIVE_OBJECTS: usize = 24_576;
/// Things alive on all the levels that players are on. Past it, nothing more appears.
#[doc(hidden)]
pub const MAX_LIVE_ENTITIES: usize = 32_768;
/// Tiles along either side of an authored level.
pub const MAX_MAP_SIDE: u16 = 1024;
/// Tiles along either side of a generated level, which must be built within one callback.
pub const GENERATED_SIDE: std::ops::RangeInclusive<u16> = 24..=256;
/// Objects placed in one level.
pub const MAX_OBJECTS: usize = 8192;
/// Things alive in one level: its objects, and room for waves, loot and projectiles.
pub const MAX_ENTITIES: usize = MAX_OBJECTS + 2048;
/// Attacks, items, monsters or loot tables in a world. The wire names each in one byte.
pub const MAX_KINDS: usize = 250;
/// Entries in one list of a world: waves, groups, loot entries, a chest's items.
pub const MAX_LIST: usize = 64;
/// Attacks of one monster.
pub const MAX_MONSTER_ATTACKS: usize = 4;
/// Sight in tiles. One row of a field of view must fit a 32-bit word.
pub const MAX_SIGHT_TILES: u8 = 15;
/// Places in a bag.
pub const MAX_BAG_SLOTS: u8 = 24;
/// Things that one player possesses at once.
pub const MAX_POSSESSIONS: usize = 4;
/// Things that one guest is told of at once. Past it, the nearest and the dangerous go first.
pub const MAX_VISIBLE: usize = 400;

/// Nodes in a story, a node group counting as one more than its members.
pub(crate) const MAX_NODES: usize = 4096;
/// Variables in a story, with a counter for each `once`, group member and node whose visits are read.
pub(crate) const MAX_VARIABLES: usize = 8192;
/// Bytes of a name in a compiled story. A counter's is made of a node's title and subtitle.
pub(crate) const MAX_STORY_NAME_BYTES: usize = 160;
/// Options that a story offers at once.
pub(crate) const MAX_OPTIONS: usize = 32;
/// Bytes of a story's line, option, command or string, with its values filled in.
pub(crate) const MAX_LINE_BYTES: usize = 1024;
/// Bytes of a line and its options together, which reach a player in one notice.
pub(crate) const MAX_PROMPT_BYTES: usize = 4096;
/// Nodes that are open at once in one conversation: the first, and its detours.
pub(crate) const MAX_DETOURS: usize = 64;
/// Operations nested in an expression and its smart variables, which the machine follows by recursion.
pub(crate) const MAX_EXPRESSION_DEPTH: usize = 100;
/// Work that a story may do between two stops: about one unit for each instruction and operation.
pub(crate) const STORY_FUEL: u32 = 10_000;
/// Bytes of the names and values that one character, or the campaign, remembers of a story.
pub(crate) const MAX_MEMORY_BYTES: usize = 32 << 10;
/// Bytes of all the variables, quests and finds of a campaign, counted likewise, so that its save fits.
#[doc(hidden)]
pub const MAX_CAMPAIGN_STORY_BYTES: usize = 1 << 20;
/// Quests in one character's log, which reaches its player in one notice.
#[doc(hidden)]
pub const MAX_QUESTS: usize = 24;
/// Bytes of a quest's id.
pub(crate) const MAX_QUEST_ID_BYTES: usize = 64;
/// Bytes of a quest's text, or of an announcement.
pub(crate) const MAX_NOTE_BYTES: usize = 240;

/// Scripts that one player has under way at once: the one that it is shown, and those that wait.
pub(crate) const MAX_OPEN_SCRIPTS: usize = 4;
/// Announcements and host commands that a script makes between two stops.
pub(crate) const MAX_MESSAGES_EACH_STEP: usize = 16;
/// Monsters that a script spawns between two stops.
pub(crate) const MAX_SPAWNED_EACH_STEP: u32 = 64;
/// Stacks that a script gives between two stops, and that do not fit in the bag.
pub(crate) const MAX_SPILLED_EACH_STEP: u32 = 64;
/// Quest items that a character remembers picking up. It can find an earlier one again.
pub(crate) const MAX_FINDS: usize = 256;
/// Dropped quest items of one kind that lie on a level. Nobody clears them, so the oldest goes.
#[doc(hidden)]
pub const MAX_DROPPED_QUEST_ITEMS: usize = 32;
/// Phases of a monster, after the one that it starts in. The wire names each in three bits.
pub(crate) const MAX_PHASES: usize = 7;

/// Classes in a world. The wire names each, or none, in four bits.
#[doc(hidden)]
pub const MAX_CLASSES: usize = 15;
/// Abilities of one class: as many as a gamepad or a thumb has room for.
pub(crate) const MAX_ABILITIES: usize = 4;
/// Shots of one attack, which must leave room for other cues in a snapshot.
pub(crate) const MAX_SHOTS: u8 = 24;
/// Effects that last on the monsters of one level. Past it, a hit does only its damage.
pub(crate) const MAX_EFFECTS: usize = 512;
