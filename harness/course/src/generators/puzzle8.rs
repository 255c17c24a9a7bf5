//! Generated inputs for `puzzle8`.

use std::array;
use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::Shape;
use super::random::Random;

const MAX_CASES: usize = 1000;
const CELLS: usize = 9;
const BLANK: u8 = 0;

type Board = [u8; CELLS];

pub const SHAPES: &[Shape] = &[
    ("every-distance", |random| {
        input(LAYERS[0].iter().map(|layer| Case::from_layer(random, 0, layer)))
    }),
    ("every-place-of-the-two-blanks", every_place_of_the_two_blanks),
    ("most-cases-hard", hard_with_different_goals),
    ("most-cases-near", |random| input((0..MAX_CASES).map(|_| near(random)))),
    ("most-cases-random", |random| {
        input((0..MAX_CASES).map(|_| Case { start: shuffled(random), goal: shuffled(random) }))
    }),
    ("most-cases-unreachable", |random| input((0..MAX_CASES).map(|_| unreachable(random)))),
];

/// By the cell of the blank and then by distance: the boards that can reach that `ordered` board.
static LAYERS: LazyLock<[Vec<Vec<Board>>; CELLS]> =
    LazyLock::new(|| array::from_fn(|blank| layers_around(ordered(blank))));

struct Case {
    start: Board,
    goal: Board,
}

impl Case {
    /// Renaming the tiles of both boards alike gives another goal at the same distance.
    fn from_layer(random: &mut Random, goal_blank: usize, layer: &[Board]) -> Self {
        let mut names = ordered(0);
        random.shuffle(&mut names[1..]);
        let renamed = |board: Board| board.map(|tile| names[usize::from(tile)]);
        Self { start: renamed(random.pick(layer)), goal: renamed(ordered(goal_blank)) }
    }
}

fn input(cases: impl IntoIterator<Item = Case>) -> String {
    let case_text = |case: Case| format!("\n{}\n{}", board_text(case.start), board_text(case.goal));
    let cases: Vec<String> = cases.into_iter().map(case_text).collect();
    format!("{}\n{}", cases.len(), cases.concat())
}

fn board_text(board: Board) -> String {
    let row_text = |row: &[u8]| format!("{} {} {}\n", row[0], row[1], row[2]);
    board.chunks(3).map(row_text).collect()
}

fn every_place_of_the_two_blanks(random: &mut Random) -> String {
    let mut cases = Vec::new();
    for (goal_blank, layers) in LAYERS.iter().enumerate() {
        // The blank changes colour at each move, so it takes two layers to find it in every cell.
        let starts = layers[12..=13].concat();
        for start_blank in 0..CELLS {
            let fitting: Vec<Board> =
                starts.iter().copied().filter(|start| start[start_blank] == BLANK).collect();
            cases.push(Case::from_layer(random, goal_blank, &fitting));
        }
    }
    input(cases)
}

/// Each start is in one of the two layers farthest from its goal. No goal comes twice, so
/// remembering a search by its goal saves nothing.
fn hard_with_different_goals(random: &mut Random) -> String {
    let mut goals = BTreeSet::new();
    let cases = std::iter::repeat_with(|| {
        let blank = random.below(CELLS);
        let distance = LAYERS[blank].len() - random.within(1..=2);
        Case::from_layer(random, blank, &LAYERS[blank][distance])
    });
    input(cases.filter(|case| goals.insert(case.goal)).take(MAX_CASES))
}

fn near(random: &mut Random) -> Case {
    let (blank, distance) = (random.below(CELLS), random.within(0..=8));
    Case::from_layer(random, blank, &LAYERS[blank][distance])
}

/// Swapping two tiles of a solvable start makes it unsolvable.
fn unreachable(random: &mut Random) -> Case {
    let blank = random.below(CELLS);
    let distance = random.below(LAYERS[blank].len());
    let mut case = Case::from_layer(random, blank, &LAYERS[blank][distance]);
    case.start = case.start.map(|tile| match tile {
        1 => 2,
        2 => 1,
        other => other,
    });
    case
}

fn shuffled(random: &mut Random) -> Board {
    let mut board = ordered(0);
    random.shuffle(&mut board);
    board
}

/// The tiles in rising order around a blank in the given cell.
fn ordered(blank: usize) -> Board {
    let mut board = array::from_fn(|cell| cell as u8);
    board[..=blank].rotate_left(1);
    board
}

fn layers_around(centre: Board) -> Vec<Vec<Board>> {
    // A table, not a set: the tests run this unoptimised. Eight cells decide the ninth.
    let mut seen = vec![false; CELLS.pow(8)];
    let mut is_new = |board: &Board| {
        let index = board[1..].iter().fold(0, |index, &tile| index * CELLS + usize::from(tile));
        !std::mem::replace(&mut seen[index], true)
    };
    is_new(&centre);
    let mut layers = Vec::new();
    let mut layer = vec![centre];
    while !layer.is_empty() {
        let next = layer.iter().copied().flat_map(neighbours).filter(&mut is_new).collect();
        layers.push(std::mem::replace(&mut layer, next));
    }
    layers
}

fn neighbours(board: Board) -> impl Iterator<Item = Board> {
    let blank = board.iter().position(|&tile| tile == BLANK).expect("a board has a blank");
    let beside =
        move |&cell: &usize| (cell / 3).abs_diff(blank / 3) + (cell % 3).abs_diff(blank % 3) == 1;
    (0..CELLS).filter(beside).map(move |cell| {
        let mut moved = board;
        moved.swap(blank, cell);
        moved
    })
}
