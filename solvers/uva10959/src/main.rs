//! UVa 10959, The Party, Part I: how many dances separate each person from person 0?
//!
//! People are the nodes of a graph, and each dance is an edge. A search with no goal runs until the
//! queue is empty, and so finds the distance to everyone at once, in O(people + dances).

use std::process::ExitCode;

use bfs_core::{Graph, Input, Output, Result, Search};

/// The statement allows 1000. Without some limit, a short input could ask for all the memory.
const MAX_PEOPLE: usize = 1_000_000;

fn main() -> ExitCode {
    bfs_core::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    for case in 0..input.number("the number of cases", 0..)? {
        let people = input.number("the number of people", 1..=MAX_PEOPLE)?;
        let dances = input.number("the number of dances", 0..)?;
        let mut party = Graph::new(people);
        input.pairs(dances, [("a person", 0..people), ("a person", 0..people)], |one, other| {
            party.add_edge(one, other);
            Ok(())
        })?;

        let distances = Search::new(&party, [0]).distances();

        if case > 0 {
            writeln!(output)?;
        }
        for person in 1..people {
            match distances.get(&person) {
                Some(distance) => writeln!(output, "{distance}")?,
                None => writeln!(output, "-1")?,
            }
        }
    }
    Ok(())
}
