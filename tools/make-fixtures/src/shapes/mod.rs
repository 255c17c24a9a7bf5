//! The generated inputs, in one module for each problem that has any.

mod maze;
mod maze_multi;
mod puzzle8;
mod toj432;
mod uva10102;
mod uva10959;
mod uva11352;
mod uva439;
mod uva532;

use crate::random::Random;

/// A fixture's name, and the function that makes its input.
type Shape = (&'static str, fn(&mut Random) -> String);

/// The name and text of each generated input. Each is seeded by its own name, so adding one leaves
/// the others as they are.
pub fn generate(problem: &str) -> impl Iterator<Item = (&'static str, String)> {
    let shapes = match problem {
        "maze" => maze::SHAPES,
        "maze-multi" => maze_multi::SHAPES,
        "puzzle8" => puzzle8::SHAPES,
        "toj432" => toj432::SHAPES,
        "uva439" => uva439::SHAPES,
        "uva532" => uva532::SHAPES,
        "uva10102" => uva10102::SHAPES,
        "uva10959" => uva10959::SHAPES,
        "uva11352" => uva11352::SHAPES,
        _ => &[],
    };
    shapes
        .iter()
        .map(move |&(name, make)| (name, make(&mut Random::named(&format!("{problem}/{name}")))))
}

/// One line for each pair.
fn pair_lines(pairs: impl IntoIterator<Item = (usize, usize)>) -> String {
    pairs.into_iter().map(|(a, b)| format!("{a} {b}\n")).collect::<Vec<_>>().concat()
}
