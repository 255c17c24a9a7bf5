//! Measures every pair.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|token| token.parse::<f64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let points: Vec<_> = (0..next() as usize).map(|_| (next(), next())).collect();
    let mut best = f64::INFINITY;
    for (index, a) in points.iter().enumerate() {
        for b in &points[..index] {
            best = best.min((a.0 - b.0).powi(2) + (a.1 - b.1).powi(2));
        }
    }
    println!("{:.9}", best.sqrt());
}
