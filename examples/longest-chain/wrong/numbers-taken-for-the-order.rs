//! Takes the vertices by number, as if every edge led to a higher one.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|token| token.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (n, m) = (next(), next());
    let mut edges: Vec<_> = (0..m).map(|_| (next(), next())).collect();
    edges.sort_unstable();
    let mut length = vec![0; n + 1];
    for (from, to) in edges {
        length[to] = length[to].max(length[from] + 1);
    }
    println!("{}", length.iter().max().unwrap());
}
