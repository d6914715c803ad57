//! Where items are carried, and how actions and views spell that in JSON.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// One of a character's hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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

/// A hand, or a place in the bag. The hand counts if both are given.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub(super) enum SlotInAction {
    Hand { hand: Hand },
    Bag { index: u8 },
}

impl SlotInAction {
    pub fn deserialize<'de, D: Deserializer<'de>>(fields: D) -> Result<Slot, D::Error> {
        #[derive(Deserialize)]
        struct Either {
            #[serde(default)]
            hand: Option<Hand>,
            #[serde(default)]
            index: Option<u8>,
        }
        // An untagged enum would pass over a misspelt hand, and not say what is wrong.
        match Either::deserialize(fields)? {
            Either { hand: Some(hand), .. } => Ok(Slot::Hand(hand)),
            Either { index: Some(index), .. } => Ok(Slot::Bag(index)),
            _ => Err(Error::custom("missing field `hand` or `index`")),
        }
    }

    pub fn serialize<S: Serializer>(slot: &Slot, fields: S) -> Result<S::Ok, S::Error> {
        let spelt = match *slot {
            Slot::Hand(hand) => Self::Hand { hand },
            Slot::Bag(index) => Self::Bag { index },
        };
        Serialize::serialize(&spelt, fields)
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct SlotInView {
    slot: Place,
    /// Its place in the bag.
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<u8>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
enum Place {
    Left,
    Right,
    Bag,
}

impl SlotInView {
    pub fn serialize<S: Serializer>(slot: &Slot, fields: S) -> Result<S::Ok, S::Error> {
        let spelt = match *slot {
            Slot::Hand(Hand::Left) => Self { slot: Place::Left, index: None },
            Slot::Hand(Hand::Right) => Self { slot: Place::Right, index: None },
            Slot::Bag(index) => Self { slot: Place::Bag, index: Some(index) },
        };
        Serialize::serialize(&spelt, fields)
    }
}
