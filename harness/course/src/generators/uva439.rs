//! Generated inputs for `uva439`.

use super::Shape;
use super::random::Random;

pub const SHAPES: &[Shape] = &[("all-pairs", all_pairs), ("many-farthest-pairs", farthest_pairs)];

fn all_pairs(random: &mut Random) -> String {
    let squares = || ('a'..='h').flat_map(|file| (1..=8).map(move |rank| format!("{file}{rank}")));
    let mut queries: Vec<String> =
        squares().flat_map(|from| squares().map(move |to| format!("{from} {to}\n"))).collect();
    random.shuffle(&mut queries);
    queries.concat()
}

/// Six moves each, which is the most work for a search without visited marks.
fn farthest_pairs(random: &mut Random) -> String {
    (0..10_000).map(|_| random.pick(&["a1 h8\n", "h8 a1\n", "a8 h1\n", "h1 a8\n"])).collect()
}
