//! Measures the distance between every two vertices.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|token| token.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let n = next();
    let mut edges = vec![Vec::new(); n + 1];
    for _ in 1..n {
        let (a, b, weight) = (next(), next(), next());
        edges[a].push((b, weight));
        edges[b].push((a, weight));
    }
    println!("{}", (1..=n).map(|start| depth(&edges, start, 0)).max().unwrap());
}

fn depth(edges: &[Vec<(usize, usize)>], vertex: usize, parent: usize) -> usize {
    let children = edges[vertex].iter().filter(|edge| edge.0 != parent);
    children.map(|&(child, weight)| weight + depth(edges, child, vertex)).max().unwrap_or(0)
}
