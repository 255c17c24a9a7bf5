//! Counts the intervals over each left end.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|token| token.parse::<i64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let intervals: Vec<_> = (0..next()).map(|_| next()..=next()).collect();
    let count_over = |point| intervals.iter().filter(|it| it.contains(point)).count();
    println!("{}", intervals.iter().map(|it| count_over(it.start())).max().unwrap());
}
