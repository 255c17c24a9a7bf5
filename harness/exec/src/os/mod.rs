//! The back end for this system.

mod linux;

pub use linux::*;
