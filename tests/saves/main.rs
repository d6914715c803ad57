//! The dungeon's saves: when they are made, and what opens them.

#[path = "../support/mod.rs"]
mod support;

mod bounds;
mod campaigns;
mod classes;
mod edits;
mod fixture;
mod golden_run;
mod lineage;
mod making;
mod offers;
mod open_worlds;
mod released;
mod returning;
mod unusable;
mod version_2;
mod versions;

use support::{Room, Saved, compile, user, world_of};
use torchpass::content::World;
use torchpass::script::{Action, Error, Hand};

fn two_levels() -> World {
    world_of(&["#####\n#@.>#\n#####", "#####\n#$@r#\n#)..#\n#####"])
}

/// `user1` goes down to the second level, takes a gem and a sword, kills a rat and leaves.
fn played_save() -> Saved {
    let mut room = Room::new(1, &compile(&two_levels())).with_players(1);
    room.walk_to(1, 3.5, 1.5);
    room.run(3500);
    for (kind, hand) in [("gem", Hand::Left), ("sword", Hand::Right)] {
        room.act(1, Action::PickUp { entity: room.seen(1, kind)[0].id, hand });
    }
    room.run(200);
    room.act(1, Action::Attack { aim: None });
    room.run_until(1000, |room| room.row(1).xp == 10);
    room.leave(1);
    room.last_save(1)
}

/// A new room that `user1` opens with a save, on another netId.
fn reopen(world: &World, save: &[u8]) -> Result<Room, Error> {
    let mut room = Room::new(2, &compile(world));
    room.join_with(user(5, "user1"), |options| options.save = Some(save.into()))?;
    room.run_until_ready();
    Ok(room)
}
