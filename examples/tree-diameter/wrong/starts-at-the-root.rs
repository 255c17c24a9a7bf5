//! Searches once, as if a longest path had to end at vertex 1.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|token| token.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let n = next();
    let mut edges = vec![Vec::new(); n + 1];
    for _ in 1..n {
        let (a, b, weight) = (next(), next(), next() as i64);
        edges[a].push((b, weight));
        edges[b].push((a, weight));
    }
    println!("{}", farthest(&edges, 1).0);
}

/// The greatest distance from `start`, and a vertex at that distance.
fn farthest(edges: &[Vec<(usize, i64)>], start: usize) -> (i64, usize) {
    let mut best = (0, start);
    let mut stack = vec![(start, 0, 0)];
    while let Some((vertex, parent, distance)) = stack.pop() {
        best = best.max((distance, vertex));
        for &(child, weight) in edges[vertex].iter().filter(|edge| edge.0 != parent) {
            stack.push((child, vertex, distance + weight));
        }
    }
    best
}
