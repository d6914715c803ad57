//! What a player is shown. `docs/abi.md` describes each field under its JSON name.
#![allow(missing_docs, reason = "the fields are specified once, in docs/abi.md")]

use super::json::{Json, flag, write_object};
use super::{Hand, NetId, Slot};

/// Declares an enum whose variants are written as the given JSON strings.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $first:ident = $text:literal $(, $variant:ident = $rest:literal)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name { #[default] $first $(, $variant)* }

        impl $name {
            /// The name in JSON.
            pub fn as_str(self) -> &'static str {
                match self { Self::$first => $text $(, Self::$variant => $rest)* }
            }
        }

        impl Json for $name {
            fn write(&self, out: &mut String) {
                self.as_str().write(out);
            }
        }
    };
}

named!(
    /// Whether the platform names this player as the owner.
    Role { Guest = "guest", Owner = "owner" }
);
named!(
    /// How this player stands with the owner.
    Link {
        Connecting = "connecting", Playing = "playing", ChangingHands = "changingHands",
        RoomFull = "roomFull", WrongVersion = "wrongVersion", WrongWorld = "wrongWorld",
        Elsewhere = "elsewhere"
    }
);
named!(
    /// What sort of thing an entity is.
    EntityType {
        Player = "player", Monster = "monster", Item = "item", Door = "door", Chest = "chest",
        Exit = "exit", Light = "light", Projectile = "projectile"
    }
);
named!(
    /// What an item is for.
    ItemClass {
        Trinket = "trinket", Weapon = "weapon", Armour = "armour", Potion = "potion", Key = "key"
    }
);
named!(
    /// How an attack reaches its targets.
    AttackShape { Hitscan = "hitscan", Projectile = "projectile", Area = "area" }
);
named!(
    /// What `interact` would do.
    PromptAction { PickUp = "pickUp", Open = "open", Revive = "revive", Possess = "possess" }
);
named!(
    /// Where the match stands.
    MatchPhase {
        Exploring = "exploring", Waiting = "waiting", Fighting = "fighting", Leaving = "leaving",
        Victory = "victory", Wipe = "wipe"
    }
);

/// Everything that one player may see at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct View {
    pub role: Role,
    pub ready: bool,
    pub link: Link,
    pub party_label: String,
    pub status_label: String,
    pub party: Vec<PartyRow>,
    pub standby: bool,
    pub autopilot: bool,
    pub me: Option<MeView>,
    pub entities: Option<Vec<EntityView>>,
    pub sight: Option<SightView>,
    pub r#match: Option<MatchView>,
    pub stats: Option<Stats>,
}

/// One member of the party.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PartyRow {
    pub net_id: NetId,
    pub name: String,
    pub hp: u32,
    pub max_hp: u32,
    pub level: u32,
    pub xp: u32,
    pub xp_next: u32,
    pub score: u32,
    pub muted: bool,
}

/// The local player's character.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MeView {
    pub x: f64,
    pub y: f64,
    pub true_x: f64,
    pub true_y: f64,
    pub facing: f64,
    pub moving: bool,
    pub hp: u32,
    pub max_hp: u32,
    pub down: bool,
    pub resting: bool,
    pub bag_slots: u8,
    pub items: Vec<ItemView>,
    pub attack: AttackView,
    pub possessions: Vec<PossessionView>,
    pub prompt: Option<Prompt>,
}

/// A carried item.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ItemView {
    pub kind: String,
    pub look: String,
    pub class: ItemClass,
    pub slot: Slot,
}

/// The attack that the local player would make.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AttackView {
    pub kind: String,
    pub shape: AttackShape,
    pub range: f64,
    pub radius: f64,
    pub cooldown: f64,
}

/// A thing that the local player possesses. `entity` is set while it is in sight.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PossessionView {
    pub kind: String,
    pub entity: Option<u32>,
    pub steering: bool,
}

/// The nearest thing worth doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prompt {
    pub action: PromptAction,
    pub entity: u32,
}

/// A thing in sight.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct EntityView {
    pub id: u32,
    pub r#type: EntityType,
    pub kind: String,
    pub look: String,
    pub x: f64,
    pub y: f64,
    pub facing: f64,
    pub moving: bool,
    pub hp: Option<u32>,
    pub max_hp: Option<u32>,
    pub net_id: Option<NetId>,
    pub name: Option<String>,
    pub left: Option<String>,
    pub right: Option<String>,
    pub down: bool,
    pub open: Option<bool>,
    pub locked: bool,
    pub winding_up: bool,
    pub blast: Option<BlastView>,
    pub boss: bool,
    pub friendly: bool,
    pub possessable: bool,
    pub possessor: Option<NetId>,
    pub steered: bool,
    pub class: Option<ItemClass>,
    pub radius: Option<f64>,
    pub predicted: bool,
}

/// Where an area attack that is being wound up would burst, if it landed now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BlastView {
    pub x: f64,
    pub y: f64,
    pub radius: f64,
}

/// The tiles in sight: tile `(x + i, y + j)` is one if bit `i` of `rows[j]` is set.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SightView {
    pub x: i32,
    pub y: i32,
    pub size: u8,
    pub rows: Vec<u32>,
}

/// The state of the match, which is public.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchView {
    pub level: u8,
    pub level_name: String,
    pub levels: u8,
    pub phase: MatchPhase,
    pub wave: u8,
    pub waves: u8,
    pub monsters_left: u16,
    pub score: u32,
    pub seconds_left: u32,
}

/// Figures for a network display.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    pub tick: u32,
    pub corrections: u32,
}

/// The explored chunks that changed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TileChanges {
    pub revision: u32,
    pub reset: bool,
    pub more: bool,
    pub level: u8,
    pub width: u16,
    pub height: u16,
    pub chunks: Vec<Chunk>,
}

/// A square of [`Chunk::SIDE`] tiles, row by row.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chunk {
    pub x: u16,
    pub y: u16,
    pub floor: Vec<u8>,
    pub wall: Vec<u8>,
}

impl Chunk {
    /// Tiles along a side.
    pub const SIDE: u16 = 16;
}

/// The party as the party game's label shows it.
pub(crate) fn party_label(party: &[PartyRow]) -> String {
    let line = |row: &PartyRow| {
        format!("#{}  Lvl {}  HP {}/{}  XP {}\n", row.net_id, row.level, row.hp, row.max_hp, row.xp)
    };
    party.iter().map(line).collect()
}

/// Implements [`Json`] for a struct, from its JSON names and their values.
macro_rules! fields {
    ($name:ident, |$it:ident| { $($key:literal: $value:expr),* $(,)? }) => {
        impl Json for $name {
            fn write(&self, out: &mut String) {
                let $it = self;
                write_object(out, &[$(($key, &$value)),*]);
            }
        }
    };
}

fields!(View, |it| {
    "role": it.role, "ready": it.ready, "link": it.link, "partyLabel": it.party_label,
    "statusLabel": it.status_label, "party": it.party, "standby": flag(it.standby),
    "autopilot": flag(it.autopilot), "me": it.me, "entities": it.entities, "sight": it.sight,
    "match": it.r#match, "stats": it.stats,
});
fields!(PartyRow, |it| {
    "netId": it.net_id, "name": it.name, "hp": it.hp, "maxHp": it.max_hp, "level": it.level,
    "xp": it.xp, "xpNext": it.xp_next, "score": it.score, "muted": flag(it.muted),
});
fields!(MeView, |it| {
    "x": it.x, "y": it.y, "trueX": it.true_x, "trueY": it.true_y, "facing": it.facing,
    "moving": it.moving, "hp": it.hp, "maxHp": it.max_hp, "down": it.down,
    "resting": it.resting, "bagSlots": it.bag_slots, "items": it.items, "attack": it.attack,
    "possessions": it.possessions, "prompt": it.prompt,
});
fields!(ItemView, |it| {
    "kind": it.kind, "look": it.look, "class": it.class,
    "slot": match it.slot {
        Slot::Hand(Hand::Left) => "left",
        Slot::Hand(Hand::Right) => "right",
        Slot::Bag(_) => "bag",
    },
    "index": match it.slot {
        Slot::Hand(_) => None,
        Slot::Bag(index) => Some(index),
    },
});
fields!(AttackView, |it| {
    "kind": it.kind, "shape": it.shape, "range": it.range, "radius": it.radius,
    "cooldown": it.cooldown,
});
fields!(PossessionView, |it| { "kind": it.kind, "entity": it.entity, "steering": it.steering });
fields!(Prompt, |it| { "action": it.action, "entity": it.entity });
fields!(EntityView, |it| {
    "id": it.id, "type": it.r#type, "kind": it.kind, "look": it.look, "x": it.x, "y": it.y,
    "facing": it.facing, "moving": flag(it.moving), "hp": it.hp, "maxHp": it.max_hp,
    "netId": it.net_id, "name": it.name, "left": it.left, "right": it.right,
    "down": flag(it.down), "open": it.open, "locked": flag(it.locked),
    "windingUp": flag(it.winding_up), "boss": flag(it.boss), "friendly": flag(it.friendly),
    "possessable": flag(it.possessable), "possessor": it.possessor, "steered": flag(it.steered),
    "class": it.class, "radius": it.radius, "predicted": flag(it.predicted),
    "blast": it.blast,
});
fields!(BlastView, |it| { "x": it.x, "y": it.y, "radius": it.radius });
fields!(SightView, |it| { "x": it.x, "y": it.y, "size": it.size, "rows": it.rows });
fields!(MatchView, |it| {
    "level": it.level, "levelName": it.level_name, "levels": it.levels, "phase": it.phase,
    "wave": it.wave, "waves": it.waves, "monstersLeft": it.monsters_left, "score": it.score,
    "secondsLeft": it.seconds_left,
});
fields!(Stats, |it| { "tick": it.tick, "corrections": it.corrections });
fields!(TileChanges, |it| {
    "revision": it.revision, "reset": it.reset, "more": it.more, "level": it.level,
    "width": it.width, "height": it.height, "chunkSize": Chunk::SIDE, "chunks": it.chunks,
});
fields!(Chunk, |it| { "x": it.x, "y": it.y, "floor": it.floor, "wall": it.wall });

impl View {
    /// The view as the module's `view` export gives it.
    pub fn to_json(&self) -> String {
        let mut out = String::new();
        self.write(&mut out);
        out
    }
}

impl TileChanges {
    /// The changes as the module's `tiles` export gives them.
    pub fn to_json(&self) -> String {
        let mut out = String::new();
        self.write(&mut out);
        out
    }
}
