//! Promises of the search that no answer shows: the work it does, and the misuse it refuses.

use std::cell::RefCell;

use bfs_core::{Cell, CellSet, Dense, Graph, Grid, Hashed, Move, Search, Shape};

fn open_grid(rows: usize, cols: usize, moves: &[Move]) -> Grid {
    Grid::new(CellSet::new(Shape::new(rows, cols)), moves)
}

#[test]
fn each_state_is_expanded_once_and_tested_once() {
    let expanded = RefCell::new(Vec::new());
    let everyone_linked = Dense::new(20, |state| {
        expanded.borrow_mut().push(state);
        0..20
    });
    let mut tested = Vec::new();
    let distance = Search::new(&everyone_linked, [3, 3]).distance_where(|&state| {
        tested.push(state);
        false
    });
    assert_eq!(distance, None);
    for mut states in [expanded.take(), tested] {
        states.sort_unstable();
        assert!(states.into_iter().eq(0..20));
    }
}

#[test]
fn a_layer_is_not_computed_before_it_is_asked_for() {
    let expanded = RefCell::new(Vec::new());
    let line = Hashed::new(|&n: &u32| {
        expanded.borrow_mut().push(n);
        [n + 1]
    });
    assert_eq!(Search::new(&line, [0]).layers().nth(2), Some(vec![2]));
    assert_eq!(expanded.take(), [0, 1]);
}

#[test]
fn a_long_path_needs_no_recursion() {
    let corridor = open_grid(1, 200_000, Move::ORTHOGONAL);
    let path = Search::new(&corridor, [Cell::new(0, 0)]).path_to([Cell::new(0, 199_999)]);
    assert!(path.unwrap().into_iter().eq((0..200_000).map(|col| Cell::new(0, col))));
}

#[test]
fn named_move_sets_are_complete() {
    let cube = CellSet::new(Shape { levels: 5, rows: 5, cols: 5 });
    let sets =
        [(Move::ORTHOGONAL, 4), (Move::ORTHOGONAL_3D, 6), (Move::KING, 8), (Move::KNIGHT, 8)];
    for (moves, neighbours) in sets {
        let grid = Grid::new(cube.clone(), moves);
        let mut layers = Search::new(&grid, [Cell { level: 2, row: 2, col: 2 }]).layers();
        assert_eq!(layers.nth(1).unwrap().len(), neighbours);
    }
}

#[test]
fn huge_moves_leave_the_grid() {
    let grid = open_grid(3, 3, &[Move::new(isize::MAX, 0), Move::new(0, isize::MIN)]);
    assert_eq!(Search::new(&grid, [Cell::new(1, 1)]).layers().count(), 1);
}

#[test]
fn a_grid_may_have_no_cells() {
    let nothing = CellSet::new(Shape::new(usize::MAX, 0));
    let grid = Grid::new(nothing.clone(), Move::KING);
    assert_eq!(Search::new(&grid, &nothing).distance_to(&nothing), None);
}

#[test]
#[should_panic(expected = "state 3 is outside 0..3")]
fn a_successor_outside_the_space_panics() {
    let _ = Search::new(&Dense::new(3, |n| [n + 1]), [0]).distances();
}

#[test]
#[should_panic(expected = "state 2 is outside 0..2")]
fn an_arc_to_a_missing_node_panics() {
    Graph::new(2).add_arc(0, 2);
}

#[test]
#[should_panic(expected = "is outside Shape")]
fn a_column_past_the_edge_is_not_the_next_row() {
    let _ = Search::new(&open_grid(3, 3, Move::KING), [Cell::new(0, 3)]);
}

#[test]
#[should_panic(expected = "does not fit")]
fn goals_of_another_shape_panic() {
    let goals = CellSet::new(Shape::new(3, 2));
    let _ = Search::new(&open_grid(2, 3, Move::KING), [Cell::new(0, 0)]).distance_to(&goals);
}

#[test]
#[should_panic(expected = "too many cells")]
fn a_shape_that_overflows_panics() {
    let _ = CellSet::new(Shape::new(usize::MAX, 2));
}
