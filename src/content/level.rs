//! Levels: a map or a generator's settings, and the waves fought there.

use serde::{Deserialize, Serialize};

use super::story::ConditionKey;
use super::{Destination, ItemId, LevelId, LootId, MonsterId};

/// One level of a world.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Level {
    /// Shown to players, and what a save finds the level by after an edit. Unique in its world.
    pub name: String,
    /// Where its walls and objects come from.
    pub layout: Layout,
    /// The exit stays sealed until these are beaten.
    pub waves: Vec<Wave>,
    /// In an open world, it starts afresh once it has been empty this long.
    pub reset_ms: Option<u32>,
    /// In an open world, where its exit leads, if not to the next level.
    pub exit_to: Option<LevelId>,
    /// The node that runs for each player who arrives. Empty for none.
    pub on_enter: String,
    /// What scripts call each of its spawns. Empty in a world that has no scripts.
    pub spawn_names: Vec<String>,
    /// If any level has this, a player can change class only on those that do.
    pub is_safe: bool,
}

impl Level {
    /// A level with no waves, which never resets.
    pub fn new(name: &str, layout: Layout) -> Self {
        Self {
            name: name.into(),
            layout,
            waves: Vec::new(),
            reset_ms: None,
            exit_to: None,
            on_enter: String::new(),
            spawn_names: Vec::new(),
            is_safe: false,
        }
    }
}

/// Where a level's walls and objects come from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layout {
    /// Drawn by a creator. Every player has it.
    Map(Map),
    /// Built by the owner from a seed that guests are never sent.
    Generated(Generator),
}

/// An authored level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Map {
    /// Tiles across.
    pub width: u16,
    /// Tiles down.
    pub height: u16,
    /// Bit `i % 8` of byte `i / 8` is set if tile `i = y * width + x` is solid.
    pub solid: Vec<u8>,
    /// Like `solid`, the solid tiles that stop feet but not eyes or attacks. Empty if none does.
    pub see_through: Vec<u8>,
    /// Its objects, in the map's order, with at least one spawn. A door's tile is never solid,
    /// whatever `solid` says; a spawn must not be on a solid tile or a door.
    pub objects: Vec<Placement>,
}

impl Map {
    /// Whether the tile is solid. Everything outside the map is.
    pub fn is_solid(&self, x: u16, y: u16) -> bool {
        let index = usize::from(y) * usize::from(self.width) + usize::from(x);
        x >= self.width || self.solid.get(index / 8).is_none_or(|byte| byte >> (index % 8) & 1 == 1)
    }
}

/// An object, at the centre of a tile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    /// The tile's column.
    pub x: u16,
    /// The tile's row.
    pub y: u16,
    /// What stands there.
    pub object: Object,
    /// It is there only while this holds.
    pub when: Option<ConditionKey>,
}

impl Placement {
    /// An object that is always there.
    pub fn new(x: u16, y: u16, object: Object) -> Self {
        Self { x, y, object, when: None }
    }
}

/// What a map can hold. A `respawn_ms` of zero never comes back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Object {
    /// Where players arrive, in turn.
    Spawn,
    /// A monster, which returns `respawn_ms` after it dies.
    Monster { kind: MonsterId, respawn_ms: u32 },
    /// An item, which returns `respawn_ms` after it is taken.
    Item { kind: ItemId, respawn_ms: u32 },
    /// A door, locked if it names a key.
    Door { key: Option<ItemId>, open: bool },
    /// A chest that spills `items` and a draw from `loot`, locked if it names a key.
    Chest { key: Option<ItemId>, loot: Option<LootId>, items: Vec<ItemId> },
    /// The way to the next level.
    Exit,
    /// One tile of a way to another place. Only an open world has any.
    Warp(Destination),
    /// A person or a thing that runs a node of the story for whoever talks to it.
    Talker(Box<Talker>),
    /// One tile of an unseen area, which runs the node of this name for a player who walks in.
    Trigger { node: String },
    /// A door that is open while a condition of the story holds, and that no hand moves.
    Gate { open_when: ConditionKey },
    /// A torch.
    Light { radius_tiles: u8 },
}

impl Object {
    /// Whether it is a door of either sort, whose tile is never solid.
    pub fn is_door(&self) -> bool {
        matches!(self, Self::Door { .. } | Self::Gate { .. })
    }
}

/// Someone, or something, to talk to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Talker {
    /// What players call it.
    pub name: String,
    /// What hosts draw for it.
    pub look: String,
    /// The title of its node. Unlike an index, that outlasts edits to the scripts.
    pub node: String,
    /// An `npc`, and not a `prop`.
    pub is_person: bool,
    /// How far from its place it walks.
    pub stroll: i32,
}

/// Settings for a dungeon of rooms and corridors.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Generator {
    /// Tiles across.
    pub width: u16,
    /// Tiles down.
    pub height: u16,
    /// The percentage of doorways that have a door.
    pub door_percent: u8,
    /// The percentage of rooms that have a chest. The first room always has one.
    pub chest_percent: u8,
    /// What chests hold.
    pub loot: Option<LootId>,
    /// Kinds and counts of monsters, spread over every room but the first.
    pub monsters: Vec<(MonsterId, u16)>,
    /// Kinds and counts of items, spread over the rooms from the first on.
    pub items: Vec<(ItemId, u16)>,
}

impl Generator {
    /// How many monsters and items it places.
    pub fn population(&self) -> usize {
        let monsters = self.monsters.iter().map(|&(_, count)| usize::from(count));
        monsters.chain(self.items.iter().map(|&(_, count)| usize::from(count))).sum()
    }
}

/// Monsters that arrive together and hunt the party.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wave {
    /// The calm before it.
    pub delay_ms: u32,
    /// Who comes.
    pub groups: Vec<Group>,
}

/// The monsters of one kind in a wave.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group {
    /// Their kind, which must not be friendly.
    pub monster: MonsterId,
    /// How many come for one player.
    pub count: u16,
    /// The percentage of `count` that is added for each player after the first.
    pub per_player_percent: u16,
}
