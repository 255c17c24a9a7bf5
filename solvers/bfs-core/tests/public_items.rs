//! Names every public item with its path and signature, so that a breaking change fails to compile.

use std::fmt::{Arguments, Debug, Display};
use std::hash::Hash;
use std::iter::FusedIterator;
use std::ops::{Range, RangeFull};
use std::process::ExitCode;

use bfs_core::{
    Board, Cell, CellSet, Dense, Distances, Error, Flag, Graph, Grid, Hashed, Input, Layers, Move,
    Output, Result, Search, Shape, Space, States, Viewer,
};

type Solve = fn(&mut Input, &mut Output) -> Result<()>;
type SolveWithOptions = fn(&mut Input, &mut Output, bool) -> Result<()>;
type SolveWithViewer = fn(&mut Input, &mut Output, &mut Viewer) -> Result<()>;
type Show = fn(&mut Viewer, &mut Output, &Grid, [Cell; 1], Vec<Cell>) -> Result<()>;
type NewFlag<Setter> = fn(&'static str, &'static str, Setter) -> Flag<bool>;

const _: fn(Solve) -> ExitCode = bfs_core::run;
const _: fn(&[Flag<bool>], SolveWithOptions) -> ExitCode = bfs_core::run_with_flags;
const _: NewFlag<fn(&mut bool)> = Flag::switch;
const _: NewFlag<fn(&mut bool, usize)> = Flag::number;
const _: fn(&mut Output, Arguments) -> Result<()> = Output::write_fmt;
const _: fn(SolveWithViewer) -> ExitCode = Viewer::run;
const _: Show = Viewer::show;
const _: fn(String) -> Error = Error::gave_up;

type Parse = fn(&[u8]) -> Option<char>;
type PairRanges<'a> = [(&'a str, Range<usize>); 2];
type AcceptPair = fn(usize, usize) -> std::result::Result<(), &'static str>;

const _: fn(Vec<u8>) -> Input = Input::new;
const _: fn(&mut Input) -> bool = Input::has_more;
const _: fn(&mut Input, &str, RangeFull) -> Result<usize> = Input::number;
const _: fn(&mut Input, String, Parse) -> Result<char> = Input::token;
const _: fn(&mut Input, usize, PairRanges, AcceptPair) -> Result<()> = Input::pairs;
const _: fn(&mut Input, Shape, &[u8]) -> Result<Board> = Input::board;
const _: fn(&mut Input) -> std::result::Result<(), Error> = Input::end;
const _: fn(&Input, String) -> Error = Input::error;
const _: fn(&Board, u8) -> CellSet = Board::cells;
const _: fn(&Board, u8) -> Result<CellSet> = Board::at_least_one;
const _: fn(&Board, u8) -> Result<Cell> = Board::exactly_one;

const _: [Cell; 2] = [Cell::new(0, 0), Cell { level: 0_usize, row: 0_usize, col: 0_usize }];
const _: [Shape; 2] = [Shape::new(0, 0), Shape { levels: 0_usize, rows: 0_usize, cols: 0_usize }];
const _: [Move; 2] = [Move::new(-1, -1), Move { levels: 0_isize, rows: 0_isize, cols: 0_isize }];
const _: [&[Move]; 4] = [Move::ORTHOGONAL, Move::ORTHOGONAL_3D, Move::KING, Move::KNIGHT];
const _: fn(Shape) -> CellSet = CellSet::new;
const _: fn(&mut CellSet, Cell) -> bool = CellSet::insert;
const _: fn(&mut CellSet, Cell) -> bool = CellSet::remove;
const _: fn(&CellSet, Cell) -> bool = CellSet::contains;
const _: fn(&CellSet) -> bool = CellSet::is_empty;
const _: fn(&CellSet) -> Vec<Cell> = |set| set.cells().collect();
const _: fn(CellSet, &CellSet) -> CellSet = CellSet::union;
const _: fn(&CellSet, &[Move]) -> CellSet = CellSet::moved_by;

type NumberRule = fn(usize) -> [usize; 1];
type WordRule = fn(&String) -> [String; 1];

const _: fn(CellSet, &[Move]) -> Grid = Grid::new;
const _: fn(usize) -> Graph = Graph::new;
const _: fn(&mut Graph, usize, usize) = Graph::add_edge;
const _: fn(&mut Graph, usize, usize) = Graph::add_arc;
const _: fn(usize, NumberRule) -> Dense<NumberRule> = Dense::new;
const _: fn(WordRule) -> Hashed<String, WordRule> = Hashed::new;

const _: fn() = || {
    fn is_plain_data<T: Copy + Debug + Eq + Hash + Send + Sync>() {}
    fn is_cloneable<T: Clone + Debug + Send + Sync>() {}
    fn is_ordered<T: Ord>() {}
    fn is_comparable<T: Eq>() {}
    fn is_shareable<T: Send + Sync>() {}
    fn is_error<T: std::error::Error + Display + Send + Sync>() {}
    fn is_fused<T: FusedIterator<Item = Vec<Cell>>>() {}
    is_plain_data::<(Cell, Move, Shape)>();
    is_cloneable::<(Board, CellSet, Graph, Grid)>();
    is_ordered::<Cell>();
    is_comparable::<CellSet>();
    is_shareable::<(Input, Search<Grid>, Distances<Grid>, Layers<Graph>)>();
    is_error::<Error>();
    is_fused::<Layers<Grid>>();
};

/// Asks every question with only the public bounds. `goal` is one move from `start`.
fn ask_everything<S: Space>(space: &S, start: impl States<S> + Copy, goal: &S::State)
where
    S::State: PartialEq + Debug,
{
    let search = || -> Search<'_, S> { Search::new(space, start) };
    let lengths: [Option<usize>; 3] = [
        search().distance_to([goal.clone()]),
        search().distance_to_farthest([goal.clone()]),
        search().distance_where(|state: &S::State| state == goal),
    ];
    assert_eq!(lengths, [Some(1); 3]);
    let paths: [Option<Vec<S::State>>; 2] =
        [search().path_to([goal.clone()]), search().path_where(|state: &S::State| state == goal)];
    for path in paths {
        assert_eq!(&path.unwrap()[1..], std::slice::from_ref(goal));
    }
    let distances: Distances<S> = search().distances();
    assert_eq!(distances.get(goal), Some(1_usize));
    let mut layers: Layers<'_, S> = search().layers();
    assert_eq!(layers.nth(1), Some(vec![goal.clone()]));
}

#[test]
fn every_space_answers_every_question() {
    let board = Input::new("S.").board(Shape::new(1, 2), b"S.").unwrap();
    let grid = Grid::new(board.cells(b'#'), Move::ORTHOGONAL);
    ask_everything(&grid, &board.cells(b'S'), &Cell::new(0, 1));
    let mut graph = Graph::new(2);
    graph.add_arc(0, 1);
    ask_everything(&graph, [0], &1_usize);
    ask_everything(&Dense::new(2, |number| [1 - number]), [0], &1_usize);
    ask_everything(&Hashed::new(|&is_on: &bool| [!is_on]), [false], &true);
}
