//! Points in the plane: convex polygons, and points of which no three are on a line.

use std::collections::HashSet;

use crate::syntax::Operator;

pub type Point = [i64; 2];
pub type Vector = [i128; 2];

fn difference(from: Point, to: Point) -> Vector {
    [0, 1].map(|axis| i128::from(to[axis]) - i128::from(from[axis]))
}

/// Whether the second turns left from the first. A part may have 65 bits, and so a product 129.
pub fn turns_left([a, b]: Vector, [c, d]: Vector) -> bool {
    let product = |x: i128, y: i128| (x.signum() * y.signum(), x.unsigned_abs() * y.unsigned_abs());
    match (product(a, d), product(b, c)) {
        ((-1, left), (-1, right)) => left < right,
        (left, right) => left > right,
    }
}

/// The shortest whole vector along the same line, which points up, or else to the right.
pub fn direction([x, y]: Vector) -> Option<Vector> {
    let divisor = Operator::Gcd.apply(x, y).filter(|&divisor| divisor != 0)?;
    let divisor = if (y, x) < (0, 0) { -divisor } else { divisor };
    Some([x / divisor, y / divisor])
}

/// Whether they are the corners of a strictly convex polygon, counter-clockwise.
pub fn is_convex(points: &[Point]) -> bool {
    let count = points.len();
    if count < 3 {
        return count < 2 || points[0] != points[1];
    }
    let side = |at: usize| difference(points[at % count], points[(at + 1) % count]);
    let goes_down = |[x, y]: Vector| (y, x) < (0, 0);
    // A star turns only left too, but goes round more than once.
    let rounds = (0..count).filter(|&at| goes_down(side(at)) && !goes_down(side(at + 1))).count();
    rounds == 1 && (0..count).all(|at| turns_left(side(at), side(at + 1)))
}

/// Whether the point is none of the others, and on no line through two of them.
pub fn is_off_lines(point: Point, others: &[Point]) -> bool {
    let mut seen = HashSet::with_capacity(others.len());
    others.iter().all(|&it| direction(difference(point, it)).is_some_and(|it| seen.insert(it)))
}
