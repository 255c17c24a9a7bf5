//! Sweeps over the ends. An interval stops counting just after its right end.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|token| token.parse::<i64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let mut events = Vec::new();
    for _ in 0..next() {
        events.extend([(next(), 1), (next() + 1, -1)]);
    }
    events.sort_unstable();
    let (mut open, mut best) = (0, 0);
    for (_, change) in events {
        open += change;
        best = best.max(open);
    }
    println!("{best}");
}
