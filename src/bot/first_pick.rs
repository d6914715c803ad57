//! A bot that follows a person leaves them the loot, until they have had time to take it.

use super::moment::Moment;
use super::places::{Point, distance, place};
use crate::script::{EntityView, ItemClass};

/// A person who has come this near to a thing has had the chance to take it.
const NEAR_TILES: f64 = 4.0;
const CHOOSING_MS: u64 = 8000;
const MAX_THINGS: usize = 64;

#[derive(Debug, Default)]
pub(super) struct FirstPick {
    /// The places of things that the person has been near, and since when. Oldest first.
    offered: Vec<(Point, u64)>,
}

impl FirstPick {
    /// Whether the bot may go for `thing`. `person` is absent while they are out of sight.
    pub fn is_left(
        &mut self,
        thing: &EntityView,
        person: Option<&EntityView>,
        moment: &Moment,
    ) -> bool {
        let spot = place(thing);
        let Some(&(_, since_ms)) = self.offered.iter().find(|offered| offered.0 == spot) else {
            if person.is_some_and(|person| distance(place(person), spot) <= NEAR_TILES) {
                if self.offered.len() == MAX_THINGS {
                    self.offered.remove(0);
                }
                self.offered.push((spot, moment.now_ms));
            }
            return false;
        };
        let holds_something = person.is_some_and(|it| it.left.is_some() || it.right.is_some());
        moment.now_ms >= since_ms + CHOOSING_MS
            && (thing.class != Some(ItemClass::Weapon) || holds_something)
    }
}
