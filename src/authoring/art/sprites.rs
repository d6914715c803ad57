//! Sprites: an image, a sheet or a tile, cut into the frames of each pose.

use std::collections::BTreeMap;

use serde::Serialize;

use super::blobs::{Blobs, ImageArt};
use crate::authoring::build::Build;
use crate::authoring::limits::MAX_FRAMES;
use crate::authoring::problem::{Problem, quote, quote_path};
use crate::authoring::sprite_plan::{
    DEFAULT_FRAME_MS, DIRECTIONS, Sheet, SpritePlan, SpriteSource,
};
use crate::authoring::tiled::{self, Image, Tileset};

/// The pose of a sprite that looks the same from every side.
const WALK: &str = "walk";

#[derive(Clone, Serialize)]
pub struct Sprite {
    poses: BTreeMap<String, Vec<Frame>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<f64>,
    /// Whether its frames are steps, which only play while it moves.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    walks: bool,
}

#[derive(Clone, Serialize)]
struct Frame {
    image: ImageArt,
    /// Left, top, width and height.
    part: [u32; 4],
    ms: u32,
}

impl Sprite {
    pub fn make(build: &mut Build, blobs: &mut Blobs, plan: &SpritePlan) -> Result<Self, Problem> {
        let sprite = match &plan.source {
            SpriteSource::Sheet(sheet) => Self::of_sheet(build, blobs, sheet)?,
            SpriteSource::Tile { tileset: source, id } => {
                let tileset = tiled::read_tileset(build, &source.path, source.place())?;
                Self::of_tile(build, blobs, &tileset, *id)?.ok_or_else(|| {
                    let message = format!("{} has no tile {id}", quote_path(&source.path));
                    source.place().problem(message)
                })?
            }
        };
        Ok(sprite.sized(plan.size))
    }

    pub fn sized(self, size: Option<f64>) -> Self {
        Self { size, ..self }
    }

    /// A tile with its animation, unless the tileset has no picture for it.
    pub fn of_tile(
        build: &mut Build,
        blobs: &mut Blobs,
        tileset: &Tileset,
        id: u32,
    ) -> Result<Option<Self>, Problem> {
        let animation = tileset.tiles.get(&id).map(|tile| tile.animation.as_slice());
        let still = [(id, DEFAULT_FRAME_MS)];
        let mut frames = Vec::new();
        for &(id, ms) in animation.filter(|frames| !frames.is_empty()).unwrap_or(&still) {
            let tile = tileset.tiles.get(&id);
            let Some(image) = tile.and_then(|tile| tile.image.as_ref()).or(tileset.image.as_ref())
            else {
                return Ok(None);
            };
            let image = blobs.image(build, image)?;
            let part = match tile.filter(|tile| tile.image.is_some()) {
                Some(tile) => tile.part.or(Some([0, 0, image.width, image.height])),
                None => part_of_sheet(tileset, &image, id),
            };
            let Some(part) = part else { return Ok(None) };
            frames.push(Frame { image, part, ms });
        }
        Ok(Some(Self { poses: [(WALK.into(), frames)].into(), size: None, walks: false }))
    }

    fn of_sheet(build: &mut Build, blobs: &mut Blobs, sheet: &Sheet) -> Result<Self, Problem> {
        let source = Image { source: sheet.image.clone(), transparent: None, size: None };
        let image = blobs.image(build, &source)?;
        let fault = |why: String| {
            sheet
                .image
                .place()
                .problem(format!("the sheet {} {why}", quote_path(&sheet.image.path)))
        };
        let (width, height) = sheet.frame.unwrap_or((image.width.max(1), image.height.max(1)));
        if image.width % width != 0 || image.height % height != 0 {
            return Err(fault(format!(
                "has {}×{} pixels, which frames of {width}×{height} do not divide",
                image.width, image.height
            )));
        }
        let (columns, rows) = (image.width / width, image.height / height);
        let count = sheet.frames.unwrap_or(columns);
        if count > columns {
            return Err(fault(format!("has {columns} frames in a row, not {count}")));
        }
        if count as usize > MAX_FRAMES {
            return Err(fault(format!("has {count} frames in a row; the limit is {MAX_FRAMES}")));
        }
        let named = if sheet.rows.is_empty() { usual_rows(rows) } else { sheet.rows.clone() };
        if sheet.rows.is_empty() && rows as usize > named.len() {
            let used = named.len();
            build.warnings.push(fault(format!(
                "has {rows} rows, and all after the first {used} are unused; name them with rows"
            )));
        }
        let mut poses = BTreeMap::new();
        for (pose, row) in named {
            if row >= rows {
                let pose = quote(&pose);
                return Err(fault(format!(
                    "has {rows} rows, so {pose} cannot be row {row}, from 0"
                )));
            }
            let frame = |column| Frame {
                image,
                part: [column * width, row * height, width, height],
                ms: sheet.frame_ms,
            };
            poses.insert(pose, (0..count).map(frame).collect());
        }
        let walks = poses.len() > 1 || !poses.contains_key(WALK);
        Ok(Self { poses, size: None, walks })
    }
}

fn usual_rows(count: u32) -> Vec<(String, u32)> {
    let names: &[&str] = if count as usize >= DIRECTIONS.len() { &DIRECTIONS } else { &[WALK] };
    names.iter().map(|name| name.to_string()).zip(0..).collect()
}

/// How many tiles a row of a tileset's image holds.
pub fn columns_of(tileset: &Tileset, image: &ImageArt) -> u32 {
    let Tileset { columns, margin, spacing, tile_width, .. } = *tileset;
    match columns {
        0 => (image.width.saturating_sub(margin) + spacing) / (tile_width + spacing).max(1),
        given => given,
    }
}

fn part_of_sheet(tileset: &Tileset, image: &ImageArt, id: u32) -> Option<[u32; 4]> {
    let Tileset { margin, spacing, tile_width: width, tile_height: height, .. } = *tileset;
    let columns = columns_of(tileset, image);
    let along = |index: u32, side: u32| index.checked_mul(side + spacing)?.checked_add(margin);
    let (left, top) = (along(id.checked_rem(columns)?, width)?, along(id / columns, height)?);
    (left < image.width && top < image.height && width > 0 && height > 0)
        .then_some([left, top, width, height])
}
