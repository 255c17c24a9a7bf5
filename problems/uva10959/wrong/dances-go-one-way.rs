//! Records a dance only for the first of its two people, so the search cannot cross it from the
//! second.

use std::collections::VecDeque;
use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|token| token.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    for case in 0..next() {
        let (people, dances) = (next(), next());
        let mut partners = vec![Vec::new(); people];
        for _ in 0..dances {
            let (a, b) = (next(), next());
            partners[a].push(b);
        }
        if case > 0 {
            println!();
        }
        for distance in &distances(&partners)[1..] {
            println!("{distance}");
        }
    }
}

fn distances(partners: &[Vec<usize>]) -> Vec<i32> {
    let mut distance = vec![-1; partners.len()];
    distance[0] = 0;
    let mut queue = VecDeque::from([0]);
    while let Some(person) = queue.pop_front() {
        for &partner in &partners[person] {
            if distance[partner] < 0 {
                distance[partner] = distance[person] + 1;
                queue.push_back(partner);
            }
        }
    }
    distance
}
