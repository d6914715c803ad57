//! The bytes that the art's index points into: files as they are, and packed data.

use std::collections::BTreeMap;

use miniz_oxide::deflate::compress_to_vec_zlib;
use serde::Serialize;

use super::format::Blob;
use super::media;
use crate::authoring::build::{Build, Reference};
use crate::authoring::problem::{Problem, quote_path};
use crate::authoring::tiled::Image;
use crate::limits::MAX_WORLD_BYTES;

/// Higher levels take several times as long on a noisy layer, and a build runs on every save.
const COMPRESSION_LEVEL: u8 = 2;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ImageArt {
    pub file: Blob,
    pub width: u32,
    pub height: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub transparent_colour: Option<u32>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SoundArt {
    pub file: Blob,
    pub media_type: &'static str,
}

/// Each file is stored once, however many levels and sprites use it.
#[derive(Default)]
pub struct Blobs {
    pub bytes: Vec<u8>,
    /// While this is set, only the images that it already holds can be used.
    pub refuses_images: bool,
    /// Each file that was tried, by path, or why it cannot be used.
    images: BTreeMap<String, Result<ImageArt, String>>,
    sounds: BTreeMap<String, SoundArt>,
}

impl Blobs {
    pub fn is_full(&self) -> bool {
        self.bytes.len() > MAX_WORLD_BYTES
    }

    fn add(&mut self, bytes: &[u8]) -> Blob {
        let blob = Blob { start: self.bytes.len() as u32, length: bytes.len() as u32 };
        if !self.is_full() {
            self.bytes.extend(bytes);
        }
        blob
    }

    /// Adds bytes in zlib.
    pub fn pack(&mut self, bytes: &[u8]) -> Blob {
        self.add(&compress_to_vec_zlib(bytes, COMPRESSION_LEVEL))
    }

    pub fn has_tried(&self, image: &Image) -> bool {
        self.images.contains_key(&image.source.path)
    }

    pub fn image(&mut self, build: &mut Build, image: &Image) -> Result<ImageArt, Problem> {
        let Image { source, transparent, .. } = image;
        if !self.has_tried(image) {
            if self.refuses_images {
                let (path, limit) = (quote_path(&source.path), MAX_WORLD_BYTES >> 20);
                let message =
                    format!("the image {path} is left out, to keep the world under {limit} MiB");
                return Err(source.place().problem(message));
            }
            let added = media::load_image(build, &source.path).map(|(bytes, (width, height))| {
                ImageArt { file: self.add(&bytes), width, height, transparent_colour: None }
            });
            self.images.insert(source.path.clone(), added);
        }
        match &self.images[&source.path] {
            Ok(art) => Ok(ImageArt { transparent_colour: *transparent, ..*art }),
            Err(why) => Err(source.place().problem(why)),
        }
    }

    /// An image of a map. One that cannot be used is only a warning: the game plays without.
    pub fn map_image(&mut self, build: &mut Build, image: &Image) -> Option<ImageArt> {
        let is_new = !self.has_tried(image);
        self.image(build, image).map_err(|why| is_new.then(|| build.warnings.push(why))).ok()
    }

    /// Adds a sound or a piece of music of up to `max_bytes`.
    pub fn sound(
        &mut self,
        build: &mut Build,
        what: &str,
        source: &Reference,
        max_bytes: usize,
    ) -> Result<SoundArt, Problem> {
        if let Some(known) = self.sounds.get(&source.path) {
            return Ok(*known);
        }
        let loaded = media::load_sound(build, what, &source.path, max_bytes);
        let (bytes, media_type) = loaded.map_err(|why| source.place().problem(why))?;
        let sound = SoundArt { file: self.add(&bytes), media_type };
        self.sounds.insert(source.path.clone(), sound);
        Ok(sound)
    }
}
