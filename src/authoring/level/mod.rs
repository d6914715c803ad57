//! Turns a Tiled map into a level, by the map conventions.

mod class;
mod clutter;
mod grid;
mod objects;
mod outline;
mod passages;
mod properties;
mod reach;
mod shapes;
mod solid;
mod story;
mod switches;
mod tile_shapes;
mod unused;
mod warps;

pub use class::is_scenery;
pub use grid::Grid;
pub use outline::Outline;
pub use passages::{Passages, Region};
pub use warps::Warp;

use super::build::Build;
use super::names::Names;
use super::problem::Problem;
use super::report::{LayerReport, LevelReport};
use super::tiled;
use crate::content::{Map, Rules};
use crate::limits::MAX_OBJECTS;

pub fn convert(
    build: &mut Build,
    map: &mut tiled::Map,
    rules: &Rules,
    names: &Names,
    walls_block_sight: Option<bool>,
    has_waves: bool,
) -> Result<(Map, LevelReport, Grid, Passages), Problem> {
    story::claim(build, map);
    unused::warn(build, map);
    switches::apply(build, map);
    let map = &*map;
    let grid = Grid::around(map)?;
    let ground = solid::survey(build, map, &grid)?;
    let mut objects = objects::place(build, map, &grid, rules, names)?;
    let passages = reach::check(build, map, &grid, &ground, &mut objects)?;
    if objects.placed.len() > MAX_OBJECTS {
        return Err(objects::too_many(map));
    }

    let tile_layers = map.layers.iter().filter(|layer| layer.has_tiles);
    let layers = tile_layers
        .map(|layer| LayerReport { name: layer.name.clone(), tiles: map.cells(layer).count() });
    let report = LevelReport {
        width: grid.width,
        height: grid.height,
        solid: ground.solid.iter().filter(|&&solid| solid).count(),
        layers: layers.collect(),
        objects: objects.reports,
        ..LevelReport::default()
    };
    let pack = |eight: &[bool]| eight.iter().rev().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
    let own = map.properties.get("walls_block_sight").and_then(|value| tiled::as_flag(value));
    let is_town =
        !has_waves && clutter::is_town(map, objects.placed.iter().map(|it| &it.placement));
    let low = match walls_block_sight.or(own) {
        Some(blocks) => vec![!blocks; grid.area()],
        None if is_town => clutter::find(&grid, &ground.solid),
        None => vec![false; grid.area()],
    };
    let mut see_through = ground.see_through(&low);
    if !see_through.contains(&true) {
        see_through.clear();
    }
    let level = Map {
        width: grid.width,
        height: grid.height,
        solid: ground.solid.chunks(8).map(pack).collect(),
        see_through: see_through.chunks(8).map(pack).collect(),
        objects: objects.placed.into_iter().map(|placed| placed.placement).collect(),
    };
    Ok((level, report, grid, passages))
}
