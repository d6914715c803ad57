//! What the local player can ask for.

use serde::{Deserialize, Serialize};

use super::fields::{Field, Fields, Read};
use super::{Error, NetId};

/// One of a character's hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Hand {
    /// The left hand.
    Left,
    /// The right hand, whose weapon is used first.
    Right,
}

/// A place where an item is carried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Slot {
    /// In a hand.
    Hand(Hand),
    /// In the bag, at this index.
    Bag(u8),
}

/// Who hears a chat line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ChatScope {
    /// Everyone.
    #[default]
    Party,
    /// Those who can see the speaker.
    Nearby,
}

/// How the autopilot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BotStyle {
    /// Explores, fights, loots and revives.
    #[default]
    Teammate,
    /// Turns at random and attacks once a second: the standard load.
    Roam,
}

/// A wish of the local player. `entity` is an id from that player's own view.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Action {
    /// Attack in the direction `aim`; without one, at the nearest monster or straight ahead.
    Attack { aim: Option<[f64; 2]> },
    /// Heal.
    Rest,
    /// Walk in a direction until the next `Move`. `[0.0, 0.0]` stops.
    Move { dir: [f64; 2] },
    /// Report where the platform put the avatar.
    Position { x: f64, y: f64 },
    /// Take an item from the ground.
    PickUp { entity: u32, hand: Hand },
    /// Put an item on the ground.
    Drop { slot: Slot },
    /// Exchange what the hands hold.
    Swap,
    /// Move an item from a hand to the bag.
    Stow { hand: Hand },
    /// Exchange a bag item with what a hand holds.
    Equip { index: u8, hand: Hand },
    /// Drink a potion.
    Use { slot: Slot },
    /// Pass an item to another player.
    Give { entity: u32, slot: Slot },
    /// Open a door or a chest.
    Open { entity: u32 },
    /// Close a door.
    Close { entity: u32 },
    /// Raise a fallen friend.
    Revive { entity: u32 },
    /// Do what the view's prompt offers.
    Interact,
    /// Possess a thing, or steer one that is already possessed.
    Possess { entity: u32 },
    /// Let a thing go; without `entity`, the steered one, or else all.
    Release { entity: Option<u32> },
    /// Leave the result screen.
    NewMatch,
    /// Say something.
    Chat { text: String, scope: ChatScope },
    /// Hide or show a player's chat.
    Mute { net_id: NetId, on: bool },
    /// Let the bot play.
    Autopilot { on: bool, style: BotStyle },
}

impl Action {
    /// The `type` that a host writes, which a refusal names.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Attack { .. } => "attack",
            Self::Rest => "rest",
            Self::Move { .. } => "move",
            Self::Position { .. } => "position",
            Self::PickUp { .. } => "pickUp",
            Self::Drop { .. } => "drop",
            Self::Swap => "swap",
            Self::Stow { .. } => "stow",
            Self::Equip { .. } => "equip",
            Self::Use { .. } => "use",
            Self::Give { .. } => "give",
            Self::Open { .. } => "open",
            Self::Close { .. } => "close",
            Self::Revive { .. } => "revive",
            Self::Interact => "interact",
            Self::Possess { .. } => "possess",
            Self::Release { .. } => "release",
            Self::NewMatch => "newMatch",
            Self::Chat { .. } => "chat",
            Self::Mute { .. } => "mute",
            Self::Autopilot { .. } => "autopilot",
        }
    }

    /// Reads an action as a host writes it. Unknown fields are skipped.
    ///
    /// # Errors
    /// Names the unknown type, or the field that is missing or malformed.
    pub fn from_json(json: &[u8]) -> Result<Self, Error> {
        let unreadable = |cause| Error(format!("action {cause}"));
        let fields = Fields::parse(json).map_err(unreadable)?;
        let kind = fields.get("type").text().map_err(unreadable)?;
        Self::read(kind, &fields).map_err(|cause| Error(format!("action \"{kind}\" {cause}")))
    }

    fn read(kind: &str, fields: &Fields) -> Read<Self> {
        let entity = || fields.get("entity").count();
        let hand = || read_hand(fields.get("hand"));
        let on = || fields.get("on").flag();
        let slot = || read_slot(fields);
        Ok(match kind {
            "attack" => Self::Attack { aim: fields.get("aim").optional(Field::pair)? },
            "rest" => Self::Rest,
            "move" => Self::Move { dir: fields.get("dir").pair()? },
            "position" => {
                Self::Position { x: fields.get("x").number()?, y: fields.get("y").number()? }
            }
            "pickUp" => Self::PickUp { entity: entity()?, hand: hand()? },
            "drop" => Self::Drop { slot: slot()? },
            "swap" => Self::Swap,
            "stow" => Self::Stow { hand: hand()? },
            "equip" => Self::Equip { index: fields.get("index").byte()?, hand: hand()? },
            "use" => Self::Use { slot: slot()? },
            "give" => Self::Give { entity: entity()?, slot: slot()? },
            "open" => Self::Open { entity: entity()? },
            "close" => Self::Close { entity: entity()? },
            "revive" => Self::Revive { entity: entity()? },
            "interact" => Self::Interact,
            "possess" => Self::Possess { entity: entity()? },
            "release" => Self::Release { entity: fields.get("entity").optional(Field::count)? },
            "newMatch" => Self::NewMatch,
            "chat" => Self::Chat {
                text: fields.get("text").text()?.into(),
                scope: fields.get("scope").optional(read_scope)?.unwrap_or_default(),
            },
            "mute" => Self::Mute { net_id: fields.get("netId").net_id()?, on: on()? },
            "autopilot" => Self::Autopilot {
                on: on()?,
                style: fields.get("style").optional(read_style)?.unwrap_or_default(),
            },
            _ => return Err("is not a known type".into()),
        })
    }
}

fn read_hand(field: Field) -> Read<Hand> {
    Ok([Hand::Left, Hand::Right][field.choice(&["left", "right"])?])
}

fn read_slot(fields: &Fields) -> Read<Slot> {
    let hand = fields.get("hand").optional(read_hand)?.map(Slot::Hand);
    let bag = fields.get("index").optional(Field::byte)?.map(Slot::Bag);
    hand.or(bag).ok_or_else(|| "needs hand or index".into())
}

fn read_scope(field: Field) -> Read<ChatScope> {
    Ok([ChatScope::Party, ChatScope::Nearby][field.choice(&["party", "nearby"])?])
}

fn read_style(field: Field) -> Read<BotStyle> {
    Ok([BotStyle::Teammate, BotStyle::Roam][field.choice(&["teammate", "roam"])?])
}
