//! The back end for Linux.
//!
//! `launcher`, `process_tree` and `sandbox` rest on what only Linux has: subreapers, pidfds, `/proc`,
//! Landlock and seccomp. The other files are mostly plain POSIX.

mod crash;
pub mod files;
pub mod latch;
pub mod launcher;
pub mod paths;
mod process_tree;
pub mod relay;
pub mod resources;
pub mod sandbox;
pub mod signals;
pub mod waiting;
