//! Saves of campaigns that many users have played in.

use std::rc::Rc;

use torchpass::formats::{dungeon_save, world};
use torchpass::rules::Game;
use torchpass::script::Effect;

/// The id of each campaign that is made here.
pub const LARGE_CAMPAIGN: u64 = 7;

/// The `userId` of an absent character, as long as those that the room server makes.
pub fn absent_user(number: usize) -> String {
    format!("absent-{number:057}")
}

/// The inverse of [`absent_user`].
pub fn absent_number(user_id: &str) -> Option<usize> {
    user_id.strip_prefix("absent-")?.parse().ok()
}

/// A new campaign of this world, with `count` absent characters. Each has as much score as its
/// number, and 10 xp.
pub fn save_with_absent_characters(world_bytes: &[u8], count: usize) -> Vec<u8> {
    let world = Rc::new(world::decode(world_bytes).expect("the world is valid").world);
    let game = Game::new(Rc::clone(&world), LARGE_CAMPAIGN, [7; 16]);
    let mut save = game.to_save(&world::level_fingerprints(&world));
    let characters = (0..count).map(|number| dungeon_save::Character {
        user_id: Some(absent_user(number)),
        level: 1,
        xp: 10,
        score: number as u32,
        ..Default::default()
    });
    save.characters = characters.collect();
    match dungeon_save::write(save) {
        Effect::Save { bytes, .. } => bytes,
        other => panic!("{other:?} is not a save"),
    }
}
