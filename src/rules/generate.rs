//! A generated level as terrain and objects.

use super::{Ground, Instance, Terrain};
use crate::content::{Generator, Placement, Rules};
use crate::formats::generator;

pub(super) fn generate(
    settings: &Generator,
    rules: &Rules,
    secret: &[u8; 16],
    instance: Instance,
) -> (Terrain, Vec<Placement>) {
    let level = generator::generate(settings, rules, secret, instance.0);
    let mut terrain = Terrain::filled(settings.width, settings.height, Ground::Wall);
    for (strip, tiles) in level.tiles.chunks(64).enumerate() {
        let (mut rooms, mut corridors, mut doors, mut bit) = (0, 0, 0, 1u64);
        for tile in tiles {
            match tile {
                generator::Ground::Room => rooms |= bit,
                generator::Ground::Corridor => corridors |= bit,
                generator::Ground::Door => doors |= bit,
                generator::Ground::Wall => {}
            }
            bit <<= 1;
        }
        terrain.set_some(strip, rooms, Ground::Room);
        terrain.set_some(strip, corridors, Ground::Corridor);
        terrain.set_some(strip, doors, Ground::ClosedDoor);
    }
    (terrain, level.objects)
}
