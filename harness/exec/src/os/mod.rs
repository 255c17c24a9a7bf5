//! All that differs between operating systems.
//!
//! | folder | holds |
//! | --- | --- |
//! | `unix` | what every Unix does alike, the launcher included |
//! | `linux`, `posix` | its two back ends: how a program is started, confined, found and ended |
//! | `host` | how one kernel describes its processes and files, under either of those |
//! | `windows` | all of these, for Windows |
//!
//! `build.rs` chooses the back end. Together they provide the items that are listed here, and
//! `Stamp::of`. Of the rest of the crate, they import only plain data.

mod disk_usage;
#[cfg(unix)]
#[cfg_attr(target_os = "linux", path = "host/linux.rs")]
#[cfg_attr(target_os = "macos", path = "host/macos.rs")]
mod host;
#[cfg(backend = "linux")]
mod linux;
#[cfg(not(backend = "linux"))]
mod no_sandbox;
#[cfg(backend = "posix")]
mod posix;
mod types;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(backend = "linux")]
use linux as backend;
#[cfg(backend = "posix")]
use posix as backend;
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows::{self as backend, self as system, files as host};

pub use backend::sandbox::{HAS_SANDBOX, enforcement, system_paths};
pub use backend::streams::{FolderWatcher, memory_file};
pub use host::{NATIVE_MAGICS, file_clock, is_on_noexec_mount};
pub use system::background::{close_inherited_files, detach, lower_priority};
pub use system::crash::{ABORT_EXIT_CODE, signal_kind, signal_name};
pub use system::files::{
    create_private, create_private_folder, ensure_writable, is_executable, is_marked_executable,
    is_private_folder, is_strangers_in_shared_folder, lock_path, make_executable, make_private,
    open_lock, open_stdin, open_stream, open_unless_link, private_temporary, read_exact_at,
    remove_tree, rename, reserve_stack, symlink, usual_temporary,
};
pub use system::keyboard::SingleKeys;
pub use system::latch::Latch;
pub use system::launcher::{Launcher, Stream, serve_if_launcher};
pub use system::paths::{
    NULL_DEVICE, build_script_command, input_stream_path, install_folders, is_file_name,
    is_missing_device, is_pseudo_file, names_open_stream, names_stdout, output_stream_paths,
    path_from_bytes, shell_command,
};
pub use system::relay::{Relay, wait_for_any};
pub use system::resources::{
    has_room, lower_inherited_limit, most_jobs, pass_on_stack, raise_open_file_limit, stack_ceiling,
};
pub use system::signals::{
    ask_to_end, catch_interrupts, ignore_interrupt_key, ignore_suspension, interrupt_latch,
    interruption,
};
pub use system::waiting::wait_until_readable;
pub use types::{Activity, Interrupt, Job, Readable, Stamp};

/// The compilers of these systems need other defaults.
pub const IS_MACOS: bool = cfg!(target_os = "macos");
pub const IS_WINDOWS: bool = cfg!(windows);
