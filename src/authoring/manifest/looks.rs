//! The keys that say how things look and sound: `sprite`, `sound`, `light`, `music` and `[sounds]`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::table::{Table, Value};
use crate::authoring::build::Reference;
use crate::authoring::files::fold;
use crate::authoring::limits::{MAX_FRAMES, MAX_SHEET_ROWS, MAX_TILE_PIXELS};
use crate::authoring::names::COIN;
use crate::authoring::numbers::Unit;
use crate::authoring::problem::{Problem, unknown};
use crate::authoring::sprite_plan::{DIRECTIONS, Sheet, SpritePlan, SpriteSource};
use crate::content::{Rules, TILE};

pub const LIGHTS: [(&str, Light); 3] =
    [("day", Light::Day), ("dusk", Light::Dusk), ("dark", Light::Dark)];

/// The keys of `[sounds]`.
const EVENTS: [&str; 10] =
    ["swing", "hit", "kill", "hurt", "blast", "pick_up", "level_up", "wave", "victory", "wipe"];

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Light {
    Day,
    Dusk,
    Dark,
}

/// What a level's table says. It overrides the properties of its map.
#[derive(Default)]
pub struct LevelLooks {
    pub light: Option<Light>,
    pub music: Option<Reference>,
    pub walls_block_sight: Option<bool>,
}

#[derive(Default)]
pub struct Looks {
    /// By section and folded name.
    pub kinds: BTreeMap<(&'static str, String), KindLooks>,
    pub events: Vec<(&'static str, Reference)>,
}

#[derive(Clone, Default)]
pub struct KindLooks {
    pub sprite: Option<SpritePlan>,
    pub sound: Option<Reference>,
    /// The `look` that its own table gives, and a problem at that line.
    look: Option<(String, Problem)>,
}

impl LevelLooks {
    pub fn read(table: &mut Table) -> Self {
        let walls_block_sight = table.get("walls_block_sight");
        if let Some(value) = walls_block_sight.filter(|_| table.has("generate")) {
            value.fail("walls_block_sight is for a map; a generated level's walls always do");
        }
        Self {
            walls_block_sight: walls_block_sight.and_then(Value::flag),
            light: table.get("light").and_then(|value| value.choice(&LIGHTS)),
            music: table.get("music").and_then(Value::file),
        }
    }
}

impl Looks {
    /// Reads the `sprite` and `sound` of one kind, over those of the kind that it is `like`.
    pub fn read(&mut self, section: &'static str, name: &str, table: &mut Table) {
        let given = |key| table.peek(key).and_then(Value::as_text);
        let model = given("like").and_then(|like| self.kinds.get(&(section, fold(like))));
        let mut looks = KindLooks { look: None, ..model.cloned().unwrap_or_default() };
        if let (Some(look), Some(value)) = (given("look").map(str::trim), table.peek("look")) {
            looks.sprite = None;
            looks.look = Some((look.into(), value.problem("")));
        }
        table.set("sprite", &mut looks.sprite, |value| sprite(value).map(Some));
        table.set("sound", &mut looks.sound, |value| value.file().map(Some));
        self.kinds.insert((section, fold(name)), looks);
    }

    pub fn read_events(&mut self, mut table: Table) {
        for event in EVENTS {
            self.events.extend(table.get(event).and_then(Value::file).map(|file| (event, file)));
        }
        table.finish();
    }

    /// A warning for each `look` that is neither built in nor a kind with a sprite.
    pub fn unknown_looks(&self) -> Vec<Problem> {
        let built_in = Rules::built_in();
        let check = |((section, _), looks): (&(&str, String), &KindLooks)| {
            let (look, place) = looks.look.as_ref().filter(|_| looks.sprite.is_none())?;
            let mut known: Vec<&str> = match *section {
                "attacks" => built_in.attacks.iter().map(|kind| kind.look.as_str()).collect(),
                "items" => {
                    built_in.items.iter().map(|kind| kind.look.as_str()).chain([COIN]).collect()
                }
                _ => built_in.monsters.iter().map(|kind| kind.look.as_str()).collect(),
            };
            let own =
                self.kinds.iter().filter(|(key, it)| key.0 == *section && it.sprite.is_some());
            known.extend(own.map(|((_, name), _)| name.as_str()));
            let is_known = known.contains(&fold(look).as_str());
            (!is_known).then(|| Problem { message: unknown("look", look, known), ..place.clone() })
        };
        self.kinds.iter().filter_map(check).collect()
    }
}

/// Reads `"FILE"`, `{ image, frame, … }` or `{ tileset, tile }`.
fn sprite(value: Value) -> Option<SpritePlan> {
    if !value.is_table() {
        let source = SpriteSource::Sheet(Sheet::new(value.file()?, None));
        return Some(SpritePlan { source, size: None });
    }
    let mut table = value.table()?;
    let size = table.get("size").and_then(|size| size.number(Unit::Tiles, TILE / 8..=16 * TILE));
    let is_tile = table.has("tileset") || table.has("tile");
    let source = if is_tile { tile(&mut table) } else { sheet(&mut table) };
    let needed: &[&str] = if is_tile { &["tileset", "tile"] } else { &["image"] };
    if table.finish() {
        for key in needed.iter().filter(|key| !table.has(key)) {
            value.fail(format!("the sprite needs {key}"));
        }
    }
    Some(SpritePlan { source: source?, size: size.map(|size| f64::from(size) / f64::from(TILE)) })
}

fn tile(table: &mut Table) -> Option<SpriteSource> {
    let tileset = table.get("tileset").and_then(Value::file);
    let id = table.get("tile").and_then(|id| id.number(Unit::Whole, 0..=u32::MAX));
    Some(SpriteSource::Tile { tileset: tileset?, id: id? })
}

fn sheet(table: &mut Table) -> Option<SpriteSource> {
    let image = table.get("image").and_then(Value::file);
    let frame = table.get("frame").and_then(frame_size);
    let frames = table.get("frames").and_then(|it| it.number(Unit::Whole, 1..=MAX_FRAMES as u32));
    let frame_ms = table.get("frame_s").and_then(|it| it.number(Unit::Seconds, 10..=60_000));
    let rows = table.get("rows").map(rows).unwrap_or_default();
    if table.has("frame") && frame.is_none() {
        return None;
    }
    let usual = Sheet::new(image?, frame);
    let frame_ms = frame_ms.unwrap_or(usual.frame_ms);
    Some(SpriteSource::Sheet(Sheet { frames, frame_ms, rows, ..usual }))
}

fn frame_size(value: Value) -> Option<(u32, u32)> {
    let [width, height] = value.list(usize::MAX)[..] else {
        value.fail("frame must be a width and a height in pixels, as in [16, 24]");
        return None;
    };
    let pixels = |side: Value| side.number(Unit::Whole, 1..=MAX_TILE_PIXELS);
    pixels(width).zip(pixels(height))
}

/// Reads `["up", "left"]`, which names the rows from the top, or `{ up = 8, left = 9 }`.
fn rows(value: Value) -> Vec<(String, u32)> {
    let mut poses = vec!["walk".to_owned(), "idle".into(), "attack".into(), "fallen".into()];
    for direction in DIRECTIONS {
        poses.extend([
            direction.into(),
            format!("idle_{direction}"),
            format!("attack_{direction}"),
        ]);
    }
    let pose = |place: Value, name: &str| {
        let known = poses.iter().find(|pose| **pose == fold(name)).cloned();
        place.check(known.ok_or_else(|| unknown("row", name, poses.iter().map(String::as_str))))
    };
    if value.is_table() {
        let read = |row: Value| pose(row, row.key).zip(row.number(Unit::Whole, 0..=u32::MAX));
        return value.entries(MAX_SHEET_ROWS).into_iter().filter_map(read).collect();
    }
    let listed = value.list(MAX_SHEET_ROWS).into_iter().zip(0..);
    // An empty name skips its row.
    let read = |(name, row): (Value, u32)| {
        Some((pose(name, name.text().filter(|name| !name.is_empty())?)?, row))
    };
    listed.filter_map(read).collect()
}
