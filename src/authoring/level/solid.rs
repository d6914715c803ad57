//! Which tiles are walls.

use std::collections::BTreeSet;

use super::Grid;
use super::objects::Class;
use super::shapes::{Filler, Outline};
use crate::authoring::build::Build;
use crate::authoring::problem::{Problem, quote};
use crate::authoring::tiled::{GID_MASK, Layer, Map};

/// One entry for each tile of the level.
pub struct Ground {
    pub solid: Vec<bool>,
    /// Whether any layer has a tile there. The void around a map's walls has none.
    pub painted: Vec<bool>,
}

pub fn survey(build: &mut Build, map: &Map, grid: &Grid) -> Result<Ground, Problem> {
    let mut ground = Ground { solid: vec![false; grid.area()], painted: vec![false; grid.area()] };
    let solid_gids = solid_gids(map);
    let mut filler = Filler::new(&map.path, grid);
    for layer in &map.layers {
        for message in lay_tiles(&mut ground, map, layer, grid, &solid_gids) {
            let message = format!("the layer {} {message}", quote(&layer.name));
            build.warnings.push(Problem::at(&map.path, layer.line, message));
        }
        for object in &layer.objects {
            let solid_tile = object.gid.is_some_and(|gid| solid_gids.contains(&(gid & GID_MASK)));
            if Class::of(object, layer).map_or(solid_tile, |class| class == Class::Collision) {
                for (row, columns) in filler.cover(&Outline::of(map, layer, object))? {
                    ground.solid[grid.index((columns.start, row))..][..columns.len()].fill(true);
                }
            }
        }
    }
    Ok(ground)
}

fn solid_gids(map: &Map) -> BTreeSet<u32> {
    let solid = map.tilesets.iter().flat_map(|tileset| {
        tileset
            .tiles
            .iter()
            .filter(|(_, tile)| tile.is_solid())
            .map(|(id, _)| tileset.first_gid + id)
    });
    solid.collect()
}

/// Marks one layer's tiles, and returns what is odd about them.
fn lay_tiles(
    ground: &mut Ground,
    map: &Map,
    layer: &Layer,
    grid: &Grid,
    solid_gids: &BTreeSet<u32>,
) -> Vec<String> {
    let (mut outside, mut stray) = (0, None);
    for (x, y, gid) in map.cells(layer) {
        let Some(index) = grid.tile(x, y).map(|tile| grid.index(tile)) else {
            outside += 1;
            continue;
        };
        ground.painted[index] = true;
        ground.solid[index] |= layer.style.collision || solid_gids.contains(&(gid & GID_MASK));
        if stray.is_none() && map.is_whole && map.tile(gid).is_none() {
            stray =
                Some(format!("has tile {} at ({x}, {y}), which is in no tileset", gid & GID_MASK));
        }
    }
    let outside =
        (outside > 0).then(|| format!("puts {outside} tiles outside the map, which are left out"));
    outside.into_iter().chain(stray).collect()
}
