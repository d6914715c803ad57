//! Nothing passes between two walls that touch only at a corner.

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use torchpass::rules::{Fov, Ground, Heading, Request, Terrain};

use crate::moves::RIGHT;
use crate::support::{Room, map_world, world_of};
use crate::table::Table;

const SOUTH_EAST: Heading = Heading(32);

/// Two rooms, with the player and `other` on either side of the corner that they share.
fn rooms(other: char) -> String {
    format!("######\n#..###\n#.@###\n###{other}.#\n###..#\n######")
}

#[test]
fn neither_a_sword_nor_a_blast_passes_a_corner_and_no_monster_hits_through_one() {
    for weapon in ["sword", "staff"] {
        let mut table = Table::new(world_of(&[&rooms('s')]), 1);
        table.put(0, 2.7, 2.7);
        table.hand_over(0, weapon, RIGHT);
        table.shoot(0, SOUTH_EAST).unwrap();
        table.run(3000);
        assert_eq!((table.wounds(), table.hp(0)), (vec![0], 100), "{weapon}");
    }
}

#[test]
fn an_item_beyond_a_corner_is_neither_seen_nor_picked_up() {
    let room = Room::new(1, &map_world(&rooms('$'))).with_players(2);
    assert_eq!(room.seen(2, "gem").len(), 0);
    let mut table = Table::new(world_of(&[&rooms('$')]), 1);
    table.put(0, 2.7, 2.7);
    assert!(table.ask(0, Request::PickUp(table.target(0), None)).is_err());
    assert_eq!(table.loot(), ["gem"]);
}

#[test]
fn no_floor_is_in_sight_that_cannot_be_walked_to() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for wall_chance in [0.2, 0.35, 0.5].repeat(100) {
        let mut terrain = Terrain::filled(25, 25, Ground::Room);
        for tile in (0..25).flat_map(|x| (0..25).map(move |y| (x, y))) {
            if tile != (12, 12) && rng.random_bool(wall_chance) {
                terrain.set(tile, Ground::Wall);
            }
        }
        let (fov, mut flooded, mut open) =
            (Fov::new(&terrain, (12, 12), 12), terrain, vec![(12, 12)]);
        while let Some((x, y)) = open.pop() {
            if !flooded.blocks((x, y)) {
                flooded.set((x, y), Ground::Wall);
                open.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
            }
        }
        assert_eq!(fov.tiles().find(|&tile| !flooded.blocks(tile)), None);
    }
}
