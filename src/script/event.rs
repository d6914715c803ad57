//! What the local player is told has happened: sounds, flashes and messages.

use serde::Serialize;

use super::{AbilityKind, AttackShape, ChatScope, Effect, Link, NetId, json};

/// Something that happened. Positions are in tiles, and an absent `entity` is this player.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Event<'a> {
    /// An action was not carried out.
    Refused {
        /// Its `type`.
        action: &'a str,
        /// A camelCase code.
        reason: &'a str,
        /// A sentence to show.
        text: &'a str,
    },
    /// The view's `link` changed.
    Link { state: Link },
    /// A member of the party gained a level.
    LevelUp { net_id: NetId, level: u32 },
    /// Someone spoke. The owner vouches for `from`.
    Chat { from: NetId, name: &'a str, text: &'a str, scope: ChatScope },
    /// A script said something to the whole party.
    Announce { text: &'a str },
    /// A script gave this player's host one of the world's `host_commands`, and that is confirmed.
    Command { name: &'a str, args: Vec<&'a str> },
    /// Something that the player should know, though play goes on.
    Warning { code: &'a str, text: &'a str },
    /// The owner confirmed this player's attack. `targets` and `killed` are counts.
    Hit { damage: u32, targets: u32, killed: u32 },
    /// An attack in sight.
    Strike {
        #[serde(skip_serializing_if = "Option::is_none")]
        entity: Option<u32>,
        attack: &'a str,
        shape: AttackShape,
        look: &'a str,
        from: [f64; 2],
        to: [f64; 2],
        hostile: bool,
    },
    /// Someone in sight used an ability. `radius` is how far a heal, a shield or a taunt reached.
    Ability {
        #[serde(skip_serializing_if = "Option::is_none")]
        entity: Option<u32>,
        name: &'a str,
        kind: AbilityKind,
        x: f64,
        y: f64,
        radius: f64,
    },
    /// An area attack burst.
    Blast { x: f64, y: f64, radius: f64, hostile: bool },
    /// Something in sight was hurt. A negative `amount` heals.
    Damage {
        #[serde(skip_serializing_if = "Option::is_none")]
        entity: Option<u32>,
        amount: i32,
        x: f64,
        y: f64,
    },
    /// A monster in sight died.
    Death { kind: &'a str, look: &'a str, x: f64, y: f64 },
    /// This player took an item. It comes before the item is confirmed.
    PickedUp { kind: &'a str },
    /// This player entered a level.
    Level { level: u8, name: &'a str },
    /// A wave began.
    Wave { wave: u8, waves: u8 },
    /// The match ended, or a script declared victory in an open world.
    Result { outcome: Outcome, score: u32 },
    /// No journal survived, so the room began again from a save or afresh.
    Restarted { text: &'a str },
    /// Something that this player had seen confirmed was lost.
    RolledBack { text: &'a str },
    /// To the owner: this player's save has rewards that the room lacks. `adoptSave` takes it.
    SaveOffered { net_id: NetId, text: &'a str },
    /// The room plays another campaign than the one whose save `start` was given. A session takes
    /// this event itself, and brings its save of that campaign if it has one.
    RoomCampaign { campaign: &'a str },
    /// To the owner's host, which may disconnect those who are `removed`, and should name only one
    /// of the `admitted` as the next owner. A session takes this event itself.
    Access { removed: &'a [NetId], admitted: &'a [NetId] },
    /// Under "reported" movement: put the avatar here.
    Moved { x: f64, y: f64 },
}

/// How a match ended.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Outcome {
    Victory,
    Wipe,
}

impl From<Event<'_>> for Effect {
    fn from(event: Event) -> Self {
        let name = json::variant_name(&event);
        // serde writes `{"NAME":DATA}`, and the effect holds the two apart.
        let tagged = json::write(&event);
        // Indexing would add Unicode's tables to the module, for the text of its panic.
        let data = tagged.get(r#"{"":"#.len() + name.len()..tagged.len() - 1);
        Self::Event { name, data: data.expect("an event has a name and data").into() }
    }
}
