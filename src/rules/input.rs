//! What goes into a tick, and what comes out of it besides the next state.

use serde::{Deserialize, Serialize};

use super::{
    Absent, AccessChange, BranchId, Character, Gait, Heading, Incarnation, Kind, Pos, Refusal,
    Seat, Who,
};
use crate::content::{AbilityId, AttackId, ClassId, ItemId, LevelId, MonsterId};
use crate::script::{Hand, NetId, Slot};

/// One thing that the owner lets happen in a tick. The journal is a list of these.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Input {
    /// Walks one step each tick from now on.
    Walk(Seat, Heading),
    Stop(Seat),
    /// One more step, to make up for one that the network delayed.
    CatchUp(Seat, Heading),
    /// The platform says that the avatar is here.
    Report(Seat, Pos),
    /// `visit` is the low byte of the visit in which it was made.
    Request {
        seat: Seat,
        number: u32,
        visit: u8,
        request: Request,
    },
    Join(Arrival),
    /// The guest has the tiles around its character.
    Place(Seat),
    Leave(Seat),
    /// The owner starts the match again, however it stands.
    NewMatch,
    /// A new owner's first input: what is earned from here on is its own branch of the lineage.
    Branch(BranchId),
    /// An absent character, for the next input to use. Some copies of the game may lack it.
    Recall(Box<Absent>),
    /// A character that reached the owner after its user had been given a stand-in.
    Reunite(Box<Character>),
    /// The owner changes who is kept out.
    Access(Box<AccessChange>),
    /// Takes its steps this way from now on.
    Gait(Seat, Gait),
}

/// Someone who wants a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrival {
    pub net_id: NetId,
    pub incarnation: Incarnation,
    pub name: String,
    pub user_id: Option<String>,
}

/// What a guest may ask for. It names no damage, no victim and no reward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    Shoot(Shot),
    Rest,
    /// Without a hand, wherever the item is of most use.
    PickUp(Target, Option<Hand>),
    Drop(Slot),
    /// Exchanges what two places hold.
    Exchange(Slot, Slot),
    Stow(Hand),
    Use(Slot),
    Give(NetId, Slot),
    Open(Target),
    Close(Target),
    Revive(NetId),
    Possess(Target),
    Release(Option<Target>),
    NewMatch,
    JoinFriend(NetId),
    Talk(Target),
    /// Answers one stop of a conversation.
    Choose {
        stop: u32,
        option: Option<u8>,
    },
    EndTalk,
    Buy(ItemId),
    Sell(Slot),
    ChooseClass(ClassId),
    /// Uses the ability at this index among those of its class.
    Ability(u8, Shot),
}

/// All that a guest says about an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shot {
    pub origin: Pos,
    pub aim: Heading,
    /// The game time of the picture that the shooter aimed in.
    pub seen_ms: u64,
}

/// A thing, named by what the guest saw. Unlike an id, this means the same to the next owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Target {
    pub kind: Kind,
    pub pos: Pos,
}

/// What became of a player's shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Hit,
    Missed,
    Launched,
    Refused(Refusal),
}

/// Something that happened in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Refused {
        seat: Seat,
        number: u32,
        refusal: Refusal,
    },
    PickedUp {
        seat: Seat,
        kind: ItemId,
    },
    /// A reported position was too far or through a wall.
    Misplaced {
        seat: Seat,
    },
    /// An attack of this seat hurt things that its player can see.
    Hit {
        seat: Seat,
        damage: u32,
        targets: u16,
        killed: u16,
    },
    /// A shot was checked, and made if it was allowed.
    Judged {
        level: LevelId,
        seat: Seat,
        from: Pos,
        to: Pos,
        verdict: Verdict,
    },
    Struck {
        level: LevelId,
        by: Who,
        attack: AttackId,
        aim: Heading,
        from: Pos,
        to: Pos,
    },
    Blast {
        level: LevelId,
        at: Pos,
        attack: AttackId,
        hostile: bool,
    },
    Used {
        level: LevelId,
        seat: Seat,
        ability: AbilityId,
        at: Pos,
    },
    Died {
        level: LevelId,
        at: Pos,
        kind: MonsterId,
    },
}
