//! Lengthens paths over every edge, again and again, until none grows.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|token| token.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (n, m) = (next(), next());
    let edges: Vec<_> = (0..m).map(|_| (next(), next())).collect();
    let mut length = vec![0; n + 1];
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for &(from, to) in &edges {
            if length[to] <= length[from] {
                length[to] = length[from] + 1;
                has_grown = true;
            }
        }
    }
    println!("{}", length.iter().max().unwrap());
}
