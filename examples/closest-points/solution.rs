//! Sweeps from left to right, and keeps the points near the sweep line ordered by height.

use std::collections::BTreeSet;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|token| token.parse::<f64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let n = next() as usize;
    let mut thousandths = || (next() * 1000.0).round() as i64;
    let mut points: Vec<_> = (0..n).map(|_| (thousandths(), thousandths())).collect();
    points.sort_unstable();
    let mut near = BTreeSet::new();
    let (mut best, mut oldest) = (1e9_f64, 0);
    for &(x, y) in &points {
        let reach = best.ceil() as i64;
        while points[oldest].0 < x - reach {
            near.remove(&(points[oldest].1, points[oldest].0));
            oldest += 1;
        }
        for &(other_y, other_x) in near.range((y - reach, i64::MIN)..=(y + reach, i64::MAX)) {
            best = best.min(((x - other_x) as f64).hypot((y - other_y) as f64));
        }
        near.insert((y, x));
    }
    println!("{:.9}", best / 1000.0);
}
