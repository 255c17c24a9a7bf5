//! Paths that mean something to the system: devices, open streams and the shell.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use rustix::stdio::{stderr, stdin, stdout};

use crate::Program;
use crate::os::host;

pub const NULL_DEVICE: &str = "/dev/null";
const SHELL: &str = "/bin/sh";

/// The parts of an installation that hold programs and libraries. The rest, such as `src` or
/// `share`, is where people keep their own files.
const INSTALL_PARTS: &[&str] =
    &["bin", "sbin", "lib", "lib32", "lib64", "libx32", "libexec", "include"];

pub fn install_folders(prefix: &Path) -> impl Iterator<Item = PathBuf> {
    INSTALL_PARTS.iter().map(move |part| prefix.join(part))
}

/// A path as a tool such as git or a compiler prints it.
pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    OsStr::from_bytes(bytes).into()
}

/// Whether a file can have this name, which then leads into no other folder.
pub fn is_file_name(name: &str) -> bool {
    !matches!(name, "" | "." | "..") && !name.contains(['/', '\0'])
}

/// Whether this word of a command names a device that only other systems have.
pub fn is_missing_device(_: &str) -> bool {
    false
}

/// What is there depends on who looks: `/dev/stdin` is whatever file we were started with.
pub fn is_pseudo_file(path: &Path) -> bool {
    ["/dev", "/proc", "/sys"].iter().any(|folder| path.starts_with(folder))
        && !path.starts_with("/dev/shm")
}

pub fn names_stdout(path: &Path) -> bool {
    ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].map(Path::new).contains(&path)
}

/// Whether it stands for a stream that is open already, even if that leads to a regular file.
pub fn names_open_stream(path: &Path) -> bool {
    path == Path::new("/dev/stderr")
        || (path.starts_with("/dev") || path.starts_with("/proc"))
            && path.parent().is_some_and(|folder| folder.ends_with("fd"))
}

/// Wherever our stdin leads.
pub fn input_stream_path() -> PathBuf {
    host::stream_path(stdin())
}

/// Wherever our stdout and stderr lead.
pub fn output_stream_paths() -> [PathBuf; 2] {
    [stdout(), stderr()].map(host::stream_path)
}

pub fn shell_command(line: &str) -> Program {
    Program::new(SHELL).with_args(["-c", line])
}

/// Runs the script `build` in `folder`, and makes the file `run` there executable.
pub fn build_script_command(folder: &str) -> [&str; 4] {
    [SHELL, "-c", "cd \"$0\" && ./build && chmod +x run", folder]
}
