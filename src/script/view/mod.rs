//! What a player is shown. `docs/abi.md` lists each field under its JSON name.
#![allow(missing_docs, reason = "a field has a comment only where its name is not enough")]

mod entities;
mod heroes;
mod items;
mod me;
mod story;

use serde::Serialize;

use super::NetId;
use super::json::{self, is_false, named};
pub use entities::*;
pub use heroes::*;
pub use items::*;
pub use me::*;
pub use story::*;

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
