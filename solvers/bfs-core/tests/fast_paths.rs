//! Each fast search against the plain queue, which is what `layers` runs.

mod common;

use bfs_core::{Cell, CellSet, Dense, Graph, Grid, Hashed, Move, Search, Shape};
use common::{cells_of, seeded};
use proptest::collection::vec;
use proptest::prelude::{Strategy, any};
use proptest::sample::select;
use proptest::{prop_oneof, proptest};

/// Round the edges of a tile, a block of tiles and a word.
const SIDES: &[usize] = &[1, 2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129];

/// Xorshift.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 16) as usize % bound
    }

    fn cell(&mut self, Shape { levels, rows, cols }: Shape) -> Cell {
        Cell { level: self.below(levels), row: self.below(rows), col: self.below(cols) }
    }
}

#[derive(Clone, Copy, Debug)]
enum Walls {
    Percent(usize),
    CorridorAcross,
    CorridorDown,
    /// Rooms with one door each, so that the frontier is thin and wide by turns.
    Rooms,
    PerfectMaze,
}

fn build(kind: Walls, shape: Shape, random: &mut Random) -> CellSet {
    let winding = |line: usize, along: usize, length: usize| {
        line % 2 == 1 && along != if line % 4 == 1 { length - 1 } else { 0 }
    };
    let mut walls = CellSet::new(shape);
    for cell @ Cell { row, col, .. } in cells_of(shape) {
        let is_wall = match kind {
            Walls::Percent(percent) => random.below(100) < percent,
            Walls::CorridorAcross => winding(row, col, shape.cols),
            Walls::CorridorDown => winding(col, row, shape.rows),
            Walls::Rooms => col % 40 > 20 && row != col / 40 * 7 % shape.rows,
            Walls::PerfectMaze => true,
        };
        if is_wall {
            walls.insert(cell);
        }
    }
    if let Walls::PerfectMaze = kind {
        carve(&mut walls, shape, random);
    }
    walls
}

fn carve(walls: &mut CellSet, shape: Shape, random: &mut Random) {
    let mut trail = vec![Cell::new(0, 0)];
    while let Some(&at @ Cell { row, col, .. }) = trail.last() {
        walls.remove(at);
        let (up, left) = (row.wrapping_sub(2), col.wrapping_sub(2));
        let mut fresh = vec![(up, col), (row + 2, col), (row, left), (row, col + 2)];
        fresh.retain(|&(r, c)| r < shape.rows && c < shape.cols && walls.contains(Cell::new(r, c)));
        if fresh.is_empty() {
            trail.pop();
        } else {
            let next = fresh[random.below(fresh.len())];
            walls.remove(Cell::new((row + next.0) / 2, (col + next.1) / 2));
            trail.push(Cell::new(next.0, next.1));
        }
    }
}

fn shapes() -> impl Strategy<Value = Shape> {
    let flat = |(rows, cols)| Shape::new(rows, cols);
    let deep = |(levels, rows, cols)| Shape { levels, rows, cols };
    prop_oneof![
        4 => (select(SIDES), select(SIDES)).prop_map(flat),
        1 => (200..260_usize, 120..140_usize).prop_map(flat),
        1 => (1..20_usize, 240..300_usize).prop_map(flat),
        1 => (1..3_usize, 1..3_usize).prop_map(|(rows, cols)| Shape::new(rows * 9000, cols)),
        2 => (2..4_usize, select(&SIDES[..14]), select(&SIDES[..14])).prop_map(deep),
        2 => (4..30_usize, select(&SIDES[..8]), select(&SIDES[..11])).prop_map(deep),
    ]
}

fn wall_kinds() -> impl Strategy<Value = Walls> {
    prop_oneof![
        select(vec![0, 2, 10, 25, 35, 42, 60]).prop_map(Walls::Percent),
        select(vec![Walls::CorridorAcross, Walls::CorridorDown, Walls::Rooms, Walls::PerfectMaze]),
    ]
}

#[test]
fn frontiers_of_hundreds_of_blocks() {
    let (flat, deep) = (Shape::new(900, 150), Shape { levels: 40, rows: 50, cols: 70 });
    for (shape, moves) in
        [(flat, Move::ORTHOGONAL), (flat, Move::KING), (deep, Move::ORTHOGONAL_3D)]
    {
        let mut random = Random(1);
        let grid = Grid::new(build(Walls::Percent(25), shape, &mut random), moves);
        let starts: Vec<_> = (0..40).map(|_| random.cell(shape)).collect();
        let distances = Search::new(&grid, starts.clone()).distances();
        for goal in (0..25).map(|_| random.cell(shape)) {
            let distance = Search::new(&grid, starts.clone()).distance_to([goal]);
            assert_eq!(distance, distances.get(&goal), "{goal:?}");
        }
    }
}

#[test]
fn detours_in_every_direction() {
    let (shape, mut random) = (Shape::new(24, 70), Random(1));
    for percent in [15, 20, 25, 30, 35] {
        let grid = Grid::new(build(Walls::Percent(percent), shape, &mut random), Move::ORTHOGONAL);
        for start in [(); 8].map(|()| random.cell(shape)) {
            let distances = Search::new(&grid, [start]).distances();
            for goal in (0..50).map(|_| random.cell(shape)) {
                let distance = Search::new(&grid, [start]).distance_to([goal]);
                assert_eq!(distance, distances.get(&goal), "{start:?} to {goal:?}");
            }
        }
    }
}

#[test]
fn a_flat_frontier_moves_at_full_speed_along_each_axis() {
    let shape = Shape { levels: 21, rows: 21, cols: 70 };
    let axes: [fn(&Cell) -> usize; 3] = [|cell| cell.level, |cell| cell.row, |cell| cell.col];
    let grid = Grid::new(CellSet::new(shape), Move::ORTHOGONAL_3D);
    for (axis, last) in axes.into_iter().zip([20, 20, 69]) {
        let face = |at| cells_of(shape).into_iter().filter(move |cell| axis(cell) == at);
        assert_eq!(Search::new(&grid, face(0)).distance_to(face(last)), Some(last));
        assert_eq!(Search::new(&grid, face(last)).distance_to(face(0)), Some(last));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn grids(
        shape in shapes(),
        kind in wall_kinds(),
        moves in select(vec![Move::ORTHOGONAL, Move::ORTHOGONAL, Move::ORTHOGONAL_3D, Move::KING]),
        start_count in select(vec![1, 1, 1, 2, 5, 300]),
        seed in any::<u64>(),
    ) {
        let mut random = Random(seed | 1);
        let grid = Grid::new(build(kind, shape, &mut random), moves);
        let starts: Vec<_> = (0..start_count).map(|_| random.cell(shape)).collect();
        let search = || Search::new(&grid, starts.clone());
        let layers: Vec<_> = search().layers().collect();
        let distances = search().distances();

        assert_eq!(search().distance_to_farthest(cells_of(shape)), layers.len().checked_sub(1));
        // A goal in the last layer shows a slip anywhere on the way.
        let mut goal_lists = vec![layers.last().into_iter().flatten().take(1).copied().collect()];
        for count in [0, 1, 1, 1, 1, 2, 9] {
            goal_lists.push((0..count).map(|_| random.cell(shape)).collect::<Vec<_>>());
        }
        for goals in goal_lists {
            let reached = || goals.iter().filter_map(|goal| distances.get(goal));
            assert_eq!(search().distance_to(goals.clone()), reached().min(), "{goals:?}");
            assert_eq!(search().distance_to_farthest(goals.clone()), reached().max(), "{goals:?}");
        }
    }

    #[test]
    fn whole_sets_move_as_their_cells_do(
        (rows, cols) in (1..6_usize, select(SIDES)),
        (down, right) in (-3..=3_isize, -130..=130_isize),
        seed in any::<u64>(),
    ) {
        let shape = Shape { levels: 2, rows, cols };
        let set = build(Walls::Percent(30), shape, &mut Random(seed | 1));
        let expected = set.cells().filter_map(|cell| {
            let row = cell.row.checked_add_signed(down).filter(|&row| row < rows)?;
            let col = cell.col.checked_add_signed(right).filter(|&col| col < cols)?;
            Some(Cell { row, col, ..cell })
        });
        assert!(set.moved_by(&[Move::new(down, right)]).cells().eq(expected));
    }

    #[test]
    fn graphs_on_both_sides_of_the_matrix_limit(
        count in select(vec![63, 64, 65, 1023, 1024, 1025]),
        seed in any::<u64>(),
    ) {
        let (mut random, mut graph) = (Random(seed | 1), Graph::new(count));
        let mut lists = vec![Vec::new(); count];
        for link in 0..2 * count {
            let (from, to) = (random.below(count), random.below(count));
            lists[from].push(to);
            if link % 3 == 0 {
                graph.add_arc(from, to);
            } else {
                graph.add_edge(from, to);
                lists[to].push(from);
            }
        }
        let starts = [count - 1, random.below(count), count - 1];
        let dense = Dense::new(count, |node| lists[node].clone());
        let expected = Search::new(&dense, starts).distances();
        let distances = Search::new(&graph, starts).distances();
        assert!((0..count).all(|node| distances.get(&node) == expected.get(&node)));
        assert_eq!(Search::new(&graph, starts).distance_to([0]), expected.get(&0));
    }

    #[test]
    fn hashed_states_while_their_table_grows(
        count in 1..3000_u32,
        factor in 0..9_u32,
        starts in vec(0..50_u32, 0..4),
        goal in 0..3000_u32,
    ) {
        let successors = |&n: &u32| [(n * factor + 1) % count, (n + 7) % count, n / 2];
        let space = Hashed::new(successors);
        let search = || Search::new(&space, starts.clone());
        let path = search().path_to([goal]).unwrap_or_default();
        let expected = search().layers().position(|layer| layer.contains(&goal));
        assert_eq!(path.len().checked_sub(1), expected);
        assert!(path.windows(2).all(|step| successors(&step[0]).contains(&step[1])));

        let mut tested = Vec::new();
        let never = |&state: &u32| {
            tested.push(state);
            false
        };
        assert_eq!(search().distance_where(never), None);
        assert!(search().layers().flatten().eq(tested));
    }
}
