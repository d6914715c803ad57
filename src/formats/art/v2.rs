//! Version 2 of the art's index. `authoring::art` says what each field means.
//!
//! To add a field, follow the rule at the top of `formats`, and copy it in `authoring/art/stored.rs`.

use minicbor::{Decode, Encode};

use crate::formats::{Bounded, List};

#[derive(Default, Encode, Decode)]
#[cbor(map, context_bound = "Bounded")]
pub struct Index {
    /// One for each level of the world.
    #[n(0)]
    pub levels: List<Option<Level>>,
}

#[derive(Clone, Copy, Default, Encode, Decode)]
#[cbor(array)]
pub struct Blob {
    #[n(0)]
    pub start: u32,
    #[n(1)]
    pub length: u32,
}

#[derive(Default, Encode, Decode)]
#[cbor(map, context_bound = "Bounded")]
pub struct Level {
    #[n(0)]
    pub tile_width: u32,
    #[n(1)]
    pub tile_height: u32,
    #[n(2)]
    pub width: u16,
    #[n(3)]
    pub height: u16,
    #[n(4)]
    pub tilesets: List<Tileset>,
    #[n(5)]
    pub layers: List<Layer>,
}

#[derive(Default, Encode, Decode)]
#[cbor(map, context_bound = "Bounded")]
pub struct Tileset {
    #[n(0)]
    pub first_gid: u32,
    #[n(1)]
    pub columns: u32,
    #[n(2)]
    pub tile_width: u32,
    #[n(3)]
    pub tile_height: u32,
    #[n(4)]
    pub margin: u32,
    #[n(5)]
    pub spacing: u32,
    #[n(6)]
    pub transparent_colour: Option<u32>,
    #[n(7)]
    pub image: Option<Blob>,
    #[n(8)]
    pub images: List<(u32, Blob)>,
}

#[derive(Default, Encode, Decode)]
#[cbor(map)]
pub struct Layer {
    #[n(0)]
    pub name: String,
    #[n(1)]
    pub opacity: f32,
    #[n(2)]
    pub gids: Blob,
}
