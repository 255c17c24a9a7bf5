//! Compares each point only with the next from left to right. A far point may lie between a close
//! pair in that order.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|token| token.parse::<f64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let mut points: Vec<_> = (0..next() as usize).map(|_| (next(), next())).collect();
    points.sort_by(|a, b| a.partial_cmp(b).unwrap());
    let distances =
        points.windows(2).map(|pair| (pair[0].0 - pair[1].0).hypot(pair[0].1 - pair[1].1));
    println!("{:.9}", distances.fold(f64::INFINITY, f64::min));
}
