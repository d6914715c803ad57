//! Flowerpots, signposts and rocks. A map made for another game marks them as it marks its walls,
//! so they are told apart by their shape.

use super::grid::Grid;
use crate::authoring::tiled;
use crate::content::{Object, Placement};

const SIDES: [(i64, i64); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// Whether a map is a town: it has images, no torches and no monsters. Anywhere else, a pillar is
/// something to hide behind.
pub fn is_town<'a>(map: &tiled::Map, mut objects: impl Iterator<Item = &'a Placement>) -> bool {
    let has_images = map.tilesets.iter().any(|tileset| {
        tileset.image.is_some() || tileset.tiles.values().any(|tile| tile.image.is_some())
    });
    has_images
        && !objects.any(|it| matches!(it.object, Object::Monster { .. } | Object::Light { .. }))
}

/// For each tile, whether it is solid and stands free on three sides. The end of a wall does not
/// count, nor does a step of a diagonal one.
pub fn find(grid: &Grid, solid: &[bool]) -> Vec<bool> {
    let (width, height) = (i64::from(grid.width), i64::from(grid.height));
    let is_clutter = |index: usize| {
        let (x, y) = (index as i64 % width, index as i64 / width);
        let is_solid = |dx: i64, dy: i64| {
            let (x, y) = (x + dx, y + dy);
            !(0..width).contains(&x) || !(0..height).contains(&y) || solid[(y * width + x) as usize]
        };
        let touches = |&(dx, dy): &(i64, i64)| is_solid(dx, dy);
        let ends_wall = |&(dx, dy): &(i64, i64)| {
            let is_thin = !is_solid(dx + dy, dy + dx) && !is_solid(dx - dy, dy - dx);
            is_solid(dx, dy) && is_thin && is_solid(2 * dx, 2 * dy)
        };
        let meets_at_corner = |&(dx, dy): &(i64, i64)| {
            is_solid(dx - dy, dy + dx) && !is_solid(dx, dy) && !is_solid(-dy, dx)
        };
        solid[index]
            && SIDES.iter().filter(|side| touches(side)).count() <= 1
            && !SIDES.iter().any(|side| ends_wall(side) || meets_at_corner(side))
    };
    (0..solid.len()).map(is_clutter).collect()
}
