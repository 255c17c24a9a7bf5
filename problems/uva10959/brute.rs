//! Reference for `uva10959`: Bellman-Ford, relaxing every dance until nothing changes.

use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).expect("text on stdin");
    let mut tokens = input.split_whitespace();
    let mut number = || tokens.next().expect("more input").parse::<usize>().expect("a number");
    for case in 0..number() {
        let (people, dance_count) = (number(), number());
        let dances: Vec<_> = (0..dance_count).map(|_| (number(), number())).collect();
        if case > 0 {
            println!();
        }
        for distance in &distances_from_host(people, &dances)[1..] {
            println!("{distance}");
        }
    }
}

fn distances_from_host(people: usize, dances: &[(usize, usize)]) -> Vec<usize> {
    // No shortest chain is as long as the number of people, so that stands for infinity.
    let mut distance = vec![people; people];
    distance[0] = 0;
    let mut changed = true;
    while changed {
        changed = false;
        for &(a, b) in dances {
            for (from, to) in [(a, b), (b, a)] {
                if distance[from] + 1 < distance[to] {
                    distance[to] = distance[from] + 1;
                    changed = true;
                }
            }
        }
    }
    distance
}
