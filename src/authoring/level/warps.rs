//! A map's warps, as it names their destinations.

use crate::authoring::build::{Build, Place};
use crate::authoring::tiled;
use crate::content::Mode;

pub const CLASS: &str = "warp";
pub const PROPERTIES: [&str; 2] = ["to", "at"];

/// A warp whose names can be looked up only once every level has been read.
#[derive(Clone)]
pub struct Warp {
    pub line: u32,
    pub to: String,
    pub at: Option<String>,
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
