//! A stored save of format 1. It holds no walls, only the secret that they are generated from, so
//! the generator is part of the format and its walls are stored beside the save.

use std::fs;
use std::path::Path;

use torchpass::rules::{Game, Ground};

use crate::support::{Room, user};

fn walls(game: &Game) -> String {
    let terrain = game.zones.only().terrain();
    let symbol = |tile| match terrain.get(tile) {
        Ground::Room => '.',
        Ground::Corridor => ',',
        Ground::ClosedDoor => '+',
        Ground::OpenDoor => '/',
        Ground::Wall | Ground::Fence | Ground::Unknown => '#',
    };
    let row = |y| (0..terrain.width().into()).map(move |x| symbol((x, y))).chain(['\n']);
    (0..terrain.height().into()).flat_map(row).collect()
}

#[test]
fn a_format_1_save_opens_with_its_characters_between_the_same_walls() {
    let stem = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/saves/dungeon-v1");
    let [world_path, save_path, walls_path] =
        ["tpworld", "save", "txt"].map(|it| stem.with_extension(it));
    let (world, save) = (fs::read(world_path).unwrap(), fs::read(save_path).unwrap());
    assert_eq!(save[9..11], [1, 0]);
    let mut room = Room::new(2, &world);
    room.join_with(user(5, "user1"), |options| options.save = Some(save)).unwrap();
    room.run_until_ready();
    assert_eq!(room.items(5), ["gem"]);
    let state = room.game().state();
    assert_eq!((state.party.characters().count(), state.zones[0].instance.0), (2, 1));
    assert_eq!(walls(room.game()), fs::read_to_string(walls_path).unwrap());
}
