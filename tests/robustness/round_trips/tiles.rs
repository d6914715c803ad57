use std::collections::BTreeMap;

use rand::RngExt;
use torchpass::net::{SentTiles, read_tiles};
use torchpass::rules::{Fov, Ground, Terrain};

use crate::measures::rng;

const RARE: [Ground; 4] = [Ground::Corridor, Ground::Wall, Ground::OpenDoor, Ground::ClosedDoor];

#[test]
fn a_guest_is_sent_each_tile_that_it_sees_once_and_no_other() {
    for mut rng in (0..100).map(rng) {
        let (width, height) = (rng.random_range(1..=256), rng.random_range(1..=60));
        let mut terrain = Terrain::filled(width as u16, height as u16, Ground::Room);
        for _ in 0..width * height / 4 {
            let tile = (rng.random_range(0..width), rng.random_range(0..height));
            terrain.set(tile, RARE[rng.random_range(0..RARE.len())]);
        }
        let (mut sent, mut told, mut seen) =
            (SentTiles::default(), BTreeMap::new(), BTreeMap::new());
        for _ in 0..20 {
            let eye = (rng.random_range(0..width), rng.random_range(0..height));
            let fov = Fov::new(&terrain, eye, rng.random_range(3..=15));
            for (tile, ground) in read_tiles(&sent.news(&terrain, &fov)).unwrap() {
                assert_eq!(told.insert(tile, ground), None, "{tile:?} was sent twice");
            }
            assert!(sent.news(&terrain, &fov).is_empty());
            seen.extend(fov.tiles().filter_map(|tile| match terrain.get(tile) {
                Ground::Unknown => None,
                Ground::OpenDoor => Some((tile, Ground::ClosedDoor)),
                ground => Some((tile, ground)),
            }));
        }
        assert!(!told.is_empty() && told == seen);
    }
}
