//! A generated dungeon is whole and connected, whatever its size and seed.

use std::collections::BTreeSet;

use torchpass::content::{Generator, Layout, World};
use torchpass::limits::GENERATED_SIDE;
use torchpass::rules::{Game, Ground, Kind, Tile};

use crate::support::Room;
use crate::table::Table;

pub fn generated(width: u16, height: u16) -> World {
    let mut world = World::built_in();
    world.levels[0].layout = Layout::Generated(Generator { width, height, ..Generator::default() });
    world
}

fn reachable(game: &Game, start: Tile) -> BTreeSet<Tile> {
    let (mut reached, mut frontier) = (BTreeSet::new(), vec![start]);
    while let Some((x, y)) = frontier.pop() {
        let ground = game.zones.only().terrain().get((x, y));
        assert_ne!(ground, Ground::Unknown, "the level is open to the void at ({x}, {y})");
        if ground != Ground::Wall && reached.insert((x, y)) {
            frontier.extend([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
        }
    }
    reached
}

#[test]
fn every_floor_tile_and_every_thing_can_be_reached_from_the_spawn_at_every_size() {
    let (least, most) = GENERATED_SIDE.into_inner();
    let shapes = GENERATED_SIDE.flat_map(|side| [(side, least + most - side), (side, least)]);
    for (index, (width, height)) in shapes.chain([(most, most)]).enumerate() {
        let table = Table::seeded(generated(width, height), 1, index as u8);
        let (game, terrain) = (&table.game, table.game.zones.only().terrain());
        assert_eq!((terrain.width(), terrain.height()), (width, height));
        let reached = reachable(game, table.player(0).pos().tile());
        let tiles = (0..width.into()).flat_map(|x| (0..height.into()).map(move |y| (x, y)));
        let floor: Vec<_> =
            tiles.map(|it| terrain.get(it)).filter(|&it| it != Ground::Wall).collect();
        assert_eq!(reached.len(), floor.len(), "{width}×{height}");
        assert!(floor.contains(&Ground::Room) && floor.contains(&Ground::Corridor));
        assert!(game.zones.only().entities().iter().all(|it| reached.contains(&it.pos.tile())));
        for kind in [Kind::Door, Kind::Chest, Kind::Light, Kind::Exit] {
            let is_there = game.zones.only().entities().iter().any(|it| it.kind() == Some(kind));
            assert!(is_there, "{width}×{height} has no {kind:?}");
        }
    }
}

#[test]
fn a_room_with_no_world_plays_a_dungeon_that_its_seed_decides() {
    let terrain = |seed| Room::built_in(seed).with_players(1).game().zones.only().terrain().clone();
    assert_eq!(terrain(1), terrain(1));
    assert_ne!(terrain(1), terrain(2));
}
