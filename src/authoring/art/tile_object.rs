//! An object that shows a tile. Lengths are in the map's pixels, from the level's top left.

use serde::Serialize;

use crate::authoring::level::Grid;
use crate::authoring::tiled::{Layer, Map, Object, as_flag};

pub type Pair = (f64, f64);

/// A tile object, turned about `at`, which is the point of its box that `anchor` names.
#[derive(Serialize)]
pub struct PictureObject {
    gid: u32,
    pub at: Pair,
    size: Pair,
    anchor: Pair,
    rotation: f64,
    opacity: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    above: Option<bool>,
}

impl PictureObject {
    /// Gives nothing for an object that shows no tile.
    pub fn of(map: &Map, grid: &Grid, layer: &Layer, object: &Object) -> Option<Self> {
        let (dx, dy) = layer.style.offset_pixels;
        Some(Self {
            gid: object.gid.filter(|&gid| !object.hidden && map.tile(gid).is_some())?,
            at: from_corner(map, grid, (object.x + dx, object.y + dy)),
            size: (object.width, object.height),
            anchor: object.anchor,
            rotation: object.rotation_degrees,
            opacity: 1.0 - object.transparency,
            above: object.property("above").and_then(as_flag),
        })
    }

    pub fn faded(self, opacity: f64) -> Self {
        Self { opacity: self.opacity * opacity, ..self }
    }
}

pub fn from_corner(map: &Map, grid: &Grid, (x, y): Pair) -> Pair {
    (
        x - grid.left as f64 * f64::from(map.tile_width),
        y - grid.top as f64 * f64::from(map.tile_height),
    )
}
