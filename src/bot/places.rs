//! Places and distances in tiles, as the view gives them.

use crate::script::EntityView;

/// A place or a direction, in tiles.
pub(super) type Point = [f64; 2];

pub(super) fn towards(from: Point, to: Point) -> Point {
    [to[0] - from[0], to[1] - from[1]]
}

pub(super) fn distance(from: Point, to: Point) -> f64 {
    let [across, down] = towards(from, to);
    (across * across + down * down).sqrt()
}

pub(super) fn place(entity: &EntityView) -> Point {
    [entity.x, entity.y]
}

pub(super) fn nearest<'a>(
    entities: &'a [EntityView],
    from: Point,
    wanted: &dyn Fn(&EntityView) -> bool,
) -> Option<&'a EntityView> {
    entities
        .iter()
        .filter(|it| wanted(it))
        .min_by_key(|it| (distance(from, place(it)) * 64.0) as u32)
}
