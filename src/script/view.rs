//! What a player is shown. `docs/abi.md` describes each field under its JSON name.
#![allow(missing_docs, reason = "the fields are specified once, in docs/abi.md")]

use serde::Serialize;

use super::heroes::{AbilityView, ClassView, EffectName};
use super::json::{self, is_false, named};
use super::slot::SlotInView;
use super::{NetId, Slot};

named!(
    /// Whether the platform names this player as the owner.
    Role { Guest, Owner }
);
named!(
    /// How this player stands with the owner. "elsewhere": the character is in use on another
    /// connection. "removed": kicked or banned. The view's `statusLabel` has a sentence for each.
    Link { Connecting, Playing, ChangingHands, RoomFull, WrongVersion, WrongWorld, Elsewhere, Removed, Locked }
);
named!(
    /// What sort of thing an entity is.
    EntityType { Player, Monster, Item, Door, Chest, Exit, Light, Projectile, Warp, Npc, Prop }
);
named!(
    /// What an item is for.
    ItemClass { Trinket, Weapon, Armour, Potion, Key }
);
named!(
    /// How an attack reaches its targets.
    AttackShape { Hitscan, Projectile, Area }
);
named!(
    /// What `interact` would do.
    PromptAction { PickUp, Open, Revive, Possess, Talk }
);
named!(
    /// Where the match stands.
    MatchPhase { Exploring, Waiting, Fighting, Leaving, Victory, Wipe }
);
named!(
    /// How players move between levels. "run": together and in order. "open": each on their own.
    WorldMode { Run, Open }
);

/// Everything that one player may see at one moment. The fields after `party` are the dungeon's.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct View {
    pub role: Role,
    /// Placed, and holding the current owner's state.
    pub ready: bool,
    pub link: Link,
    pub party_label: String,
    pub status_label: String,
    pub party: Vec<PartyRow>,
    /// While a new owner is fetching the game: how much of it has come, from 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub takeover: Option<f64>,
    /// This guest holds the owner's journal.
    #[serde(skip_serializing_if = "is_false")]
    pub standby: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub autopilot: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub paused: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub me: Option<MeView>,
    /// Everything in sight except this player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entities: Option<Vec<EntityView>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sight: Option<SightView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r#match: Option<MatchView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Stats>,
    /// What is being said, while this player is in a conversation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dialogue: Option<DialogueView>,
    /// The shop that this player has open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shop: Option<ShopView>,
    /// In a world that has classes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub classes: Option<Vec<ClassView>>,
    /// Only for the owner, while it runs the game. Oldest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bans: Option<Vec<BanView>>,
    /// Only for the owner: nobody new may join.
    #[serde(skip_serializing_if = "is_false")]
    pub locked: bool,
}

/// A user who is kept out of the campaign.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct BanView {
    pub user_id: String,
    /// Empty if the campaign has never met them.
    pub name: String,
}

/// One member of the party.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PartyRow {
    pub net_id: NetId,
    pub name: String,
    pub hp: u32,
    pub max_hp: u32,
    pub level: u32,
    pub xp: u32,
    /// What this level costs.
    pub xp_next: u32,
    pub score: u32,
    #[serde(skip_serializing_if = "is_false")]
    pub muted: bool,
    /// The bot plays this member, in the dungeon.
    #[serde(skip_serializing_if = "is_false")]
    pub autopilot: bool,
    /// Where this member is, in the dungeon.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<String>,
}

/// The local player's character.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct MeView {
    /// While steering a possessed thing, `x` and `y` are that thing's.
    pub x: f64,
    pub y: f64,
    /// Where the owner last had this player.
    pub true_x: f64,
    pub true_y: f64,
    /// Radians; 0 is +x.
    pub facing: f64,
    pub moving: bool,
    pub hp: u32,
    pub max_hp: u32,
    pub down: bool,
    pub resting: bool,
    /// The character is new and has just joined, so `joinFriend` will take it.
    #[serde(skip_serializing_if = "is_false")]
    pub can_join_friend: bool,
    pub bag_slots: u8,
    pub items: Vec<ItemView>,
    pub attack: AttackView,
    pub possessions: Vec<PossessionView>,
    /// What `interact` would do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prompt: Option<Prompt>,
    /// In a world with a story. The one that was given or reworded last comes last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quests: Option<Vec<QuestView>>,
    /// Tiles a second, now. A host that reports positions should walk no faster.
    pub speed: f64,
    /// The name of its class, once it has chosen one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<String>,
    /// `chooseClass` would be allowed now.
    #[serde(skip_serializing_if = "is_false")]
    pub can_choose_class: bool,
    /// In a world that has classes: those of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub abilities: Option<Vec<AbilityView>>,
    /// If it is under any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effects: Option<Vec<EffectName>>,
    /// The damage that its shield will absorb.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shield: Option<u16>,
}

/// One stop of a conversation: a line, and any options that answer it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct DialogueView {
    /// Differs from one stop to the next, also when they say the same.
    pub id: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speaker: Option<String>,
    /// Without its speaker.
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub options: Option<Vec<DialogueOptionView>>,
}

/// Something that the player can say.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct DialogueOptionView {
    pub text: String,
    pub available: bool,
}

/// A shop that is open.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ShopView {
    pub name: String,
    /// The kind of item that prices are counted in.
    pub currency: String,
    pub wares: Vec<WareView>,
}

/// Something that a shop sells.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct WareView {
    pub kind: String,
    pub price: u32,
    pub look: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
}

/// A line of the quest log.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct QuestView {
    pub id: String,
    pub text: String,
    pub done: bool,
}

/// A carried item.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ItemView {
    pub kind: String,
    pub look: String,
    pub class: ItemClass,
    #[serde(flatten, with = "SlotInView")]
    pub slot: Slot,
    /// How many are in its slot.
    pub count: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// It cannot be sold, given or dropped.
    #[serde(skip_serializing_if = "is_false")]
    pub quest: bool,
    /// `use` runs a script.
    #[serde(skip_serializing_if = "is_false")]
    pub usable: bool,
    /// What the shop that is open pays for one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sells_for: Option<u32>,
    /// A weapon's attack.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weapon: Option<WeaponView>,
    /// The hp that a potion heals.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heal: Option<u16>,
    /// The share of damage that armour stops.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub armour_percent: Option<u8>,
}

/// What a carried weapon does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct WeaponView {
    pub shape: AttackShape,
    pub damage: u16,
    pub interval_ms: u32,
    pub range: f64,
    pub radius: f64,
}

// `ItemView` is `Eq`, and these lengths come from integers, so none is NaN.
impl Eq for WeaponView {}

/// The attack that the local player would make.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct AttackView {
    pub kind: String,
    pub shape: AttackShape,
    pub range: f64,
    pub radius: f64,
    /// Falls from 1, just fired, to 0, ready.
    pub cooldown: f64,
}

/// A thing that the local player possesses. `entity` is set while it is in sight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PossessionView {
    pub kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entity: Option<u32>,
    pub steering: bool,
}

/// The nearest thing worth doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Prompt {
    pub action: PromptAction,
    pub entity: u32,
}

/// A thing in sight.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct EntityView {
    /// This player's own name for it; new each time that it comes into sight.
    pub id: u32,
    pub r#type: EntityType,
    pub kind: String,
    pub look: String,
    pub x: f64,
    pub y: f64,
    pub facing: f64,
    #[serde(skip_serializing_if = "is_false")]
    pub moving: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hp: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_hp: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub net_id: Option<NetId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The name of the level that a warp, or an exit of an open world, leads to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// The look of what a player holds in that hand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right: Option<String>,
    /// The kind of what a player holds in that hand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left_kind: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right_kind: Option<String>,
    #[serde(skip_serializing_if = "is_false")]
    pub down: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub open: Option<bool>,
    /// A door, a chest or a sealed exit.
    #[serde(skip_serializing_if = "is_false")]
    pub locked: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub winding_up: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub boss: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub friendly: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub possessable: bool,
    /// A netId.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub possessor: Option<NetId>,
    /// By this player.
    #[serde(skip_serializing_if = "is_false")]
    pub steered: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<ItemClass>,
    /// How many items a pile has, if it is more than one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// An item that each character finds its own of.
    #[serde(skip_serializing_if = "is_false")]
    pub quest: bool,
    /// A door that only the story moves.
    #[serde(skip_serializing_if = "is_false")]
    pub gate: bool,
    /// How many of a monster's phases have begun, if any has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phase: Option<u8>,
    /// A light's reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radius: Option<f64>,
    /// This player's projectile, which the owner has yet to confirm.
    #[serde(skip_serializing_if = "is_false")]
    pub predicted: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blast: Option<BlastView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub windup: Option<WindupView>,
    /// The name of a player's class.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hero_class: Option<String>,
    /// If it is under any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effects: Option<Vec<EffectName>>,
}

/// Where the shots of an attack that is being wound up would go, if it landed now.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct WindupView {
    pub attack: String,
    pub shape: AttackShape,
    /// Half the width of each shot's line. For an area, the radius of the burst at each end.
    pub radius: f64,
    /// Each shot runs from the monster to one of these.
    pub ends: Vec<[f64; 2]>,
}

/// Where an area attack that is being wound up would burst, if it landed now.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct BlastView {
    pub x: f64,
    pub y: f64,
    pub radius: f64,
}

/// The tiles in sight: tile `(x + i, y + j)` is one if bit `i` of `rows[j]` is set.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SightView {
    pub x: i32,
    pub y: i32,
    pub size: u8,
    pub rows: Vec<u32>,
}

/// The state of the match on this player's level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct MatchView {
    /// The campaign's id, as sixteen hex digits.
    pub campaign: String,
    /// From 0.
    pub level: u8,
    pub level_name: String,
    /// As `level_count`, but 255 for a world of 256 levels.
    #[serde(skip)]
    pub levels: u8,
    #[serde(rename = "levels")]
    pub level_count: u16,
    pub mode: WorldMode,
    pub phase: MatchPhase,
    /// From 1; 0 before the first.
    pub wave: u8,
    pub waves: u8,
    pub monsters_left: u16,
    pub score: u32,
    pub seconds_left: u32,
    /// The netId of the player who reached the exit, or who asked for a new match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub called_by: Option<NetId>,
}

/// Figures for a network display.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Stats {
    pub tick: u32,
    pub corrections: u32,
}

/// The party as the party game's label shows it.
pub(crate) fn party_label(party: &[PartyRow]) -> String {
    let line = |row: &PartyRow| {
        format!("#{}  Lvl {}  HP {}/{}  XP {}\n", row.net_id, row.level, row.hp, row.max_hp, row.xp)
    };
    party.iter().map(line).collect()
}

impl View {
    /// The view as the module's `view` export gives it.
    pub fn to_json(&self) -> String {
        json::write(self)
    }
}
