//! Files: how they are opened, their modes and their owners.

use std::fs::{self, DirBuilder, File, Metadata, Permissions};
use std::io;
use std::os::fd::AsFd;
pub use std::os::unix::fs::symlink;
use std::os::unix::fs::{DirBuilderExt, FileExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rustix::fs::{Access, Mode, OFlags};
use rustix::io::Errno;

use crate::os::types::Stamp;

const PRIVATE: u32 = 0o700;
/// Without NONBLOCK, opening a named pipe would wait for its writer, and Ctrl-C would not end that.
const READING: OFlags = OFlags::RDONLY.union(OFlags::CLOEXEC).union(OFlags::NONBLOCK);

/// Opens a file or a pipe without waiting. Read a pipe only after `wait_for_input`.
pub fn open_stream(path: &Path) -> io::Result<File> {
    Ok(rustix::fs::open(path, READING, Mode::empty())?.into())
}

/// `None` if there is nothing to open, or only a link.
pub fn open_unless_link(path: &Path) -> io::Result<Option<File>> {
    match rustix::fs::open(path, READING | OFlags::NOFOLLOW, Mode::empty()) {
        Err(Errno::NOENT | Errno::NOTDIR | Errno::LOOP | Errno::NXIO) => Ok(None),
        file => Ok(Some(file?.into())),
    }
}

/// Leaves the file's offset alone.
pub fn read_exact_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    file.read_exact_at(buffer, offset)
}

pub fn open_stdin() -> io::Result<File> {
    io::stdin().as_fd().try_clone_to_owned().map(File::from)
}

/// A new file that only the user can open.
pub fn create_private(path: &Path, is_executable: bool) -> io::Result<File> {
    let mode = if is_executable { PRIVATE } else { 0o600 };
    File::options().write(true).create_new(true).mode(mode).open(path)
}

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().mode(PRIVATE).recursive(true).create(path)
}

pub fn private_temporary<'a>() -> tempfile::Builder<'a, 'a> {
    temporary(PRIVATE)
}

/// With the permissions of any new file.
pub fn usual_temporary<'a>() -> tempfile::Builder<'a, 'a> {
    temporary(0o666)
}

fn temporary<'a>(mode: u32) -> tempfile::Builder<'a, 'a> {
    let mut builder = tempfile::Builder::new();
    builder.permissions(Permissions::from_mode(mode));
    builder
}

/// Gives the user every right, and others none.
pub fn make_private(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(PRIVATE))
}

/// A link does not count.
pub fn is_private_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|folder| folder.is_dir() && folder.mode() & 0o777 == PRIVATE)
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    make_private(path)
}

/// A program gets its stack when it is started.
#[allow(clippy::unnecessary_wraps, reason = "it can fail on Windows")]
pub fn reserve_stack(_program: &Path) -> io::Result<()> {
    Ok(())
}

/// What is locked to lock a folder.
pub fn lock_path(folder: &Path) -> PathBuf {
    folder.into()
}

pub fn open_lock(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// Whether [`make_executable`] still holds, even on a mount that lets nothing run.
pub fn is_marked_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.mode() & 0o500 == 0o500)
}

pub fn is_executable(path: &Path) -> bool {
    path.is_file() && rustix::fs::access(path, Access::EXEC_OK).is_ok()
}

pub fn ensure_writable(path: &Path) -> io::Result<()> {
    Ok(rustix::fs::access(path, Access::WRITE_OK)?)
}

/// Whether another user, other than root, has left `file` in a `folder` such as `/tmp`.
pub fn is_strangers_in_shared_folder(file: &Metadata, folder: &Path) -> bool {
    folder.metadata().is_ok_and(|folder| folder.mode() & 0o1002 == 0o1002)
        && ![0, rustix::process::geteuid().as_raw()].contains(&file.uid())
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok()?;
        let changed = (file.ctime(), file.ctime_nsec());
        Some(Self { inode: file.ino(), size: file.len(), changed })
    }
}

/// The room that it takes on the disk, divided among its names.
pub fn size_on_disk(file: &Metadata) -> u64 {
    file.blocks() * 512 / file.nlink().max(1)
}

/// Removes a file or a tree, also one whose folders have been made read-only.
pub fn remove_tree(path: &Path) -> io::Result<()> {
    if !fs::symlink_metadata(path)?.is_dir() {
        return fs::remove_file(path);
    }
    fs::remove_dir_all(path).or_else(|_| {
        let mut folders = vec![path.to_owned()];
        while let Some(folder) = folders.pop() {
            make_private(&folder)?;
            for entry in fs::read_dir(&folder)? {
                let entry = entry?;
                if entry.file_type()?.is_dir() {
                    folders.push(entry.path());
                }
            }
        }
        fs::remove_dir_all(path)
    })
}
