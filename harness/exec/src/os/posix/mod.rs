//! The portable back end, for macOS. The feature `posix-backend` selects it on Linux, to test it.
//!
//! It knows a program by its launcher's session, and has no sandbox. docs/reference/macos.md lists what
//! that leaves out.

pub mod isolation;
pub mod orphans;
pub mod process_tree;
pub mod sandbox;
pub mod scheduling;
pub mod socket;
pub mod spawn;
pub mod streams;
