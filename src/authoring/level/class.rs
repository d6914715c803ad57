//! The classes of object that the game knows without a story.

use crate::authoring::tiled::{self, Layer};

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Spawn,
    Monster,
    Item,
    Door,
    Chest,
    Exit,
    Light,
    Collision,
}

pub const CLASSES: [(&str, Class); 8] = [
    ("spawn", Class::Spawn),
    ("monster", Class::Monster),
    ("item", Class::Item),
    ("door", Class::Door),
    ("chest", Class::Chest),
    ("exit", Class::Exit),
    ("light", Class::Light),
    ("collision", Class::Collision),
];

impl Class {
    pub fn of(object: &tiled::Object, layer: &Layer) -> Option<Self> {
        let plain_wall = object.class.is_empty() && layer.style.collision;
        if plain_wall { Some(Self::Collision) } else { Self::named(&object.class) }
    }

    pub fn named(name: &str) -> Option<Self> {
        CLASSES
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name.trim()))
            .map(|entry| entry.1)
    }

    pub fn name(self) -> &'static str {
        CLASSES[self as usize].0
    }
}

/// Whether an object is left for the art to show. The game draws the others itself.
pub fn is_scenery(object: &tiled::Object, layer: &Layer) -> bool {
    !object.is_in_story && Class::of(object, layer).is_none_or(|class| class == Class::Collision)
}
