//! Runs a program under limits. Knows no verdicts, and holds every call that is specific to Linux.

#![allow(
    clippy::missing_errors_doc,
    clippy::missing_panics_doc,
    clippy::must_use_candidate,
    clippy::return_self_not_must_use,
    reason = "the crate is no public API"
)]

mod blob;
mod cancel;
mod confinement;
mod dialogue;
mod excerpt;
mod execution;
mod family;
mod hindrance;
mod interrupt;
mod launcher;
mod link;
mod lookout;
pub mod lossless;
mod orphans;
mod relay;
mod runner;
mod sandbox;
mod scratch;
mod system;
mod units;
mod waiting;
mod whole_file;
mod wire;

pub use blob::Blob;
pub use cancel::Cancel;
pub use confinement::{Confinement, Enforcement, Gap, Sandbox};
pub use dialogue::{Dialogue, Party};
pub use excerpt::{Conversation, Excerpt, Line, Speaker};
pub use execution::{Execution, Limits, Program, Source, Status, Stop, Usage};
pub use hindrance::{ensure_no_ulimit, ensure_room, sandbox_hint};
pub use interrupt::{
    abandonable, catch_interrupts, ensure_uninterrupted, ignore_suspension, interruption,
};
pub use launcher::serve_if_launcher;
pub use lookout::Lookout;
pub use runner::{Captured, HeadStart, Output, Runner};
pub use sandbox::{enforcement, install_folders, system_paths};
pub use system::{
    claim_descriptors, create_anew, describe_status, find_program, is_executable, is_killed,
    is_native_program, is_on_noexec_mount, memory_file, most_jobs, stack_ceiling,
};
pub use units::{Size, Time};
pub use waiting::{open_stream, wait_for_input};
pub use whole_file::WholeFile;
