//! Files: how they are opened, their modes and their owners.

use std::fs::{self, File, Metadata, Permissions};
use std::io;
use std::os::fd::AsFd;
pub use std::os::unix::fs::symlink;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::Path;

use rustix::fs::Access;

const PRIVATE: u32 = 0o700;

pub fn open_stdin() -> io::Result<File> {
    io::stdin().as_fd().try_clone_to_owned().map(File::from)
}

/// A new file that only the user can open.
pub fn create_private(path: &Path, is_executable: bool) -> io::Result<File> {
    let mode = if is_executable { PRIVATE } else { 0o600 };
    File::options().write(true).create_new(true).mode(mode).open(path)
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(PRIVATE))
}

/// Whether [`make_executable`] still holds, even on a mount that lets nothing run.
pub fn is_marked_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.mode() & 0o500 == 0o500)
}

pub fn ensure_writable(path: &Path) -> io::Result<()> {
    Ok(rustix::fs::access(path, Access::WRITE_OK)?)
}

/// Whether another user, other than root, has left `file` in a `folder` such as `/tmp`.
pub fn is_strangers_in_shared_folder(file: &Metadata, folder: &Path) -> bool {
    folder.metadata().is_ok_and(|folder| folder.mode() & 0o1002 == 0o1002)
        && ![0, rustix::process::geteuid().as_raw()].contains(&file.uid())
}

/// Differs once a file has been replaced under its name.
pub(crate) fn serial_number(file: &Metadata) -> u64 {
    file.ino()
}

/// Seconds and nanoseconds. Unlike the time of modification, no program can set this back.
pub(crate) fn change_time(file: &Metadata) -> (i64, i64) {
    (file.ctime(), file.ctime_nsec())
}
