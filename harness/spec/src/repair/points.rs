//! The methods that place points: on a convex polygon, or with no three on a line.

use std::sync::Arc;

use super::editor::Editor;
use crate::geometry::{Point, Vector, direction, is_off_lines, turns_left};
use crate::query::{VISITS_PER_PAIR, points};
use crate::sequence::Sequence;

/// For one point, each from twice as far away as the last.
const MOST_DRAWS: u32 = 100;

impl Editor<'_> {
    /// Draws each point that is on a line through two earlier ones again.
    pub fn scatter(&mut self, axes: &[Arc<Sequence>; 2]) -> Option<()> {
        let mut points = points(self.scope, axes).ok()?;
        for at in 0..points.len() {
            let (old, mut draws) = (points[at], 0..MOST_DRAWS);
            while !is_off_lines(points[at], &points[..at]) {
                self.scope.visit(at * VISITS_PER_PAIR).ok()?;
                let reach = 1 << draws.next()?.min(63);
                for (axis, sequence) in axes.iter().enumerate() {
                    points[at][axis] = self.draw(sequence, [at, 0], old[axis], reach)?;
                    self.put(sequence, [at, 0], points[at][axis]);
                }
            }
        }
        Some(())
    }

    /// Stretches a polygon over the box that the points fill, or over a larger one if it needs that.
    pub fn make_convex(&mut self, axes: &[Arc<Sequence>; 2]) -> Option<()> {
        let old = points(self.scope, axes).ok()?;
        let cells = axes[0].cells(self.scope).ok()?;
        let hulls = [self.hull(&axes[0], &cells)?, self.hull(&axes[1], &cells)?];
        // A polygon with more corners and sides to choose from is less regular, and larger.
        let corners = [2, 1].into_iter().find_map(|plenty| {
            let corners = self.polygon(old.len(), plenty);
            let fits = |axis: usize| {
                let (low, high) = extent(&corners, axis);
                high.abs_diff(low) <= hulls[axis].1.abs_diff(hulls[axis].0)
            };
            (fits(0) && fits(1)).then_some(corners)
        })?;
        for (axis, sequence) in axes.iter().enumerate() {
            let ((least, most), (low, high)) = (extent(&corners, axis), extent(&old, axis));
            let width = i128::from(most - least).max(1);
            let scale = (i128::from(high.abs_diff(low)) / width).max(1);
            let start = i128::from(low).min(i128::from(hulls[axis].1) - width * scale);
            for (&cell, corner) in cells.iter().zip(&corners) {
                let value = start + i128::from(corner[axis] - least) * scale;
                self.put(sequence, cell, value.try_into().ok()?);
            }
        }
        Some(())
    }

    /// Some corners of a polygon that has short sides, each in both directions.
    fn polygon(&mut self, count: usize, plenty: usize) -> Vec<Point> {
        let half = (count * plenty).div_ceil(2).max(2);
        let ring = |size: i128| (1 - size..=size).map(move |x| [x, size - x.abs()]);
        let shortest = (1..).flat_map(ring).filter(|&side| direction(side) == Some(side));
        let mut sides: Vec<Vector> = shortest.take(half * plenty).collect();
        self.random.shuffle(&mut sides);
        sides.truncate(half);
        sides.sort_by(|&a, &b| turns_left(b, a).cmp(&turns_left(a, b)));
        let mut corner = [0, 0];
        let mut corners = Vec::new();
        for (sign, side) in [1, -1].into_iter().flat_map(|it| std::iter::repeat(it).zip(&sides)) {
            corner = [0, 1].map(|axis| corner[axis] + sign * side[axis] as i64);
            corners.push(corner);
        }
        let mut kept: Vec<usize> = (0..corners.len()).collect();
        self.random.shuffle(&mut kept);
        kept.truncate(count);
        kept.sort_unstable();
        kept.rotate_left(self.random.below(count));
        kept.into_iter().map(|at| corners[at]).collect()
    }
}

fn extent(points: &[Point], axis: usize) -> (i64, i64) {
    let values = points.iter().map(|point| point[axis]);
    (values.clone().min().unwrap_or(0), values.max().unwrap_or(0))
}
