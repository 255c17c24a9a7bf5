//! Breadth-first search for contest solutions, with the input reader that goes with it.
//!
//! Describe where to search as a [`Space`], start a [`Search`] in it, and ask one question.
//!
//! | space | states | for |
//! | --- | --- | --- |
//! | [`Grid`] | [`Cell`] | 2D and 3D boards with walls and any set of moves |
//! | [`Graph`] | `usize` | nodes and links |
//! | [`Dense`] | `usize` | states numbered `0..count`, with a rule for their successors |
//! | [`Hashed`] | any hashable type | states too many or too sparse to number |
//!
//! ```
//! use bfs_core::{Grid, Input, Move, Search, Shape};
//!
//! let mut input = Input::new("S#E\n...\n");
//! let board = input.board(Shape::new(2, 3), b"#.SE")?;
//! let grid = Grid::new(board.cells(b'#'), Move::ORTHOGONAL);
//! let search = Search::new(&grid, &board.cells(b'S'));
//! assert_eq!(search.distance_to(&board.cells(b'E')), Some(4));
//! # Ok::<(), bfs_core::Error>(())
//! ```
//!
//! A program wraps this in [`run`], which connects stdin and stdout and reports bad input.
//! [`Viewer::run`] adds `--trace` and `--svg` for grids, and [`run_with_flags`] adds your own flags.
//! Bad input is an [`Error`]; a broken precondition is a panic, in release builds too.
//!
//! To read the source, start with `queue.rs`, which is the plain search. `fast/` holds the code
//! that is there only for speed, and changes no answer.

#![deny(missing_docs)]

mod bitmap;
mod cell_set;
mod error;
mod fast;
mod geometry;
mod input;
mod program;
mod queue;
mod search;
mod space;
mod spaces;
mod storage;
#[cfg(not(cpjudge_bundle))]
mod viewer;
#[cfg(cpjudge_bundle)]
#[path = "viewer/in_bundle.rs"]
mod viewer;

pub use crate::cell_set::CellSet;
pub use crate::error::{Error, Result};
pub use crate::geometry::{Cell, Move, Shape};
pub use crate::input::{Board, Input};
pub use crate::program::{Flag, Output, run, run_with_flags};
pub use crate::search::{Distances, Layers, Search};
pub use crate::space::{Space, States};
pub use crate::spaces::{Dense, Graph, Grid, Hashed};
pub use crate::viewer::Viewer;
