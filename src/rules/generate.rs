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
    let tiles = level.tiles.into_iter().map(|tile| match tile {
        generator::Ground::Room => Ground::Room,
        generator::Ground::Corridor => Ground::Corridor,
        generator::Ground::Door => Ground::ClosedDoor,
        generator::Ground::Wall => Ground::Wall,
    });
    (Terrain::of_tiles(settings.width, settings.height, tiles.collect()), level.objects)
}
