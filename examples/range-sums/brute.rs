//! Adds up each range, element by element.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|token| token.parse::<i64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (n, q) = (next(), next());
    let mut values: Vec<i64> = (0..n).map(|_| next()).collect();
    for _ in 0..q {
        let (kind, first, second) = (next(), next() as usize - 1, next());
        if kind == 1 {
            values[first] = second;
        } else {
            println!("{}", values[first..second as usize].iter().sum::<i64>());
        }
    }
}
