//! Which tiles are walls.

use std::collections::{BTreeMap, BTreeSet};

use super::class::Class;
use super::grid::Grid;
use super::outline::Outline;
use super::shapes::Filler;
use super::tile_shapes;
use crate::authoring::build::Build;
use crate::authoring::problem::{Problem, quote};
use crate::authoring::tiled::{GID_MASK, Layer, Map, Object, Tile, as_flag};

/// The properties that mean something on a tile in a layer.
pub const TILE_PROPERTIES: [&str; 4] = ["collides", "solid", "blocks_sight", "above"];

/// One entry for each tile of the level.
pub struct Ground {
    pub solid: Vec<bool>,
    /// Whether any layer has a tile there. The void around a map's walls has none.
    pub painted: Vec<bool>,
    sight: Vec<Sight>,
}

/// What the tiles, layers and objects on one tile say about sight. A later variant wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sight {
    Unsaid,
    Passes,
    /// A tile that is solid in itself says nothing, so a wall that stands in water is still a wall.
    AsWalls,
    Blocked,
}

impl Sight {
    fn of(blocks_sight: Option<bool>, is_solid_tile: bool) -> Self {
        match blocks_sight {
            Some(true) => Self::Blocked,
            Some(false) => Self::Passes,
            None if is_solid_tile => Self::AsWalls,
            None => Self::Unsaid,
        }
    }
}

impl Ground {
    /// The solid tiles that do not block sight. `low` decides for those that say nothing.
    pub fn see_through(&self, low: &[bool]) -> Vec<bool> {
        let passes = |index: usize| match self.sight[index] {
            Sight::Passes => true,
            Sight::Unsaid | Sight::AsWalls => low[index],
            Sight::Blocked => false,
        };
        (0..self.solid.len()).map(|index| self.solid[index] && passes(index)).collect()
    }

    fn say(&mut self, index: usize, sight: Sight) {
        self.sight[index] = self.sight[index].max(sight);
    }
}

/// Whether the map has a wall by a layer's name, a tile's own property or an object's class.
pub fn is_marked(map: &Map, used_gids: &BTreeSet<u32>) -> bool {
    let is_wall_layer = |layer: &Layer| layer.style.collision && map.cells(layer).next().is_some();
    map.layers.iter().any(is_wall_layer)
        || used_gids.iter().any(|&gid| map.entry(gid).is_some_and(Tile::is_solid))
        || map.objects().any(|(layer, object)| Class::of(object, layer) == Some(Class::Collision))
}

pub fn survey(build: &mut Build, map: &Map, grid: &Grid) -> Result<Ground, Problem> {
    let ground = Ground {
        solid: vec![false; grid.area()],
        painted: vec![false; grid.area()],
        sight: vec![Sight::Unsaid; grid.area()],
    };
    let mut survey = Survey { map, grid, ground, filler: Filler::new(&map.path, grid) };
    for layer in &map.layers {
        for message in survey.lay_tiles(layer)? {
            let message = format!("the layer {} {message}", quote(&layer.name));
            build.warnings.push(Problem::at(&map.path, layer.line, message));
        }
        for object in &layer.objects {
            survey.lay_object(layer, object)?;
        }
    }
    Ok(survey.ground)
}

struct Survey<'a> {
    map: &'a Map,
    grid: &'a Grid,
    ground: Ground,
    filler: Filler<'a>,
}

impl Survey<'_> {
    /// Marks one layer's tiles, and returns what is odd about them.
    fn lay_tiles(&mut self, layer: &Layer) -> Result<Vec<String>, Problem> {
        let Self { map, grid, .. } = *self;
        let (mut outside, mut stray) = (0, None);
        let mut footprints = BTreeMap::new();
        for (x, y, gid) in map.cells(layer) {
            let Some(index) = grid.tile(x, y).map(|tile| grid.index(tile)) else {
                outside += 1;
                continue;
            };
            let tile = map.entry(gid);
            self.ground.painted[index] = true;
            let is_solid = tile.is_some_and(Tile::is_solid);
            let blocks_sight =
                tile.and_then(|it| it.flag("blocks_sight")).or(layer.style.blocks_sight);
            self.ground.solid[index] |= layer.style.collision || is_solid;
            self.ground.say(index, Sight::of(blocks_sight, is_solid));
            if tile.is_some_and(|tile| !tile.shapes.is_empty()) {
                let footprint = match footprints.get(&gid) {
                    Some(known) => known,
                    None => {
                        let found = tile_shapes::footprint(&mut self.filler, map, layer, gid)?;
                        &*footprints.entry(gid).or_insert(found)
                    }
                };
                self.filler.spend(footprint.len(), layer.line)?;
                for cell in footprint.iter().filter_map(|(dx, dy)| grid.tile(x + dx, y + dy)) {
                    self.ground.solid[grid.index(cell)] = true;
                    self.ground.say(grid.index(cell), Sight::of(blocks_sight, true));
                }
            }
            if stray.is_none() && map.is_whole && map.tile(gid).is_none() {
                let gid = gid & GID_MASK;
                stray = Some(format!("has tile {gid} at ({x}, {y}), which is in no tileset"));
            }
        }
        let outside = (outside > 0)
            .then(|| format!("puts {outside} tiles outside the map, which are left out"));
        Ok(outside.into_iter().chain(stray).collect())
    }

    fn lay_object(&mut self, layer: &Layer, object: &Object) -> Result<(), Problem> {
        let tile = object.gid.and_then(|gid| self.map.entry(gid));
        let runs = match Class::of(object, layer) {
            Some(Class::Collision) => self.filler.cover(&Outline::of(self.map, layer, object))?,
            None if tile.is_some_and(Tile::is_solid) => {
                self.filler.cover(&Outline::of(self.map, layer, object))?
            }
            None => tile_shapes::under_object(&mut self.filler, self.map, layer, object)?,
            Some(_) => Vec::new(),
        };
        let blocks_sight =
            object.property("blocks_sight").and_then(as_flag).or(layer.style.blocks_sight);
        let sight = Sight::of(blocks_sight, tile.is_some());
        for (row, columns) in runs {
            let start = self.grid.index((columns.start, row));
            self.ground.solid[start..][..columns.len()].fill(true);
            for index in (start..start + columns.len()).take_while(|_| sight != Sight::Unsaid) {
                self.ground.say(index, sight);
            }
        }
        Ok(())
    }
}
