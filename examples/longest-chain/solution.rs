//! Takes the vertices in topological order: each once all edges into it are done.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|token| token.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (n, m) = (next(), next());
    let mut edges = vec![Vec::new(); n + 1];
    let mut waiting = vec![0; n + 1];
    for _ in 0..m {
        let (from, to) = (next(), next());
        edges[from].push(to);
        waiting[to] += 1;
    }
    let mut length = vec![0; n + 1];
    let mut ready: Vec<usize> = (1..=n).filter(|&vertex| waiting[vertex] == 0).collect();
    while let Some(from) = ready.pop() {
        for &to in &edges[from] {
            length[to] = length[to].max(length[from] + 1);
            waiting[to] -= 1;
            if waiting[to] == 0 {
                ready.push(to);
            }
        }
    }
    println!("{}", length.iter().max().unwrap());
}
