//! The looks of the objects that the game places: their tiles, or their `sprite` properties.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::blobs::Blobs;
use super::sprites::Sprite;
use super::tile_object::PictureObject;
use crate::authoring::build::{Build, Place};
use crate::authoring::files::fold;
use crate::authoring::level::{Grid, Outline, is_scenery};
use crate::authoring::problem::{Problem, quote};
use crate::authoring::sprite_plan::{Sheet, SpritePlan, SpriteSource};
use crate::authoring::tiled::{GID_MASK, Layer, Map, Object};

/// How an object is drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// As part of its layer.
    Scenery,
    /// As a sprite, wherever the game moves it.
    Figure,
    /// Where the map has it, in the state that the game gives it.
    Fixture,
    Unseen,
}

impl Role {
    pub fn is_in_picture(self) -> bool {
        matches!(self, Self::Scenery | Self::Fixture)
    }
}

pub fn role(object: &Object, layer: &Layer) -> Role {
    if is_scenery(object, layer) {
        return Role::Scenery;
    }
    match fold(&object.class).as_str() {
        "monster" | "item" | "npc" => Role::Figure,
        "door" | "chest" | "exit" | "light" | "prop" => Role::Fixture,
        "spawn" | "trigger" => Role::Unseen,
        _ => Role::Scenery,
    }
}

/// The placed objects of one level that have a look of their own, and others of their kinds.
#[derive(Default, Serialize)]
pub struct PlacedArt {
    sprites: Vec<Sprite>,
    objects: Vec<Placed>,
}

#[derive(Serialize)]
struct Placed {
    class: String,
    name: String,
    /// The tile that it stands on.
    x: i64,
    y: i64,
    /// An index into the sprites.
    #[serde(skip_serializing_if = "Option::is_none")]
    sprite: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tile: Option<PictureObject>,
    /// It is not always there, so a host draws it only while the view has it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    when: bool,
}

/// What a sprite is made from, so that a hundred rats share one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Source<'a> {
    File { path: &'a str, frame: Option<&'a str> },
    Tile { gid: u32, height_bits: u64 },
}

impl PlacedArt {
    pub fn of(build: &mut Build, blobs: &mut Blobs, map: &Map, grid: &Grid) -> Self {
        let mut art = Self::default();
        let mut made = BTreeMap::new();
        for (layer, object) in map.objects() {
            let role = role(object, layer);
            if !matches!(role, Role::Figure | Role::Fixture) {
                continue;
            }
            let sprite = source_of(object, role).and_then(|source| {
                *made.entry(source).or_insert_with_key(|source| {
                    let sprite = sprite_of(build, blobs, map, object, source);
                    art.sprites.push(build.warnings.keep(sprite)??);
                    Some(art.sprites.len() - 1)
                })
            });
            let shows_tile = role == Role::Fixture && sprite.is_none() && layer.style.visible;
            let (x, y) = Outline::of(map, layer, object).middle_tile();
            let class = fold(&object.class);
            // Props that share a tile, each under its own `when`, are told apart by name.
            let is_named = role == Role::Figure || class == "prop";
            art.objects.push(Placed {
                class,
                name: if is_named { fold(&object.name) } else { String::new() },
                x: x - grid.left,
                y: y - grid.top,
                sprite,
                when: build.has_scripts && object.property("when").is_some_and(|it| !it.is_empty()),
                tile: PictureObject::of(map, grid, layer, object)
                    .filter(|_| shows_tile)
                    .map(|tile| tile.faded(layer.style.opacity)),
            });
        }
        let kind = |placed: &Placed| (placed.class.clone(), placed.name.clone());
        let with_sprites = art.objects.iter().filter(|placed| placed.sprite.is_some());
        let kinds: BTreeSet<_> = with_sprites.map(kind).collect();
        art.objects.retain(|placed| placed.tile.is_some() || kinds.contains(&kind(placed)));
        art
    }

    /// Each kind of item that has a sprite here.
    pub fn item_sprites(&self) -> impl Iterator<Item = (&str, &Sprite)> {
        let items = self.objects.iter().filter(|placed| placed.class == "item");
        items.filter_map(|placed| Some((placed.name.as_str(), &self.sprites[placed.sprite?])))
    }
}

fn source_of(object: &Object, role: Role) -> Option<Source<'_>> {
    let given = |name| object.property(name).filter(|value| !value.is_empty());
    if let Some(path) = given("sprite") {
        return Some(Source::File { path, frame: given("frame") });
    }
    let gid = object.gid.filter(|_| role == Role::Figure)? & GID_MASK;
    Some(Source::Tile { gid, height_bits: object.height.to_bits() })
}

fn sprite_of(
    build: &mut Build,
    blobs: &mut Blobs,
    map: &Map,
    object: &Object,
    source: &Source,
) -> Result<Option<Sprite>, Problem> {
    match *source {
        Source::File { path, frame } => {
            let place = Place { file: &map.path, line: object.line };
            let frame = frame.map(frame_size).transpose().map_err(|why| place.problem(why))?;
            let source = SpriteSource::Sheet(Sheet::new(place.resolved(path), frame));
            Sprite::make(build, blobs, &SpritePlan { source, size: None }).map(Some)
        }
        Source::Tile { gid, .. } => {
            let Some((tileset, id)) = map.tile(gid) else { return Ok(None) };
            let size = object.height.abs() / f64::from(map.tile_height);
            let sprite = Sprite::of_tile(build, blobs, tileset, id)?;
            Ok(sprite.map(|sprite| sprite.sized((size > 0.0).then_some(size))))
        }
    }
}

/// Reads `16x24`, `16, 24` or a list of the two.
fn frame_size(text: &str) -> Result<(u32, u32), String> {
    let sides = text.split(['x', 'X', '×', ',', '\n']).map(|side| side.trim().parse::<u32>());
    match sides.collect::<Vec<_>>()[..] {
        [Ok(width @ 1..), Ok(height @ 1..)] => Ok((width, height)),
        _ => Err(format!("frame must be a width and a height, as in 16x24, not {}", quote(text))),
    }
}
