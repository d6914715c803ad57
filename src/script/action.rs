//! What the local player can ask for.

use serde::{Deserialize, Serialize};

use super::slot::SlotInAction;
use super::{Error, Hand, NetId, Slot, json};

/// Who hears a chat line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum ChatScope {
    /// Everyone.
    #[default]
    Party,
    /// Those who can see the speaker.
    Nearby,
}

/// How the autopilot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum BotStyle {
    /// Explores, fights, loots and revives.
    #[default]
    Teammate,
    /// Turns at random and attacks once a second: the standard load.
    Roam,
}

/// A wish of the local player. `entity` is an id from that player's own view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Action {
    /// Attack in the direction `aim`; without one, at the nearest monster or straight ahead.
    Attack {
        #[serde(default)]
        aim: Option<[f64; 2]>,
    },
    /// Heal.
    Rest,
    /// Walk in a direction until the next move. `[0, 0]` stops.
    Move { dir: [f64; 2] },
    /// Report where the platform put the avatar.
    Position { x: f64, y: f64 },
    /// Take an item from the ground.
    PickUp { entity: u32, hand: Hand },
    /// Put an item on the ground.
    Drop {
        #[serde(rename = "..", with = "SlotInAction")]
        #[cfg_attr(feature = "schema", schemars(flatten))]
        slot: Slot,
    },
    /// Exchange what the hands hold.
    Swap,
    /// Move an item from a hand to the bag.
    Stow { hand: Hand },
    /// Exchange a bag item with what a hand holds.
    Equip { index: u8, hand: Hand },
    /// Drink a potion, or use an item that has a script.
    Use {
        #[serde(rename = "..", with = "SlotInAction")]
        #[cfg_attr(feature = "schema", schemars(flatten))]
        slot: Slot,
    },
    /// Pass an item to another player.
    Give {
        entity: u32,
        #[serde(rename = "..", with = "SlotInAction")]
        #[cfg_attr(feature = "schema", schemars(flatten))]
        slot: Slot,
    },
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
    Release {
        #[serde(default)]
        entity: Option<u32>,
    },
    /// Leave the result screen. From the owner, start the match again at any time.
    NewMatch,
    /// Go to a friend. Only a new character may, once, in its first minute.
    JoinFriend { net_id: NetId },
    /// As the owner, go on from the save that a `saveOffered` event told of.
    AdoptSave { net_id: NetId },
    /// As the owner, remove a player. With `ban`, its `userId` stays out of the campaign.
    Kick {
        net_id: NetId,
        #[serde(default)]
        ban: bool,
    },
    /// As the owner, ban a user, who need not be present.
    Ban { user_id: String },
    /// As the owner, lift a ban.
    Unban { user_id: String },
    /// As the owner, keep out everyone who has no character in the campaign, or stop doing so.
    Lock { on: bool },
    /// Pick an option of the view's dialogue, counting from 0, or go on from a line that has none.
    Choose {
        #[serde(default)]
        option: Option<u8>,
    },
    /// Leave a conversation or a shop.
    EndTalk,
    /// Buy one of the wares of the shop that is open.
    Buy { kind: String },
    /// Sell one item to the shop that is open.
    Sell {
        #[serde(rename = "..", with = "SlotInAction")]
        #[cfg_attr(feature = "schema", schemars(flatten))]
        slot: Slot,
    },
    /// Take one of the view's `classes`. Any change after the first needs a safe place.
    ChooseClass { name: String },
    /// Use one of `me.abilities`, counting from 0. Without `aim`, an attack goes at the nearest
    /// monster, and a dash the way that the player walks or faces.
    Ability {
        index: u8,
        #[serde(default)]
        aim: Option<[f64; 2]>,
    },
    /// Stop the game, or let it go on. Only while nobody else is in the room.
    Pause { on: bool },
    /// Say something.
    Chat {
        text: String,
        #[serde(default)]
        scope: ChatScope,
    },
    /// Hide or show a player's chat.
    Mute { net_id: NetId, on: bool },
    /// Let the bot play.
    Autopilot {
        on: bool,
        #[serde(default)]
        style: BotStyle,
    },
}

impl Action {
    /// The `type` that a host writes, which a refusal names.
    pub(crate) fn name(&self) -> &'static str {
        json::variant_name(self)
    }

    /// Reads an action as a host writes it: its `type` beside its fields. Unknown fields are
    /// skipped.
    ///
    /// # Errors
    /// Names the unknown type, or the field that is missing or malformed.
    pub fn from_json(json: &[u8]) -> Result<Self, Error> {
        let untyped = |cause| Error(format!("action {cause}"));
        let object = json::Object::parse(json).map_err(untyped)?;
        let name = object.tag().map_err(untyped)?;
        object.read_variant(name).map_err(|cause| Error(format!("action \"{name}\" {cause}")))
    }
}
