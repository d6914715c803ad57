//! The rules' lengths as the view gives them.

use crate::content::TILE;

pub(super) fn tiles(units: i32) -> f64 {
    f64::from(units) / f64::from(TILE)
}
