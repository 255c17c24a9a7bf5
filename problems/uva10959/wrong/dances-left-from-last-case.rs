//! Keeps one table of partners for all cases and never clears it. Dances of an earlier party become
//! short cuts in a later one.

use std::collections::VecDeque;
use std::io;

const MAX_PEOPLE: usize = 1000;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|token| token.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let mut partners = vec![Vec::new(); MAX_PEOPLE];
    for case in 0..next() {
        let (people, dances) = (next(), next());
        for _ in 0..dances {
            let (a, b) = (next(), next());
            partners[a].push(b);
            partners[b].push(a);
        }
        if case > 0 {
            println!();
        }
        for distance in &distances(&partners)[1..people] {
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
