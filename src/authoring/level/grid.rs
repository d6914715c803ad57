//! The rectangle of a map that becomes the level.

use super::class::Class;
use super::outline::Outline;
use crate::authoring::problem::Problem;
use crate::authoring::tiled::Map;
use crate::limits::MAX_MAP_SIDE;

/// Its methods take tiles as Tiled numbers them, which may be negative.
pub struct Grid {
    pub left: i64,
    pub top: i64,
    pub width: u16,
    pub height: u16,
}

impl Grid {
    /// A finite map's own size. An infinite one is cropped to its tiles and the objects that count,
    /// whatever its chunks, so that it makes the same level as its finite twin.
    pub fn around(map: &Map) -> Result<Self, Problem> {
        if let Some((width, height)) = map.size {
            return Ok(Self { left: 0, top: 0, width: width as u16, height: height as u16 });
        }
        let tiles = map.layers.iter().flat_map(|layer| map.cells(layer)).map(|(x, y, _)| (x, y));
        let objects = map.layers.iter().flat_map(|layer| {
            let counts = |object: &&_| {
                Class::of(object, layer).is_some_and(|class| class != Class::Collision)
            };
            layer
                .objects
                .iter()
                .filter(counts)
                .map(|object| Outline::of(map, layer, object).middle_tile())
        });
        let bounds = tiles.chain(objects).map(|(x, y)| [x, y, x, y]);
        let grow = |a: [i64; 4], b: [i64; 4]| {
            [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
        };
        let Some([left, top, right, bottom]) = bounds.reduce(grow) else {
            return Err(Problem::in_file(
                &map.path,
                "the map is infinite and empty; draw some tiles",
            ));
        };
        let (width, height) = (right - left + 1, bottom - top + 1);
        if width.max(height) > MAX_MAP_SIDE.into() {
            let message = format!(
                "the map is too large: its tiles and objects span {width}×{height} tiles, from \
                 ({left}, {top}) to ({right}, {bottom}), and the limit is \
                 {MAX_MAP_SIDE}×{MAX_MAP_SIDE}"
            );
            return Err(Problem::in_file(&map.path, message));
        }
        Ok(Self { left, top, width: width as u16, height: height as u16 })
    }

    pub fn area(&self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// A tile's column and row in the level, if it is inside.
    pub fn tile(&self, x: i64, y: i64) -> Option<(u16, u16)> {
        let (x, y) = (u16::try_from(x - self.left).ok()?, u16::try_from(y - self.top).ok()?);
        (x < self.width && y < self.height).then_some((x, y))
    }

    /// The index of one of the level's tiles, row by row.
    pub fn index(&self, (x, y): (u16, u16)) -> usize {
        usize::from(y) * usize::from(self.width) + usize::from(x)
    }
}
