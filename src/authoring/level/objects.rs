//! What each class of object means, and where its objects stand.

use std::collections::BTreeSet;

use super::class::{CLASSES, Class};
use super::grid::Grid;
use super::outline::Outline;
use super::properties::Reader;
use super::shapes::Filler;
use super::story;
use super::warps::{self, Warp};
use crate::authoring::build::{Build, Place};
use crate::authoring::files::fold;
use crate::authoring::names::Names;
use crate::authoring::problem::{Problem, SLIP_LIKENESS, nearest, quote};
use crate::authoring::report::ObjectReport;
use crate::authoring::tiled::{self, Map};
use crate::content::story::ConditionKey;
use crate::content::{Destination, Object, Placement, Rules};
use crate::limits::MAX_OBJECTS;

pub struct Placed {
    pub placement: Placement,
    pub line: u32,
    /// Its index among the reports.
    pub report: usize,
    pub warp: Option<Warp>,
}

/// What an object is, wherever it stands.
struct Made {
    object: Object,
    when: Option<ConditionKey>,
    line: u32,
    warp: Option<Warp>,
}

#[derive(Default)]
pub struct Objects {
    pub placed: Vec<Placed>,
    pub reports: Vec<ObjectReport>,
}

impl Objects {
    /// Places the object of the latest report on each of its tiles. False if it has none.
    fn add(&mut self, class: &str, made: &Made, tiles: impl Iterator<Item = (u16, u16)>) -> bool {
        let (before, report) = (self.placed.len(), self.reports.len() - 1);
        for (x, y) in tiles.take(MAX_OBJECTS + 1) {
            let placement = Placement { x, y, object: made.object.clone(), when: made.when };
            self.placed.push(Placed {
                placement,
                line: made.line,
                report,
                warp: made.warp.clone(),
            });
        }
        let is_placed = self.placed.len() > before;
        self.reports[report].class = class.into();

        self.reports[report].ignored &= !is_placed;
        is_placed
    }
}

pub fn too_many(map: &Map) -> Problem {
    let message = format!("the map has too many objects; the limit for a level is {MAX_OBJECTS}");
    Problem::in_file(&map.path, message)
}

pub fn place(
    build: &mut Build,
    map: &Map,
    grid: &Grid,
    rules: &Rules,
    names: &Names,
) -> Result<Objects, Problem> {
    let mut objects = Objects::default();
    let (mut ignored_classes, mut doors) = (BTreeSet::new(), BTreeSet::new());
    let mut filler = Filler::new(&map.path, grid);
    let mut unused = BTreeSet::new();
    for (layer, object) in map.objects() {
        let place = Place { file: &map.path, line: object.line };
        let (class, outline) = (Class::of(object, layer), Outline::of(map, layer, object));
        let (x, y) = outline.middle_tile();
        let tile = grid.tile(x, y);

        objects.reports.push(ObjectReport {
            class: class.map_or(object.class.as_str(), |class| class.name()).into(),
            name: object.name.clone(),
            x: x - grid.left,
            y: y - grid.top,
            ignored: class.is_none_or(|class| class != Class::Collision && tile.is_none()),
        });
        let mut warp = None;
        if warps::is_of_class(object) {
            warp = warps::read(build, place, object);
            if warp.is_none() {
                continue;
            }
        } else if class.is_none() && !object.is_in_story {
            if !story::warn_if_unclaimed(build, place, object)
                && let Some(message) = why_ignored(object, names, &mut ignored_classes)
            {
                build.warnings.push(place.problem(message));
            }
            continue;
        }
        let mut reader = Reader::new(build, place, object, rules, names);
        let (name, read) = match (class, story::class_of(object)) {
            (Some(class), _) => (class.name(), reader.read(class)),
            (None, Some((name, _))) => (name, story::read(&mut reader, object)),
            (None, None) => (warps::CLASS, Some(Object::Warp(Destination::default()))),
        };
        // Walls are part of the terrain, and players must always have somewhere to arrive.
        let when = if matches!(class, Some(Class::Spawn | Class::Collision)) {
            None
        } else {
            reader.when()
        };
        if warp.is_none() {
            reader.warn_of_unused(name, &mut unused);
        }
        let Some(read) = read else { continue };
        let tiles = match read {
            Object::Warp(_) | Object::Trigger { .. } => {
                covered_tiles(&mut filler, &outline)?.take(MAX_OBJECTS + 1).collect()
            }
            _ if read.is_door() && tile.is_some() => door_tiles(&mut filler, &outline, &mut doors)?,
            _ => Vec::from_iter(tile),
        };
        let is_covered_door = read.is_door() && tile.is_some();
        let made = Made { object: read, when, line: object.line, warp };
        if !objects.add(name, &made, tiles.into_iter()) && !is_covered_door {
            let message = format!("the {name} at ({x}, {y}) is outside the map, and is left out");
            build.warnings.push(place.problem(message));
        }
        if objects.placed.len() > MAX_OBJECTS {
            return Err(too_many(map));
        }
    }
    Ok(objects)
}

fn covered_tiles(
    filler: &mut Filler,
    outline: &Outline,
) -> Result<impl Iterator<Item = (u16, u16)> + use<>, Problem> {
    Ok(filler.cover(outline)?.into_iter().flat_map(|(y, columns)| columns.map(move |x| (x, y))))
}

/// A door fills each tile under it that has none yet, or a wide gate would have a gap.
fn door_tiles(
    filler: &mut Filler,
    outline: &Outline,
    doors: &mut BTreeSet<(u16, u16)>,
) -> Result<Vec<(u16, u16)>, Problem> {
    let tiles = covered_tiles(filler, outline)?;
    Ok(tiles.filter(|&tile| doors.insert(tile)).take(MAX_OBJECTS + 1).collect())
}

/// The warning for an object that the game leaves out, once for each class.
fn why_ignored(
    object: &tiled::Object,
    names: &Names,
    seen: &mut BTreeSet<String>,
) -> Option<String> {
    if object.class.trim().is_empty() {
        let meant = Class::named(&object.name)
            .or(names.monsters.find(&object.name).map(|_| Class::Monster))
            .or(names.items.find(&object.name).map(|_| Class::Item));
        let Some(meant) = meant else {
            let is_shape = object.gid.is_none() && !object.is_text;
            return (is_shape && seen.insert(String::new()))
                .then(|| "shapes and points that have no class are ignored".into());
        };
        let (name, class) = (quote(&object.name), meant.name());
        return Some(format!(
            "the object {name} has no class, so it is ignored; set its class to \"{class}\""
        ));
    }
    seen.insert(fold(&object.class)).then(|| {
        let message = format!("objects of class {} are ignored", quote(&object.class));
        match nearest(
            &object.class,
            CLASSES
                .iter()
                .map(|&(name, _)| name)
                .chain([warps::CLASS])
                .chain(story::CLASSES.map(|(name, _)| name)),
        ) {
            Some((near, likeness)) if likeness > SLIP_LIKENESS => {
                format!("{message}; did you mean \"{near}\"?")
            }
            _ => message,
        }
    })
}
