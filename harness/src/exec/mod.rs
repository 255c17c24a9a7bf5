//! Runs a program under limits. Knows no verdicts, and holds every call that is specific to Linux.

mod blob;
mod dialogue;
mod family;
mod hindrance;
mod interrupt;
mod launcher;
mod link;
mod lookout;
mod orphans;
mod relay;
mod runner;
mod sandbox;
mod scratch;
mod system;
mod waiting;
mod whole_file;
mod wire;

pub use blob::Blob;
pub use dialogue::{Dialogue, Party};
pub use hindrance::{ensure_no_ulimit, ensure_room, sandbox_hint};
pub use interrupt::{
    Alarm, abandonable, catch_interrupts, ensure_uninterrupted, ignore_suspension, interruption,
    is_superseded,
};
pub use launcher::serve_if_launcher;
pub use lookout::Lookout;
pub use runner::{Captured, HeadStart, Output, Runner};
pub use sandbox::{enforcement, install_folders, system_paths};
pub use system::{
    claim_descriptors, create_anew, describe_status, find_program, is_executable, is_killed,
    is_native_program, is_on_noexec_mount, memory_file, most_jobs, stack_ceiling,
};
pub use waiting::{open_stream, wait_for_input};
pub use whole_file::WholeFile;
