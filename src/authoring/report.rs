//! What `torchpass check` tells about a world.

use serde::Serialize;

/// A compiled world, described.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Report {
    /// The levels, in the order of play.
    pub levels: Vec<LevelReport>,
    /// Each as `file:line: message`.
    pub warnings: Vec<String>,
}

/// One level. A generated one has only a name and a size until it is played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct LevelReport {
    /// The name that players see.
    pub name: String,
    /// Whether the owner builds it from a seed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub generated: bool,
    /// Tiles across.
    pub width: u16,
    /// Tiles down.
    pub height: u16,
    /// How many tiles are solid.
    pub solid: usize,
    /// The tile layers, from the bottom up.
    pub layers: Vec<LayerReport>,
    /// Every object in the map's order, then the spawn that was added if there was none.
    pub objects: Vec<ObjectReport>,
}

/// One tile layer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LayerReport {
    /// Its name in the map.
    pub name: String,
    /// How many of its cells hold a tile.
    pub tiles: usize,
}

/// One object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ObjectReport {
    /// Its class, in lower case if the game knows it.
    pub class: String,
    /// Its name in the map.
    pub name: String,
    /// The column of its middle, from the map's left.
    pub x: i64,
    /// The row of its middle, from the map's top.
    pub y: i64,
    /// Whether the game leaves it out.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ignored: bool,
}
