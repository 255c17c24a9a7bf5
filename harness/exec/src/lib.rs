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
mod identity;
mod interrupt;
mod launcher;
mod link;
mod lookout;
mod lookup;
pub mod lossless;
mod orphans;
mod os;
mod relay;
mod runner;
mod sandbox;
mod scratch;
mod status;
mod system;
mod units;
mod waiting;
mod whole_file;
mod wire;

pub use blob::Blob;
pub use cancel::Cancel;
pub use confinement::{Confinement, Enforcement, Gap, Sandbox};
pub use dialogue::{Interaction, Participant};
pub use excerpt::{Conversation, Excerpt, Line, Speaker};
pub use execution::{Execution, Limits, Program, SourceInfo, Stop, Usage};
pub use hindrance::{ensure_no_ulimit, ensure_room, sandbox_hint};
pub use identity::{FileId, Stamp, file_id, is_still_at};
pub use interrupt::{
    Interrupt, catch_interrupts, ensure_uninterrupted, interruption, run_detached,
};
pub use launcher::serve_if_launcher;
pub use lookout::FileWatcher;
pub use lookup::{cache_folder, config_folder, find_program, find_programs};
pub use os::{
    NULL_DEVICE, build_script_command, create_private, ensure_writable, is_marked_executable,
    is_pseudo_file, is_strangers_in_shared_folder, make_executable, names_open_stream,
    names_stdout, open_stdin, output_stream_paths, path_from_bytes, shell_command, symlink,
};
pub use runner::{Captured, Runner, SpareLauncher};
pub use sandbox::{enforcement, install_folders, system_paths};
pub use status::{Crash, CrashKind, Status};
pub use system::{
    create_anew, describe_status, is_executable, is_native_program, is_on_noexec_mount,
    memory_file, most_jobs, raise_open_file_limit, stack_ceiling,
};
pub use units::{Size, Time};
pub use waiting::{Readable, open_stream, wait_for_input};
pub use whole_file::WholeFile;
