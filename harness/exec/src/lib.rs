//! Runs a program under limits, and knows no verdicts.
//!
//! This is the only crate of the harness that talks to the operating system. The files at this
//! level are portable, and so is all that they export. What differs between systems is in `os`.

#![allow(
    clippy::missing_errors_doc,
    clippy::missing_panics_doc,
    clippy::must_use_candidate,
    clippy::return_self_not_must_use,
    reason = "the crate is no public API"
)]

mod background;
mod blob;
mod cancel;
mod confinement;
mod diagnosis;
mod exception;
mod excerpt;
mod execution;
mod foreground;
mod identity;
mod interaction;
mod interrupt;
mod keyboard;
mod lookup;
pub mod lossless;
mod misbehaviour;
mod os;
mod runner;
mod scratch;
mod status;
mod units;
mod warm_start;
mod watcher;
mod whole_file;

pub use background::start_in_background;
pub use blob::{Blob, create_anew, is_native_program};
pub use cancel::Cancel;
pub use confinement::{Confinement, Enforcement, Gap, Sandbox};
pub use diagnosis::{describe_status, ensure_no_ulimit, ensure_room, sandbox_hint};
pub use excerpt::{Conversation, Excerpt, Line, Speaker};
pub use execution::{Execution, Limits, Program, SourceInfo, Stop, Usage};
pub use foreground::run_in_foreground;
pub use identity::{FileId, RealPath, file_id, is_still_at};
pub use interaction::{Interaction, Participant, Wiring};
pub use interrupt::{ensure_uninterrupted, run_detached, wait_for_input, wait_for_lock};
pub use keyboard::Keyboard;
pub use lookup::{cache_folder, config_folder, find_newest_program, find_program, find_programs};
pub use misbehaviour::{Misbehaviour, misbehave_if_asked};
pub use os::{
    HAS_SANDBOX, IS_MACOS, IS_WINDOWS, Interrupt, NULL_DEVICE, Readable, Stamp,
    build_script_command, catch_interrupts, close_inherited_files, create_private, enforcement,
    ensure_writable, install_folders, interruption, is_executable, is_file_name,
    is_marked_executable, is_missing_device, is_on_noexec_mount, is_pseudo_file,
    is_strangers_in_shared_folder, lock_path, lower_priority, make_executable, memory_file,
    most_jobs, names_open_stream, names_stdout, open_lock, open_stdin, open_stream,
    output_stream_paths, path_from_bytes, raise_open_file_limit, rename, reserve_stack,
    serve_if_launcher, shell_command, stack_ceiling, symlink, system_paths,
};
pub use runner::{Captured, Runner, SpareLauncher};
pub use status::{Crash, CrashKind, Status};
pub use units::{Size, Time};
pub use warm_start::{Host, WarmStart};
pub use watcher::FileWatcher;
pub use whole_file::WholeFile;
