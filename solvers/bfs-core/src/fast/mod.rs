//! Code that is here only for speed. Skip it on a first reading: no answer depends on it.
//!
//! Property tests compare each search in this folder with the plain one in `queue.rs`.

// A loop must be inlined whole into `Simd::run` to be compiled with its instruction set.
#![allow(clippy::inline_always)]

pub mod bit_matrix;
pub mod board_parser;
pub mod hashed_search;
pub mod hasher;
pub mod number_parser;
pub mod row_sweep;
pub mod simd;
pub mod tiles;
