//! A map's warps, as it names their destinations, and what can be walked to from its spawns.

use super::objects::Placed;
use crate::authoring::build::{Build, Place};
use crate::authoring::report::ObjectReport;
use crate::authoring::tiled;
use crate::content::{Mode, Object};

pub const CLASS: &str = "warp";
pub const PROPERTIES: [&str; 2] = ["to", "at"];

/// A warp whose names can be looked up only once every level has been read.
#[derive(Clone)]
pub struct Warp {
    pub line: u32,
    pub to: String,
    pub at: Option<String>,
}

/// Numbers the parts of a level that walls keep apart.
pub type Region = u32;

pub struct Spawn {
    pub name: String,
    pub region: Region,
}

/// One tile of a warp or an exit.
pub struct WayOut {
    /// Its index among the level's objects.
    pub object: usize,
    pub region: Region,
    /// None for an exit.
    pub warp: Option<Warp>,
}

/// How players come into a level and go out of it.
pub struct Passages {
    pub spawns: Vec<Spawn>,
    pub ways_out: Vec<WayOut>,
}

pub fn is_of_class(object: &tiled::Object) -> bool {
    object.class.trim().eq_ignore_ascii_case(CLASS)
}

/// The warp that an object of that class is. Maps that were made for other engines have such
/// objects too, so one that is not ours only gets a warning.
pub fn read(build: &mut Build, place: Place, object: &tiled::Object) -> Option<Warp> {
    let [to, at] =
        PROPERTIES.map(|name| object.property(name).map(str::trim).filter(|it| !it.is_empty()));
    let why_ignored = match (to, build.mode) {
        (Some(to), Mode::Open) => {
            return Some(Warp { line: place.line, to: to.into(), at: at.map(String::from) });
        }
        (Some(_), Mode::Run) => "warps work only with mode = \"open\" in world.toml",
        (None, _) => "it has no property \"to\" to name a level",
    };
    build.warnings.push(place.problem(format!("the warp is ignored: {why_ignored}")));
    None
}

impl Passages {
    /// Those of a generated level, all of which can be walked through.
    pub fn of_generated() -> Self {
        let spawn = Spawn { name: String::new(), region: 0 };
        Self { spawns: vec![spawn], ways_out: vec![WayOut { object: 0, region: 0, warp: None }] }
    }

    pub fn of_map(
        objects: &[Placed],
        reports: &[ObjectReport],
        region_of: impl Fn(&Placed) -> Region,
    ) -> Self {
        let mut passages = Self { spawns: Vec::new(), ways_out: Vec::new() };
        for (object, placed) in objects.iter().enumerate() {
            let region = region_of(placed);
            match placed.placement.object {
                Object::Spawn => {
                    let name = reports[placed.report].name.trim().into();
                    passages.spawns.push(Spawn { name, region });
                }
                Object::Exit | Object::Warp(_) => {
                    passages.ways_out.push(WayOut { object, region, warp: placed.warp.clone() });
                }
                _ => {}
            }
        }
        passages
    }
}
