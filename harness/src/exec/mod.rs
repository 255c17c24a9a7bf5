//! Runs a program under limits. Knows no verdicts, and holds every call that is specific to Linux.

mod blob;
mod interrupt;
mod launcher;
mod link;
mod runner;
mod scratch;
mod system;
mod wire;

pub use blob::Blob;
pub use interrupt::{catch_interrupts, interruption};
pub use launcher::serve_if_launcher;
pub use runner::{Captured, Runner};
pub use system::{describe_status, find_program, is_executable, memory_file, stack_ceiling};
