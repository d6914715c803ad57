//! What the owner tells one guest reliably and in order.

use serde::{Deserialize, Serialize};

use super::PartyChanges;
use crate::content::{ItemId, Layout, LevelId, World};
use crate::limits::{MAX_CHAT_BYTES, MAX_QUESTS};
use crate::rules::{Instance, Inventory, Message, Phase, Pos, Quest, Refusal, Seat, Shown};
use crate::script::{ChatScope, NetId, chat::ChatRefusal};

/// Who is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Seat(Seat),
    /// Those who can see this place.
    Witnesses(LevelId, Pos),
    All,
}

/// One message in a guest's stream. A `tick` says when the values were true; it is confirmed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Notice {
    /// The guest's character is on this level now. For a generated one, these are the tiles around the guest.
    Level {
        visit: u32,
        level: LevelId,
        /// Which copy of the level it is, for a host that keeps explored maps.
        instance: Instance,
        tiles: Vec<u8>,
    },
    Tiles(Vec<u8>),
    Party {
        tick: u32,
        changes: PartyChanges,
    },
    Match(MatchInfo),
    Score(u32),
    Progress {
        tick: u32,
        level: u32,
        xp: u32,
        score: u32,
    },
    Items {
        tick: u32,
        items: Inventory,
    },
    Refused {
        number: u32,
        refusal: Refusal,
    },
    PickedUp(ItemId),
    Hit {
        damage: u32,
        targets: u16,
        killed: u16,
    },
    Chat {
        from: NetId,
        scope: ChatScope,
        text: String,
    },
    ChatRefused(ChatRefusal),
    /// A reported position was refused: the character is here.
    Moved(Pos),
    Warning(Warning),
    /// The start of the next chat line's text, when a cap makes it go out in pieces.
    ChatPiece(String),
    /// This player's conversation or shop, if it has either.
    Shown(Shown),
    Quests {
        tick: u32,
        quests: Vec<Quest>,
    },
    Message(Message),
}

/// Where the match stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchInfo {
    pub phase: Phase,
    pub wave: u8,
    pub monsters_left: u16,
    pub phase_ends: u32,
    pub called_by: Option<NetId>,
}

/// Something that a player should know, though play goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Warning {
    NoUserId,
    CampaignFull,
    CapTooLow,
    ChatMissed,
    StandIn,
    LostClass,
}

impl Warning {
    /// The warning's code and its sentence.
    pub fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::NoUserId => {
                ("noUserId", "You have no userId, so your character lasts only while connected.")
            }
            Self::CampaignFull => (
                "campaignFull",
                "This campaign is full, so your character lasts only while connected.",
            ),
            Self::ChatMissed => ("chatMissed", "Some chat came too fast to be sent to you."),
            Self::StandIn => (
                "standIn",
                "Some of this campaign's characters are away in an earlier host's save. If yours \
                 is one, you get its progress back when that host returns.",
            ),
            Self::LostClass => (
                "lostClass",
                "Your class is no longer in this world. You keep your level and your items.",
            ),
            Self::CapTooLow => {
                ("capTooLow", "The upload cap is too low for this many players to play smoothly.")
            }
        }
    }
}

impl Notice {
    /// Whether its indices are safe to use with this world. Tiles and party changes are checked
    /// as they are read.
    pub fn fits(&self, world: &World) -> bool {
        match self {
            Self::Level { level, tiles, .. } => {
                world.levels.get(level.index()).is_some_and(|level| {
                    tiles.is_empty() || matches!(level.layout, Layout::Generated(_))
                })
            }
            Self::Items { items, .. } => items.is_valid(&world.rules),
            Self::PickedUp(kind) => kind.index() < world.rules.items.len(),
            Self::Chat { text, .. } | Self::ChatPiece(text) => text.len() <= MAX_CHAT_BYTES,
            Self::Quests { quests, .. } => quests.len() <= MAX_QUESTS,
            Self::Shown(shown) => shown.prompt.fits(),
            Self::Moved(pos) => pos.is_sane(),
            _ => true,
        }
    }
}
