//! How players come into a level and go out of it, and what can be walked to from where.

use super::objects::Placed;
use super::warps::Warp;
use crate::authoring::report::ObjectReport;
use crate::content::Object;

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
