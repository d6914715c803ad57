//! Where an object stands. Lengths here are in tiles, unless they are named as pixels.

use std::f64::consts::TAU;

use crate::authoring::tiled::{Layer, Map, Object, Shape};

pub type Point = (f64, f64);

/// Keeps a line that runs exactly along a tile's edge, or was rounded when turned, on one side.
pub(super) const NUDGE: f64 = 1e-6;
const ELLIPSE_CORNERS: u32 = 64;

/// An object where it stands, with its layer's offset, its anchor and its rotation.
pub struct Outline<'a> {
    pub object: &'a Object,
    origin_pixels: Point,
    tile_pixels: Point,
    rotation_sin_cos: (f64, f64),
    /// For a shape that is drawn on a tile: where each pixel of that tile is in the map.
    tile_to_map: Option<&'a dyn Fn(Point) -> Point>,
}

impl<'a> Outline<'a> {
    pub fn of(map: &Map, layer: &Layer, object: &'a Object) -> Self {
        Self::moved(map, object, layer.style.offset_pixels)
    }

    /// A shape from the collision editor.
    pub fn on_tile(map: &Map, shape: &'a Object, to_map: &'a dyn Fn(Point) -> Point) -> Self {
        Self { tile_to_map: Some(to_map), ..Self::moved(map, shape, (0.0, 0.0)) }
    }

    fn moved(map: &Map, object: &'a Object, (dx, dy): Point) -> Self {
        let tile_pixels = (map.tile_width.into(), map.tile_height.into());
        let rotation_sin_cos = object.rotation_degrees.to_radians().sin_cos();
        Self {
            object,
            origin_pixels: (object.x + dx, object.y + dy),
            tile_pixels,
            rotation_sin_cos,
            tile_to_map: None,
        }
    }

    /// The tile that the object's middle is on.
    pub fn middle_tile(&self) -> (i64, i64) {
        let (Shape::Polygon(points) | Shape::Polyline(points)) = &self.object.shape else {
            return tile_of(self.box_point(0.5, 0.5));
        };
        let middle = |along: fn(&Point) -> f64| {
            let ends = [f64::min, f64::max].map(|pick| points.iter().map(along).reduce(pick));
            ends.into_iter().flatten().sum::<f64>() / 2.0
        };
        tile_of(self.place((middle(|point| point.0), middle(|point| point.1))))
    }

    /// The bottom left tile of a tile object, from which a large tile is drawn.
    pub fn foot_tile(&self) -> (i64, i64) {
        if self.object.rotation_degrees != 0.0 {
            return self.middle_tile();
        }
        let (x, y) = self.box_point(0.0, 1.0);
        tile_of((x + 0.5, y - 0.5))
    }

    /// A point of the object's box, by shares of its width and height.
    fn box_point(&self, across: f64, down: f64) -> Point {
        let Object { anchor, width, height, .. } = self.object;
        self.place(((across - anchor.0) * width, (down - anchor.1) * height))
    }

    /// A point of the object, in the map's pixels.
    pub fn pixels(&self, (x, y): Point) -> Point {
        let (sin, cos) = self.rotation_sin_cos;
        let (left, top) = self.origin_pixels;
        let turned = (left + x * cos - y * sin, top + x * sin + y * cos);
        self.tile_to_map.map_or(turned, |to_map| to_map(turned))
    }

    fn place(&self, point: Point) -> Point {
        let (x, y) = self.pixels(point);
        (x / self.tile_pixels.0 + NUDGE, y / self.tile_pixels.1 + NUDGE)
    }

    /// The lengths of the box's sides, on a tile as that tile is scaled.
    fn size(&self) -> Point {
        if self.tile_to_map.is_none() {
            let Object { width, height, .. } = self.object;
            return (width.abs() / self.tile_pixels.0, height.abs() / self.tile_pixels.1);
        }
        let corner = self.box_point(0.0, 0.0);
        let from_corner = |(x, y): Point| (x - corner.0).hypot(y - corner.1) + NUDGE;
        (from_corner(self.box_point(1.0, 0.0)), from_corner(self.box_point(0.0, 1.0)))
    }

    /// The line along a box that is too thin to be sure of covering the centres of its tiles.
    pub fn spine(&self) -> Option<[Point; 2]> {
        let (across, down) = self.size();
        // Ending half a tile short keeps a wall that overhangs by a pixel off the next tile.
        let inset = (0.5 / across.max(down)).min(0.5);
        (across.min(down) < 1.0).then(|| match across < down {
            true => [self.box_point(0.5, inset), self.box_point(0.5, 1.0 - inset)],
            false => [self.box_point(inset, 0.5), self.box_point(1.0 - inset, 0.5)],
        })
    }

    pub fn corners(&self) -> Vec<Point> {
        match &self.object.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => {
                points.iter().map(|&point| self.place(point)).collect()
            }
            Shape::Rectangle => [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
                .map(|(x, y)| self.box_point(x, y))
                .into(),
            Shape::Ellipse => (0..ELLIPSE_CORNERS)
                .map(|corner| (TAU * f64::from(corner) / f64::from(ELLIPSE_CORNERS)).sin_cos())
                .map(|(sin, cos)| self.box_point(0.5 + cos / 2.0, 0.5 + sin / 2.0))
                .collect(),
            Shape::Capsule => self.capsule_corners(),
        }
    }

    /// Two half circles, at the ends of the box's longer side.
    fn capsule_corners(&self) -> Vec<Point> {
        let (width, height) = (self.object.width.abs(), self.object.height.abs());
        let radius = width.min(height) / 2.0;
        let share = |turn: f64, side: f64| {
            0.5 + (turn * radius + turn.signum() * (side / 2.0 - radius)) / side.max(NUDGE)
        };
        (0..ELLIPSE_CORNERS)
            .map(|corner| (TAU * (f64::from(corner) + 0.5) / f64::from(ELLIPSE_CORNERS)).sin_cos())
            .map(|(sin, cos)| self.box_point(share(cos, width), share(sin, height)))
            .collect()
    }
}

pub(super) fn tile_of((x, y): Point) -> (i64, i64) {
    (x.floor() as i64, y.floor() as i64)
}
