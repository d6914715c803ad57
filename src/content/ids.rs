//! Indices into a world's lists. Each has a type of its own, so that one cannot stand for another.

use serde::{Deserialize, Serialize};

/// Declares an id that is an index into a list.
macro_rules! index_id {
    ($(#[$doc:meta])* $name:ident($number:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub $number);

        impl From<$name> for usize {
            fn from(id: $name) -> Self {
                id.index()
            }
        }

        impl From<$number> for $name {
            fn from(number: $number) -> Self {
                Self(number)
            }
        }

        impl $name {
            /// The id of the entry at `index`, in a list whose length has been checked.
            pub const fn at(index: usize) -> Self {
                Self(index as $number)
            }

            /// Its place in its list.
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub(crate) use index_id;

index_id! {
    /// An index into [`Rules::attacks`](super::Rules::attacks).
    AttackId(u8)
}
index_id! {
    /// An index into [`Rules::items`](super::Rules::items).
    ItemId(u8)
}
index_id! {
    /// An index into [`Rules::monsters`](super::Rules::monsters).
    MonsterId(u8)
}
index_id! {
    /// An index into [`Rules::loot`](super::Rules::loot).
    LootId(u8)
}
index_id! {
    /// An index into [`Rules::classes`](super::Rules::classes).
    ClassId(u8)
}
index_id! {
    /// An index into [`Rules::abilities`](super::Rules::abilities).
    AbilityId(u8)
}
index_id! {
    /// An index into [`World::levels`](super::World::levels).
    LevelId(u8)
}

impl LevelId {
    /// Where new characters start.
    pub const FIRST: Self = Self(0);
}
