//! The generated inputs, in one module for each problem that has any. `make-fixtures` writes them
//! into `fixtures/`, and `cpjudge learn` into a learner's folder.

mod grid;
mod maze;
mod maze_multi;
mod puzzle8;
mod random;
mod toj432;
mod uva10102;
mod uva10959;
mod uva11352;
mod uva439;
mod uva532;

use random::Random;

/// A fixture's name, and the function that makes its input.
type Shape = (&'static str, fn(&mut Random) -> String);

pub struct Generator<'a> {
    problem: &'a str,
    /// The case's name.
    pub name: &'static str,
    make: fn(&mut Random) -> String,
}

impl Generator<'_> {
    /// Each is seeded by its own name, so adding one leaves the others as they are.
    pub fn input(&self) -> String {
        (self.make)(&mut Random::named(&format!("{}/{}", self.problem, self.name)))
    }
}

pub fn of(problem: &str) -> impl Iterator<Item = Generator<'_>> {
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
    shapes.iter().map(move |&(name, make)| Generator { problem, name, make })
}

/// One line for each pair.
fn pair_lines(pairs: impl IntoIterator<Item = (usize, usize)>) -> String {
    pairs.into_iter().map(|(a, b)| format!("{a} {b}\n")).collect::<Vec<_>>().concat()
}
