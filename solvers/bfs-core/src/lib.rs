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

#![deny(missing_docs)]
// A loop must be inlined whole into `Scanner::run` to be compiled with its instruction set.
#![allow(clippy::inline_always)]

mod arena;
mod board;
mod cell_set;
mod dense;
mod error;
mod flags;
mod geometry;
mod graph;
mod grid;
mod hashed;
mod hasher;
mod input;
mod pairs;
mod planes;
mod program;
mod queue;
#[cfg(test)]
mod reader_tests;
mod recording;
mod scan;
mod search;
mod sheet;
mod source;
mod space;
mod span;
mod store;
mod svg;
mod sweep;
mod trace;
#[cfg(not(cpjudge_bundle))]
mod viewer;
#[cfg(cpjudge_bundle)]
#[path = "viewer_in_bundle.rs"]
mod viewer;
mod wave;
mod whole_file;

pub use crate::board::Board;
pub use crate::cell_set::CellSet;
pub use crate::dense::Dense;
pub use crate::error::{Error, Result};
pub use crate::flags::Flag;
pub use crate::geometry::{Cell, Move, Shape};
pub use crate::graph::Graph;
pub use crate::grid::Grid;
pub use crate::hashed::Hashed;
pub use crate::input::Input;
pub use crate::program::{Output, run, run_with_flags};
pub use crate::search::{Distances, Layers, Search};
pub use crate::space::{Space, States};
pub use crate::viewer::Viewer;
