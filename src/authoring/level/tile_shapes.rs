//! The cells under the shapes that a tile was given in Tiled's collision editor.

use super::grid::Grid;
use super::outline::{Outline, Point};
use super::shapes::{Filler, Run};
use crate::authoring::problem::Problem;
use crate::authoring::tiled::{FLIP_DIAGONAL, FLIP_X, FLIP_Y, Layer, Map, Object, Tileset};

/// The cells around a tile's own that its shapes may reach.
const AROUND: Grid = Grid { left: -256, top: -256, width: 512, height: 512 };

/// The cells that a tile of a layer makes solid, counted from its own.
pub fn footprint(
    filler: &mut Filler,
    map: &Map,
    layer: &Layer,
    gid: u32,
) -> Result<Vec<(i64, i64)>, Problem> {
    let Some((tileset, id)) = map.tile(gid) else { return Ok(Vec::new()) };
    let cell = (f64::from(map.tile_width), f64::from(map.tile_height));
    let size = if tileset.fits_grid { cell } else { tileset.tile_size(id) };
    // The layer's cells are already moved by the whole tiles of its offset.
    let (shift, offset) = (map.shift(layer), layer.style.offset_pixels);
    let corner = (offset.0 - shift.0 as f64 * cell.0, offset.1 - shift.1 as f64 * cell.1 + cell.1);
    let to_map = |point| {
        let (x, y) = in_box(tileset, id, gid, size, point);
        (corner.0 + x, corner.1 + y)
    };
    let mut around = Filler::new(&map.path, &AROUND);
    let runs = cover(&mut around, map, gid, &to_map)?;
    let cells = runs.into_iter().flat_map(|(y, columns)| {
        columns.map(move |x| (i64::from(x) + AROUND.left, i64::from(y) + AROUND.top))
    });
    filler.spend(16 * around.steps(), layer.line)?;
    Ok(cells.collect())
}

/// The cells that a tile object makes solid.
pub fn under_object(
    filler: &mut Filler,
    map: &Map,
    layer: &Layer,
    object: &Object,
) -> Result<Vec<Run>, Problem> {
    let Some((gid, (tileset, id))) = object.gid.and_then(|gid| Some((gid, map.tile(gid)?))) else {
        return Ok(Vec::new());
    };
    let outline = Outline::of(map, layer, object);
    let Object { width, height, anchor, .. } = *object;
    let to_map = |point| {
        let (x, y) = in_box(tileset, id, gid, (width, height), point);
        outline.pixels((x - anchor.0 * width, y + (1.0 - anchor.1) * height))
    };
    cover(filler, map, gid, &to_map)
}

fn cover(
    filler: &mut Filler,
    map: &Map,
    gid: u32,
    to_map: &dyn Fn(Point) -> Point,
) -> Result<Vec<Run>, Problem> {
    let mut runs = Vec::new();
    for shape in map.entry(gid).iter().flat_map(|tile| &tile.shapes) {
        // A point marks a place on the tile, such as where to hang a lamp.
        if !shape.is_point() {
            runs.extend(filler.cover(&Outline::on_tile(map, shape, to_map))?);
        }
    }
    Ok(runs)
}

/// Where a pixel of a tile lands, from the bottom left of the box that the tile is drawn in.
fn in_box(tileset: &Tileset, id: u32, gid: u32, (width, height): Point, (x, y): Point) -> Point {
    let own = tileset.tile_size(id);
    let mut scale = (width / own.0.max(1.0), height / own.1.max(1.0));
    if tileset.keeps_aspect {
        scale = (scale.0.min(scale.1), scale.0.min(scale.1));
    }
    let from_middle = ((x - own.0 / 2.0) * scale.0, (y - own.1 / 2.0) * scale.1);
    let ((x, y), (across, down)) = match gid & FLIP_DIAGONAL {
        0 => (from_middle, (width, height)),
        _ => ((from_middle.1, from_middle.0), (height, width)),
    };
    let sign = |flip: u32| if gid & flip == 0 { 1.0 } else { -1.0 };
    (
        x * sign(FLIP_X) + across / 2.0 + tileset.offset_pixels.0 * scale.0,
        y * sign(FLIP_Y) - down / 2.0 + tileset.offset_pixels.1 * scale.1,
    )
}
