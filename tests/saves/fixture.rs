//! A stored save of format 1. It holds no walls, only the secret that they are generated from, so
//! the generator is part of the format and its walls are stored beside the save.
//!
//! `TORCHPASS_WRITE_FIXTURES=1 cargo test --test saves` writes the files again.

use std::fs;
use std::path::Path;

use torchpass::content::{Generator, Layout, World};
use torchpass::rules::{Game, Ground};
use torchpass::script::Action;

use crate::reopen;
use crate::support::{Room, compile, world_of};

/// The built-in rules may be tuned, which would count as an edit, so the world is stored too.
fn make_world() -> World {
    let mut world = world_of(&["@"]);
    let items = vec![(8, 40)];
    let settings = Generator { width: 40, height: 28, items, ..Generator::default() };
    world.levels[0].layout = Layout::Generated(settings);
    world
}

fn make_save(world: &[u8]) -> Vec<u8> {
    let mut room = Room::new(1, world).with_players(2);
    let gem = room.seen(1, "gem").remove(0);
    room.walk_to(1, gem.x, gem.y);
    room.act(1, Action::PickUp { entity: gem.id, hand: torchpass::script::Hand::Left });
    room.run(500);
    room.leave(1);
    room.last_save(1).bytes
}

fn walls(game: &Game) -> String {
    let terrain = game.terrain();
    let symbol = |tile| match terrain.get(tile) {
        Ground::Room => '.',
        Ground::Corridor => ',',
        Ground::ClosedDoor => '+',
        Ground::OpenDoor => '/',
        Ground::Wall | Ground::Unknown => '#',
    };
    let row = |y| (0..terrain.width().into()).map(move |x| symbol((x, y))).chain(['\n']);
    (0..terrain.height().into()).flat_map(row).collect()
}

#[test]
fn a_format_1_save_opens_with_its_characters_between_the_same_walls() {
    let stem = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/saves/dungeon-v1");
    let [world_path, save_path, walls_path] =
        ["tpworld", "save", "txt"].map(|it| stem.with_extension(it));
    if std::env::var_os("TORCHPASS_WRITE_FIXTURES").is_some() {
        let world = compile(&make_world());
        let save = make_save(&world);
        fs::write(&walls_path, walls(reopen(&make_world(), &save).unwrap().game())).unwrap();
        fs::write(&world_path, world).unwrap();
        fs::write(&save_path, save).unwrap();
    }
    let (world, save) = (fs::read(world_path).unwrap(), fs::read(save_path).unwrap());
    assert_eq!(save[9..11], [1, 0]);
    let room = reopen(&torchpass::content::file::decode(&world).unwrap().world, &save).unwrap();
    assert_eq!(room.items(5), ["gem"]);
    let state = &room.game().state;
    assert_eq!((state.characters().count(), state.visit), (2, 1));
    assert_eq!(walls(room.game()), fs::read_to_string(walls_path).unwrap());
}
