//! Which tiles an object covers. Lengths here are in tiles.

use std::ops::Range;

use super::grid::Grid;
use super::outline::{Outline, Point};
use crate::authoring::limits::MAX_SHAPE_STEPS;
use crate::authoring::problem::Problem;
use crate::authoring::tiled::Shape;

/// A row with a run of its columns, as the level numbers them.
pub type Run = (u16, Range<u16>);

/// Finds the tiles under shapes, within a bound on the work for one map.
pub struct Filler<'a> {
    file: &'a str,
    grid: &'a Grid,
    steps: usize,
    runs: Vec<Run>,
}

impl<'a> Filler<'a> {
    pub fn new(file: &'a str, grid: &'a Grid) -> Self {
        Self { file, grid, steps: 0, runs: Vec::new() }
    }

    /// The tiles whose centres a shape covers, or that a line or a thin shape passes through.
    pub fn cover(&mut self, outline: &Outline) -> Result<Vec<Run>, Problem> {
        let line = outline.object.line;
        let mut corners = outline.corners();
        self.spend(corners.len(), line)?;
        match (&outline.object.shape, outline.spine()) {
            (Shape::Polyline(_), _) => self.trace(&corners, line)?,
            (Shape::Rectangle | Shape::Ellipse | Shape::Capsule, Some(spine)) => {
                self.trace(&spine, line)?
            }
            _ => {
                corners.extend(corners.first().copied());
                self.fill(&corners, line)?;
                if self.runs.is_empty() {
                    self.trace(&corners, line)?;
                }
            }
        }
        Ok(std::mem::take(&mut self.runs))
    }

    fn fill(&mut self, corners: &[Point], line: u32) -> Result<(), Problem> {
        let mut crossings = Vec::new();
        for edge in corners.windows(2) {
            let (upper, lower) = by_height(edge);
            let rows = self.rows((upper.1 - 0.5).ceil(), (lower.1 - 0.5).ceil());
            // A crossing is stored and sorted, so it costs more than a tile does.
            self.spend(8 * rows.clone().count(), line)?;
            crossings.extend(rows.map(|row| (row, x_at(upper, lower, row as f64 + 0.5))));
        }
        crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for [(row, from), (_, to)] in crossings.as_chunks::<2>().0 {
            self.add_run(*row, (from - 0.5).ceil(), (to - 0.5).ceil(), line)?;
        }
        Ok(())
    }

    fn trace(&mut self, points: &[Point], line: u32) -> Result<(), Problem> {
        for segment in points.windows(2) {
            let (upper, lower) = by_height(segment);
            let rows = self.rows(upper.1.floor(), lower.1.floor() + 1.0);
            self.spend(8 * rows.clone().count(), line)?;
            for row in rows {
                let (top, bottom) = (row as f64, row as f64 + 1.0);
                let from = if upper.1 < top { x_at(upper, lower, top) } else { upper.0 };
                let to = if lower.1 > bottom { x_at(upper, lower, bottom) } else { lower.0 };
                self.add_run(row, from.min(to).floor(), from.max(to).floor() + 1.0, line)?;
            }
        }
        Ok(())
    }

    fn rows(&self, from: f64, to: f64) -> Range<i64> {
        (from as i64).max(self.grid.top)
            ..(to as i64).min(self.grid.top + i64::from(self.grid.height))
    }

    fn add_run(&mut self, row: i64, from: f64, to: f64, line: u32) -> Result<(), Problem> {
        let column = |x: f64| (x - self.grid.left as f64).clamp(0.0, self.grid.width.into()) as u16;
        let columns = column(from)..column(to);
        self.spend(columns.len() / 16, line)?;
        if !columns.is_empty() {
            self.runs.push(((row - self.grid.top) as u16, columns));
        }
        Ok(())
    }

    pub fn steps(&self) -> usize {
        self.steps
    }

    pub fn spend(&mut self, steps: usize, line: u32) -> Result<(), Problem> {
        self.steps += steps;
        if self.steps > MAX_SHAPE_STEPS {
            let message =
                "the map's shapes are past the limit in size and number; draw them as tiles";
            return Err(Problem::at(self.file, line, message));
        }
        Ok(())
    }
}

fn by_height(ends: &[Point]) -> (Point, Point) {
    if ends[0].1 <= ends[1].1 { (ends[0], ends[1]) } else { (ends[1], ends[0]) }
}

fn x_at(upper: Point, lower: Point, y: f64) -> f64 {
    upper.0 + (lower.0 - upper.0) * (y - upper.1) / (lower.1 - upper.1)
}
