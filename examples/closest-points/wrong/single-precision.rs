//! Reads coordinates as `f32`, which cannot hold three decimals of a number in the thousands.

use std::collections::BTreeSet;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|token| token.parse::<f32>().unwrap());
    let mut next = || numbers.next().unwrap();
    let n = next() as usize;
    let mut millionths = || (f64::from(next()) * 1e6).round() as i64;
    let mut points: Vec<_> = (0..n).map(|_| (millionths(), millionths())).collect();
    points.sort_unstable();
    let mut near = BTreeSet::new();
    let (mut best, mut oldest) = (1e12_f64, 0);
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
    println!("{:.9}", best / 1e6);
}
