//! A level's art to and from the types that a compiled world stores.

use super::{Blob, LayerArt, LevelArt, TilesetArt};
use crate::formats::art as stored;

fn store_blob(Blob { start, length }: Blob) -> stored::Blob {
    stored::Blob { start, length }
}

fn load_blob(stored::Blob { start, length }: stored::Blob) -> Blob {
    Blob { start, length }
}

pub(super) fn store_level(level: LevelArt) -> stored::Level {
    stored::Level {
        tile_width: level.tile_width,
        tile_height: level.tile_height,
        width: level.width,
        height: level.height,
        tilesets: level.tilesets.into_iter().map(store_tileset).collect(),
        layers: level.layers.into_iter().map(store_layer).collect(),
    }
}

pub(super) fn load_level(level: stored::Level) -> LevelArt {
    LevelArt {
        tile_width: level.tile_width,
        tile_height: level.tile_height,
        width: level.width,
        height: level.height,
        tilesets: level.tilesets.map(load_tileset),
        layers: level.layers.map(load_layer),
    }
}

fn store_tileset(tileset: TilesetArt) -> stored::Tileset {
    stored::Tileset {
        first_gid: tileset.first_gid,
        columns: tileset.columns,
        tile_width: tileset.tile_width,
        tile_height: tileset.tile_height,
        margin: tileset.margin,
        spacing: tileset.spacing,
        transparent_colour: tileset.transparent_colour,
        image: tileset.image.map(store_blob),
        images: tileset.images.into_iter().map(|(id, image)| (id, store_blob(image))).collect(),
    }
}

fn load_tileset(tileset: stored::Tileset) -> TilesetArt {
    TilesetArt {
        first_gid: tileset.first_gid,
        columns: tileset.columns,
        tile_width: tileset.tile_width,
        tile_height: tileset.tile_height,
        margin: tileset.margin,
        spacing: tileset.spacing,
        transparent_colour: tileset.transparent_colour,
        image: tileset.image.map(load_blob),
        images: tileset.images.map(|(id, image)| (id, load_blob(image))),
    }
}

fn store_layer(layer: LayerArt) -> stored::Layer {
    stored::Layer { name: layer.name, opacity: layer.opacity, gids: store_blob(layer.gids) }
}

fn load_layer(layer: stored::Layer) -> LayerArt {
    LayerArt { name: layer.name, opacity: layer.opacity, gids: load_blob(layer.gids) }
}
