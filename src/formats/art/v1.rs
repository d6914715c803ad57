//! Version 1 of the art's index, which release 0.1 wrote in postcard. Its types may never change.
#![allow(clippy::needless_update, reason = "version 2 gains fields without a change here")]

use serde::Deserialize;

use super::v2;
use crate::formats::Unreadable;

/// Reading the index takes many times its length.
const MAX_INDEX_BYTES: usize = 1 << 20;

#[derive(Deserialize)]
struct Blob {
    start: u32,
    length: u32,
}

#[derive(Deserialize)]
struct Level {
    tile_width: u32,
    tile_height: u32,
    width: u16,
    height: u16,
    tilesets: Vec<Tileset>,
    layers: Vec<Layer>,
}

#[derive(Deserialize)]
struct Tileset {
    first_gid: u32,
    columns: u32,
    tile_width: u32,
    tile_height: u32,
    margin: u32,
    spacing: u32,
    transparent_colour: Option<u32>,
    image: Option<Blob>,
    images: Vec<(u32, Blob)>,
}

#[derive(Deserialize)]
struct Layer {
    name: String,
    opacity: f32,
    gids: Blob,
}

pub(super) fn read(index: &[u8]) -> Result<v2::Index, Unreadable> {
    if index.len() > MAX_INDEX_BYTES {
        return Err(Unreadable::Malformed);
    }
    let levels: Vec<Option<Level>> =
        postcard::from_bytes(index).map_err(|_| Unreadable::Malformed)?;
    let levels = levels.into_iter().map(|it| it.map(level)).collect();
    Ok(v2::Index { levels, ..Default::default() })
}

fn blob(Blob { start, length }: Blob) -> v2::Blob {
    v2::Blob { start, length }
}

fn level(level: Level) -> v2::Level {
    v2::Level {
        tile_width: level.tile_width,
        tile_height: level.tile_height,
        width: level.width,
        height: level.height,
        tilesets: level.tilesets.into_iter().map(tileset).collect(),
        layers: level.layers.into_iter().map(layer).collect(),
        ..Default::default()
    }
}

fn tileset(tileset: Tileset) -> v2::Tileset {
    v2::Tileset {
        first_gid: tileset.first_gid,
        columns: tileset.columns,
        tile_width: tileset.tile_width,
        tile_height: tileset.tile_height,
        margin: tileset.margin,
        spacing: tileset.spacing,
        transparent_colour: tileset.transparent_colour,
        image: tileset.image.map(blob),
        images: tileset.images.into_iter().map(|(id, image)| (id, blob(image))).collect(),
        ..Default::default()
    }
}

fn layer(Layer { name, opacity, gids }: Layer) -> v2::Layer {
    v2::Layer { name, opacity, gids: blob(gids), ..Default::default() }
}
