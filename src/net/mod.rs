//! The dungeon's wire: its packets, what each guest may know, and how changes are encoded.
#![allow(missing_docs, reason = "public only to the tests; a name that says it all has no comment")]

mod appearance;
mod attributes;
pub mod bits;
mod budget;
mod delta;
mod hero;
mod interest;
mod notice;
mod packet;
mod party;
mod row;
mod saves;
mod scene;
mod sent_row;
mod snapshot;
mod tiles;

pub use attributes::{Attribute, Attributes};
pub use budget::{Allowance, Pace, PartyPace, Shares};
pub use hero::MyHero;
pub use interest::{InSight, Interest, Quota, Track};
pub use notice::{Audience, MatchInfo, Notice, Warning};
pub use packet::*;
pub use party::{Figures, Member, PartyChanges, PartyTable};
pub use row::{Course, Row};
pub use saves::{History, Offer, SaveMessage};
pub use scene::Scene;
pub use sent_row::SentRow;
pub use snapshot::{Cue, Draft, Encoder, Frame, Me, SentFrame};
pub use tiles::{SentTiles, read_tiles};
