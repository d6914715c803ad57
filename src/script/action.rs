//! What the local player can ask for.

use serde::{Deserialize, Serialize};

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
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

/// Every field of every action. One flat struct is far less code than a tagged enum.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Fields {
    r#type: String,
    aim: Option<[f64; 2]>,
    dir: Option<[f64; 2]>,
    x: Option<f64>,
    y: Option<f64>,
    entity: Option<u32>,
    hand: Option<Hand>,
    index: Option<u8>,
    text: Option<String>,
    scope: Option<ChatScope>,
    net_id: Option<NetId>,
    on: Option<bool>,
    style: Option<BotStyle>,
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
        let fields: Fields =
            serde_json::from_slice(json).map_err(|cause| Error(format!("action: {cause}")))?;
        let kind = fields.r#type.clone();
        fields.into_action().map_err(|cause| Error(format!("action \"{kind}\" {cause}")))
    }
}

impl Fields {
    fn into_action(self) -> Result<Action, &'static str> {
        let entity = self.entity.ok_or("needs entity");
        let hand = self.hand.ok_or("needs hand");
        let on = self.on.ok_or("needs on");
        let slot = self.hand.map(Slot::Hand).or(self.index.map(Slot::Bag));
        let slot = slot.ok_or("needs hand or index");
        Ok(match self.r#type.as_str() {
            "attack" => Action::Attack { aim: self.aim },
            "rest" => Action::Rest,
            "move" => Action::Move { dir: self.dir.ok_or("needs dir")? },
            "position" => {
                Action::Position { x: self.x.ok_or("needs x")?, y: self.y.ok_or("needs y")? }
            }
            "pickUp" => Action::PickUp { entity: entity?, hand: hand? },
            "drop" => Action::Drop { slot: slot? },
            "swap" => Action::Swap,
            "stow" => Action::Stow { hand: hand? },
            "equip" => Action::Equip { index: self.index.ok_or("needs index")?, hand: hand? },
            "use" => Action::Use { slot: slot? },
            "give" => Action::Give { entity: entity?, slot: slot? },
            "open" => Action::Open { entity: entity? },
            "close" => Action::Close { entity: entity? },
            "revive" => Action::Revive { entity: entity? },
            "interact" => Action::Interact,
            "possess" => Action::Possess { entity: entity? },
            "release" => Action::Release { entity: self.entity },
            "newMatch" => Action::NewMatch,
            "chat" => Action::Chat {
                text: self.text.ok_or("needs text")?,
                scope: self.scope.unwrap_or_default(),
            },
            "mute" => Action::Mute { net_id: self.net_id.ok_or("needs netId")?, on: on? },
            "autopilot" => Action::Autopilot { on: on?, style: self.style.unwrap_or_default() },
            _ => return Err("is not a known type"),
        })
    }
}
