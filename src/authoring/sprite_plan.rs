//! A sprite as `world.toml` or a map describes it, before its images are read.

use super::build::Reference;

/// The rows of the usual walking sheet, from the top.
pub const DIRECTIONS: [&str; 4] = ["down", "left", "right", "up"];
pub const DEFAULT_FRAME_MS: u32 = 150;

/// A sprite as its creator wrote it.
#[derive(Clone)]
pub struct SpritePlan {
    pub source: SpriteSource,
    /// Its height in tiles.
    pub size: Option<f64>,
}

#[derive(Clone)]
pub enum SpriteSource {
    Sheet(Sheet),
    Tile { tileset: Reference, id: u32 },
}

#[derive(Clone)]
pub struct Sheet {
    pub image: Reference,
    /// A frame's width and height. Without it, the image is one frame.
    pub frame: Option<(u32, u32)>,
    /// How many frames of each row are used.
    pub frames: Option<u32>,
    pub frame_ms: u32,
    /// Each pose with its row, counted from 0.
    pub rows: Vec<(String, u32)>,
}

impl Sheet {
    pub fn new(image: Reference, frame: Option<(u32, u32)>) -> Self {
        Self { image, frame, frames: None, frame_ms: DEFAULT_FRAME_MS, rows: Vec::new() }
    }
}
