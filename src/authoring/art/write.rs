//! Collects a world's art: that of each level, and the sprites and sounds of its kinds.

use std::collections::BTreeMap;

use serde::Serialize;

use super::blobs::{Blobs, SoundArt};
use super::format::{Blob, LevelArt, VERSION};
use super::picture::Picture;
use super::placed::PlacedArt;
use super::sprites::Sprite;
use super::tiles;
use crate::authoring::build::{Build, Cells, Place, Reference};
use crate::authoring::files::fold;
use crate::authoring::level::Grid;
use crate::authoring::limits::MAX_SOUND_BYTES;
use crate::authoring::manifest::{LIGHTS, LevelLooks, Light, Looks};
use crate::authoring::problem::{Problem, quote};
use crate::authoring::tiled::Map;
use crate::content::{self, Object};
use crate::formats::world::MAX_GAME_SECTION_BYTES;
use crate::limits::MAX_WORLD_BYTES;

#[derive(Default)]
pub struct ArtWriter {
    index: Index,
    blobs: Blobs,
    cells: Cells,
    /// The music that maps name, by level. It comes last, and only if there is room.
    map_music: Vec<(usize, Reference)>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Index {
    name: String,
    /// The height of a tile in the first map that has images, by which sprites are sized.
    #[serde(skip_serializing_if = "Option::is_none")]
    tile_pixels: Option<u32>,
    levels: Vec<Option<LevelArt>>,
    scenes: Vec<Scene>,
    /// By section of `world.toml`, then by folded name.
    kinds: BTreeMap<&'static str, BTreeMap<String, KindArt>>,
    sounds: BTreeMap<&'static str, SoundArt>,
}

/// How one level looks and sounds.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Scene {
    light: Light,
    has_exit: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    music: Option<SoundArt>,
    /// A [`MapArt`] as JSON in zlib, which a host unpacks when it enters the level.
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<Blob>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct MapArt {
    width: u16,
    height: u16,
    /// The bits of [`content::Map::solid`], in zlib.
    walls: Blob,
    /// Those of [`content::Map::see_through`].
    see_through: Blob,
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<Picture>,
    placed: PlacedArt,
}

#[derive(Default, Serialize)]
struct KindArt {
    #[serde(skip_serializing_if = "Option::is_none")]
    sprite: Option<Sprite>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sound: Option<SoundArt>,
}

pub fn too_large() -> String {
    format!(
        "the images, sounds and layers make the world too large; the limit is {} MiB",
        MAX_WORLD_BYTES >> 20
    )
}

impl ArtWriter {
    /// Starts with what `world.toml` names. A fault in any of it is an error.
    pub fn new(build: &mut Build, name: &str, looks: &Looks) -> Self {
        let mut art = Self::default();
        art.index.name = name.into();
        for ((section, name), looks) in &looks.kinds {
            let sprite = looks.sprite.as_ref().and_then(|plan| {
                let made = Sprite::make(build, &mut art.blobs, plan);
                build.errors.keep(made)
            });
            let sound = looks.sound.as_ref().and_then(|source| art.sound(build, source));
            if sprite.is_some() || sound.is_some() {
                *art.kind(section, name) = KindArt { sprite, sound };
            }
        }
        for (event, source) in &looks.events {
            let sound = art.sound(build, source);
            art.index.sounds.extend(sound.map(|sound| (*event, sound)));
        }
        art
    }

    pub fn add_generated_level(&mut self, build: &mut Build, looks: &LevelLooks) {
        let (light, music) = (looks.light.unwrap_or(Light::Dark), self.music(build, looks));
        self.index.levels.push(None);
        self.index.scenes.push(Scene { light, has_exit: true, music, map: None });
    }

    pub fn add_level(
        &mut self,
        build: &mut Build,
        (map, grid): (&Map, &Grid),
        level: &content::Map,
        looks: &LevelLooks,
    ) -> Result<(), Problem> {
        let (simple, grids) =
            tiles::level(build, &mut self.blobs, &mut self.cells, map, grid)?.unzip();
        self.blobs.refuses_images = build.is_lean;
        let picture = Picture::of(build, &mut self.blobs, map, grid, &grids.unwrap_or_default());
        let placed = PlacedArt::of(build, &mut self.blobs, map, grid);
        self.blobs.refuses_images = false;
        // An item keeps the look that it had on the floor when it is carried or dropped.
        for (name, sprite) in placed.item_sprites() {
            self.kind("carried", name).sprite.get_or_insert_with(|| sprite.clone());
        }
        if picture.is_some() {
            self.index.tile_pixels.get_or_insert(map.tile_height);
        }
        let has = |wanted: fn(&Object) -> bool| level.objects.iter().any(|it| wanted(&it.object));
        let has_torches = has(|object| matches!(object, Object::Light { .. }));
        let usual = if picture.is_some() && !has_torches { Light::Day } else { Light::Dark };
        let light = looks.light.or(light_of(build, map)).unwrap_or(usual);
        let own_music = map.properties.get("music").filter(|path| !path.is_empty());
        if let Some(path) = own_music.filter(|_| looks.music.is_none()) {
            let place = Place { file: &map.path, line: map.line_of("music") };
            self.map_music.push((self.index.scenes.len(), place.resolved(path)));
        }
        let walls = self.blobs.pack(&level.solid);
        let see_through = self.blobs.pack(&level.see_through);
        let art =
            MapArt { width: grid.width, height: grid.height, walls, see_through, picture, placed };
        let scene = Scene {
            light,
            has_exit: has(|object| *object == Object::Exit),
            music: self.music(build, looks),
            map: Some(self.blobs.pack(&to_json(&art))),
        };
        self.index.levels.push(simple);
        self.index.scenes.push(scene);
        if self.blobs.is_full() { Err(Problem::in_file(&map.path, too_large())) } else { Ok(()) }
    }

    pub fn finish(mut self, build: &mut Build) -> Vec<u8> {
        let reserved = MAX_GAME_SECTION_BYTES + 2 * to_json(&self.index).len();
        for (level, source) in &self.map_music {
            let room = MAX_WORLD_BYTES.saturating_sub(reserved + self.blobs.bytes.len());
            let music = self.blobs.sound(build, "the music", source, room);
            self.index.scenes[*level].music = build.warnings.keep(music);
        }
        let index = to_json(&self.index);
        [&VERSION.to_le_bytes()[..], &(index.len() as u32).to_le_bytes(), &index, &self.blobs.bytes]
            .concat()
    }

    fn kind(&mut self, section: &'static str, name: &str) -> &mut KindArt {
        self.index.kinds.entry(section).or_default().entry(name.into()).or_default()
    }

    fn sound(&mut self, build: &mut Build, source: &Reference) -> Option<SoundArt> {
        let sound = self.blobs.sound(build, "the sound", source, MAX_SOUND_BYTES);
        build.errors.keep(sound)
    }

    fn music(&mut self, build: &mut Build, looks: &LevelLooks) -> Option<SoundArt> {
        let music = self.blobs.sound(build, "the music", looks.music.as_ref()?, MAX_WORLD_BYTES);
        build.errors.keep(music)
    }
}

/// Other engines have a `light` property too, so one that means nothing here only warns.
fn light_of(build: &mut Build, map: &Map) -> Option<Light> {
    let given = map.properties.get("light").filter(|value| !value.is_empty())?;
    let light = LIGHTS.iter().find(|(name, _)| *name == fold(given)).map(|&(_, light)| light);
    if light.is_none() {
        let message = format!("light is {}, which is ignored; use day, dusk or dark", quote(given));
        build.warnings.push(Problem::at(&map.path, map.line_of("light"), message));
    }
    light
}

fn to_json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("the art has no key that JSON cannot hold")
}
