//! Every question, in every space, against Bellman-Ford on seeded random instances.

mod common;

use std::collections::BTreeSet;
use std::fmt::Debug;

use bfs_core::{Cell, CellSet, Dense, Graph, Grid, Hashed, Input, Move, Search, Shape, Space};
use common::{cells_of, seeded};
use proptest::collection::vec;
use proptest::prelude::{Just, Strategy};
use proptest::sample::select;
use proptest::{prop_oneof, proptest};

/// A search problem with its states numbered from 0.
#[derive(Clone, Debug)]
struct Instance {
    count: usize,
    arcs: BTreeSet<(usize, usize)>,
    starts: Vec<usize>,
    goals: Vec<usize>,
    walls: BTreeSet<usize>,
}

impl Instance {
    /// Relaxes every arc until nothing improves: no queue, no marks, no layers.
    fn bellman_ford(&self) -> Vec<Option<usize>> {
        let mut best = vec![None; self.count];
        for &start in self.starts.iter().filter(|start| !self.walls.contains(start)) {
            best[start] = Some(0);
        }
        loop {
            let before = best.clone();
            for &(from, to) in self.arcs.iter().filter(|(_, to)| !self.walls.contains(to)) {
                best[to] = best[to].into_iter().chain(best[from].map(|moves| moves + 1)).min();
            }
            if best == before {
                return best;
            }
        }
    }

    fn nearest_goal(&self, distances: &[Option<usize>]) -> Option<usize> {
        self.goals.iter().filter_map(|&goal| distances[goal]).min()
    }

    fn successors(&self, state: usize) -> Vec<usize> {
        self.arcs.range((state, 0)..(state + 1, 0)).map(|&(_, to)| to).collect()
    }

    /// Checks every answer of `space`, in which state number `n` is `states[n]`.
    fn check<S: Space>(&self, space: &S, states: &[S::State])
    where
        S::State: PartialEq + Debug,
    {
        let number_of = |state: &S::State| states.iter().position(|s| s == state).unwrap();
        let search = || Search::new(space, self.starts.iter().map(|&n| states[n].clone()));
        let goals = || self.goals.iter().map(|&n| states[n].clone());
        let is_goal = |state: &S::State| self.goals.contains(&number_of(state));
        let expected = self.bellman_ford();
        let nearest = self.nearest_goal(&expected);

        let distances = search().distances();
        assert_eq!(states.iter().map(|state| distances.get(state)).collect::<Vec<_>>(), expected);
        assert_eq!(search().distance_to(goals()), nearest);
        let farthest = self.goals.iter().filter_map(|&goal| expected[goal]).max();
        assert_eq!(search().distance_to_farthest(goals()), farthest);
        assert_eq!(search().distance_where(is_goal), nearest);

        for path in [search().path_to(goals()), search().path_where(is_goal)] {
            assert_eq!(path.as_ref().map(|path| path.len() - 1), nearest);
            if let Some(path) = path {
                self.check_path(&path.iter().map(number_of).collect::<Vec<_>>());
            }
        }

        let mut layer_of = vec![None; self.count];
        for (distance, layer) in search().layers().enumerate() {
            assert!(!layer.is_empty());
            for state in &layer {
                assert_eq!(layer_of[number_of(state)].replace(distance), None, "{state:?} twice");
            }
        }
        assert_eq!(layer_of, expected);
    }

    fn check_path(&self, path: &[usize]) {
        assert!(self.starts.contains(&path[0]));
        assert!(self.goals.contains(&path[path.len() - 1]));
        assert!(path.iter().all(|state| !self.walls.contains(state)));
        assert!(path.windows(2).all(|pair| self.arcs.contains(&(pair[0], pair[1]))));
    }
}

fn graphs() -> impl Strategy<Value = Instance> {
    (1..80_usize).prop_flat_map(|count| {
        let few = || vec(0..count, 0..4);
        (vec((0..count, 0..count), 0..3 * count), few(), few()).prop_map(
            move |(arcs, starts, goals)| {
                let arcs = arcs.into_iter().collect();
                Instance { count, arcs, starts, goals, walls: BTreeSet::new() }
            },
        )
    })
}

/// Small boxes, and strips whose width is near the size of a machine word.
fn shapes() -> impl Strategy<Value = Shape> {
    prop_oneof![
        (1..18_usize, 1..18_usize).prop_map(|(rows, cols)| Shape::new(rows, cols)),
        (1..4_usize, 62..67_usize).prop_map(|(rows, cols)| Shape::new(rows, cols)),
        (1..5_usize, 1..6_usize, 1..6_usize).prop_map(|(levels, rows, cols)| Shape {
            levels,
            rows,
            cols
        }),
    ]
}

fn move_sets() -> impl Strategy<Value = Vec<Move>> {
    let named = [Move::ORTHOGONAL, Move::ORTHOGONAL_3D, Move::KING, Move::KNIGHT];
    let any_move = (-1..=1_isize, -3..=3_isize, -3..=3_isize)
        .prop_map(|(levels, rows, cols)| Move { levels, rows, cols });
    prop_oneof![select(named.map(<[Move]>::to_vec).to_vec()), vec(any_move, 0..8)]
}

fn grids() -> impl Strategy<Value = (Shape, Vec<Move>, Instance)> {
    let parts = shapes().prop_flat_map(|shape| {
        let count = shape.levels * shape.rows * shape.cols;
        let few = || vec(0..count, 0..4);
        (Just(shape), move_sets(), vec(0..count, 0..=count / 2), few(), few())
    });
    parts.prop_map(|(shape, moves, walls, starts, goals)| {
        let cells = cells_of(shape);
        let (count, arcs) = (cells.len(), arcs_between(&cells, &moves));
        (shape, moves, Instance { count, arcs, starts, goals, walls: walls.into_iter().collect() })
    })
}

/// Tries every pair of cells, so that it has no edge of the grid to get wrong.
fn arcs_between(cells: &[Cell], moves: &[Move]) -> BTreeSet<(usize, usize)> {
    let gap = |from: usize, to: usize| to as isize - from as isize;
    let pairs = (0..cells.len()).flat_map(|from| (0..cells.len()).map(move |to| (from, to)));
    pairs
        .filter(|&(from, to)| {
            let (a, b) = (cells[from], cells[to]);
            let (levels, rows, cols) =
                (gap(a.level, b.level), gap(a.row, b.row), gap(a.col, b.col));
            moves.contains(&Move { levels, rows, cols })
        })
        .collect()
}

fn set_of<'a>(shape: Shape, numbers: impl IntoIterator<Item = &'a usize>) -> CellSet {
    let cells = cells_of(shape);
    let mut set = CellSet::new(shape);
    for &number in numbers {
        set.insert(cells[number]);
    }
    set
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn directed_graphs(instance in graphs()) {
        let mut graph = Graph::new(instance.count);
        for &(from, to) in &instance.arcs {
            graph.add_arc(from, to);
        }
        instance.check(&graph, &(0..instance.count).collect::<Vec<_>>());
    }

    #[test]
    fn undirected_graphs(mut instance in graphs()) {
        let mut graph = Graph::new(instance.count);
        for (one, other) in instance.arcs.clone() {
            graph.add_edge(one, other);
            instance.arcs.insert((other, one));
        }
        instance.check(&graph, &(0..instance.count).collect::<Vec<_>>());
    }

    #[test]
    fn dense_states(instance in graphs()) {
        let space = Dense::new(instance.count, |state| instance.successors(state));
        instance.check(&space, &(0..instance.count).collect::<Vec<_>>());
    }

    #[test]
    fn hashed_states(instance in graphs()) {
        let space = Hashed::new(|name: &String| {
            instance.successors(name.parse().unwrap()).into_iter().map(|next| next.to_string())
        });
        instance.check(&space, &(0..instance.count).map(|n| n.to_string()).collect::<Vec<_>>());
    }

    #[test]
    fn grids_with_any_moves((shape, moves, instance) in grids()) {
        let grid = Grid::new(set_of(shape, &instance.walls), &moves);
        instance.check(&grid, &cells_of(shape));

        let (starts, goals) = (set_of(shape, &instance.starts), set_of(shape, &instance.goals));
        let nearest = instance.nearest_goal(&instance.bellman_ford());
        assert_eq!(Search::new(&grid, &starts).distance_to(&goals), nearest);
        assert_eq!(Search::new(&grid, &starts).path_to(&goals).map(|path| path.len() - 1), nearest);
    }

    #[test]
    fn cell_sets_match_ordinary_sets((shape, moves, instance) in grids()) {
        let (cells, members) = (cells_of(shape), &instance.walls);
        let set = set_of(shape, members);
        assert!(set.cells().eq(members.iter().map(|&number| cells[number])));
        assert_eq!(set.is_empty(), members.is_empty());

        let text: String = (0..cells.len())
            .map(|number| if members.contains(&number) { "# " } else { ". " })
            .collect();
        assert_eq!(Input::new(text).board(shape, b"#.").unwrap().cells(b'#'), set);

        let targets = instance.arcs.iter().filter(|arc| members.contains(&arc.0)).map(|arc| &arc.1);
        assert_eq!(set.moved_by(&moves), set_of(shape, targets));

        let mut union = set.union(&set_of(shape, &instance.goals));
        assert_eq!(union, set_of(shape, members.iter().chain(&instance.goals)));
        for &goal in &instance.goals {
            union.remove(cells[goal]);
        }
        assert_eq!(union, set_of(shape, members.iter().filter(|n| !instance.goals.contains(n))));
    }
}
