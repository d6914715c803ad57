//! Line of sight is symmetric, reaches 12 tiles, and stops at walls and closed doors.

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use torchpass::rules::{Fov, Ground, Terrain};

use crate::support::{Room, map_world};

#[test]
fn one_floor_tile_sees_another_exactly_when_the_other_sees_it() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for wall_chance in [0.03, 0.1, 0.2, 0.35, 0.5] {
        let mut terrain = Terrain::filled(32, 32, Ground::Room);
        let tiles = (0..32).flat_map(|x| (0..32).map(move |y| (x, y)));
        let (walls, floor): (Vec<_>, Vec<_>) = tiles.partition(|_| rng.random_bool(wall_chance));
        walls.into_iter().for_each(|tile| terrain.set(tile, Ground::Wall));
        let fovs: Vec<_> = floor.iter().map(|&eye| Fov::new(&terrain, eye, 12)).collect();
        assert!(fovs.iter().any(|fov| fov.tiles().count() > 30));
        for (here, there) in fovs.iter().flat_map(|here| fovs.iter().map(move |it| (here, it))) {
            assert_eq!(here.contains(there.eye()), there.contains(here.eye()));
        }
    }
}

#[test]
fn the_first_view_holds_what_is_within_12_tiles_and_not_behind_a_wall_or_a_closed_door() {
    for (map, gems) in [
        ("#@...........$#", 1),
        ("#@............$#", 0),
        ("#@.#$#", 0),
        ("#@.+$#", 0),
        ("#@./$#", 1),
    ] {
        let room = Room::new(1, &map_world(map)).with_players(2);
        assert_eq!([1, 2].map(|net_id| room.seen(net_id, "gem").len()), [gems; 2], "{map}");
    }
}
