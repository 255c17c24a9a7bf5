//! Generated inputs for `uva10102`.

use super::Shape;
use super::grid::Grid;
use super::random::Random;

const MAX_SIDE: usize = 100;

pub const SHAPES: &[Shape] = &[
    ("largest-opposite-corners", |_| field_text(&largest(b'2').with_corners(b'1', b'3'))),
    ("largest-all-threes-but-one", |_| field_text(&largest(b'3').with((37, 99), b'1'))),
    // The most pairs of a 1 and a 3 that a field can hold.
    ("largest-half-ones-half-threes", |_| {
        let half = |(row, _)| if row < MAX_SIDE / 2 { b'1' } else { b'3' };
        field_text(&Grid::from_fn(MAX_SIDE, MAX_SIDE, half))
    }),
    ("largest-scattered-threes", |random| {
        let ones = largest(b'2').sprinkled(random, b'1', 30);
        field_text(&ones.with_anywhere(random, b"133333333"))
    }),
    ("largest-defeats-a-search-per-start", |random| {
        (0..60).map(|_| field_text(&lone_three(random))).collect()
    }),
    ("many-small-fields", |random| (0..500).map(|_| field_text(&small_field(random))).collect()),
];

fn field_text(field: &Grid) -> String {
    format!("{}\n{}", field.rows, field.lines().collect::<String>())
}

fn largest(digit: u8) -> Grid {
    Grid::filled(MAX_SIDE, MAX_SIDE, digit)
}

/// With the only 3 near a corner, a search from a typical 1 covers most of the field.
fn lone_three(random: &mut Random) -> Grid {
    let near_an_edge = [0, 1, 2, MAX_SIDE - 3, MAX_SIDE - 2, MAX_SIDE - 1];
    largest(b'1').with((random.pick(&near_an_edge), random.pick(&near_an_edge)), b'3')
}

fn small_field(random: &mut Random) -> Grid {
    let side = random.within(2..=9);
    let (ones, threes) = (random.within(0..=60), random.within(0..=15));
    Grid::filled(side, side, b'2')
        .sprinkled(random, b'1', ones)
        .sprinkled(random, b'3', threes)
        .with_anywhere(random, b"13")
}
