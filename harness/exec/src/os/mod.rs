//! All that differs between operating systems.
//!
//! A back end is a folder beside `linux`, chosen below as `backend`. It provides the items that are
//! listed here, and `From<i32>` and `Display` for `Crash`. Of the rest of the crate, it imports only
//! plain data. A new one also lifts the refusal in `build.rs`, and the conditions on the
//! dependencies of this crate and of `cpjudge`.

#[cfg(target_os = "linux")]
mod linux;
mod types;

#[cfg(target_os = "linux")]
use linux as backend;

pub use backend::files::{
    NATIVE_MAGIC, change_time, create_private, create_private_folder, ensure_writable, file_clock,
    is_executable, is_marked_executable, is_on_noexec_mount, is_private_folder,
    is_strangers_in_shared_folder, make_executable, make_private, memory_file, open_stdin,
    open_stream, open_unless_link, private_temporary, read_exact_at, remove_tree, serial_number,
    symlink, usual_temporary,
};
pub use backend::latch::Latch;
pub use backend::launcher::{Launcher, Stream, serve_if_launcher};
pub use backend::paths::{
    NULL_DEVICE, build_script_command, input_stream_path, is_pseudo_file, names_open_stream,
    names_stdout, output_stream_paths, path_from_bytes, shell_command,
};
pub use backend::relay::{Relay, wait_for_either};
pub use backend::resources::{
    has_room, lower_inherited_limit, most_jobs, raise_open_file_limit, stack_ceiling,
};
pub use backend::sandbox::{enforcement, install_folders, system_paths};
pub use backend::signals::{catch_interrupts, ignore_suspension, interrupt_latch, interruption};
pub use backend::waiting::wait_until_readable;
pub use types::{Activity, Interrupt, Job, Readable};
