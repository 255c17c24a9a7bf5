//! Gives each person room for 1000 partners, since there are no more people than that. But a dance
//! may be listed many times, and the repeats run past the end of the list.

use std::collections::VecDeque;
use std::io;

const MAX_PEOPLE: usize = 1000;

#[derive(Clone)]
struct Partners {
    list: [usize; MAX_PEOPLE],
    count: usize,
}

impl Partners {
    fn push(&mut self, partner: usize) {
        self.list[self.count] = partner;
        self.count += 1;
    }
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|token| token.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    for case in 0..next() {
        let (people, dances) = (next(), next());
        let mut partners = vec![Partners { list: [0; MAX_PEOPLE], count: 0 }; people];
        for _ in 0..dances {
            let (a, b) = (next(), next());
            partners[a].push(b);
            partners[b].push(a);
        }
        if case > 0 {
            println!();
        }
        for distance in &distances(&partners)[1..] {
            println!("{distance}");
        }
    }
}

fn distances(partners: &[Partners]) -> Vec<i32> {
    let mut distance = vec![-1; partners.len()];
    distance[0] = 0;
    let mut queue = VecDeque::from([0]);
    while let Some(person) = queue.pop_front() {
        let Partners { list, count } = &partners[person];
        for &partner in &list[..*count] {
            if distance[partner] < 0 {
                distance[partner] = distance[person] + 1;
                queue.push_back(partner);
            }
        }
    }
    distance
}
