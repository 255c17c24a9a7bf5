//! Files: how they are opened and stamped. They have no modes here: a new one takes its rights from
//! its folder, and the temporary folder is the user's own.

#![allow(unsafe_code)]

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::os::windows::fs::{FileExt, OpenOptionsExt, symlink_file};
use std::os::windows::io::{AsHandle, AsRawHandle};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::Storage::FileSystem::{
    BY_HANDLE_FILE_INFORMATION, FILE_BASIC_INFO, FILE_FLAG_BACKUP_SEMANTICS,
    FILE_FLAG_OPEN_REPARSE_POINT, FILE_READ_ATTRIBUTES, FILE_WRITE_DATA, FileBasicInfo,
    GetFileInformationByHandle, GetFileInformationByHandleEx,
};
use windows_sys::Win32::System::SystemInformation::GetSystemTimeAsFileTime;

use super::win32::{TICK_NANOSECONDS, check, ticks};
use crate::os::types::Stamp;

/// How a file of machine code starts.
pub const NATIVE_MAGICS: &[&[u8]] = &[b"MZ"];
/// Only addresses are set aside for it, in every thread. A 32-bit program has few to spare.
const STACK: u32 = 1 << 30;
const STACK_OF_32_BIT_PROGRAMS: u32 = 256 << 20;
/// Windows counts from 1601.
const SECONDS_BEFORE_1970: i64 = 11_644_473_600;

/// Read a pipe only after `wait_for_input`.
pub fn open_stream(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// `None` if there is nothing to open, or only a link.
pub fn open_unless_link(path: &Path) -> io::Result<Option<File>> {
    let flags = FILE_FLAG_OPEN_REPARSE_POINT | FILE_FLAG_BACKUP_SEMANTICS;
    match File::options().read(true).custom_flags(flags).open(path) {
        Ok(file) => Ok((!file.metadata()?.is_symlink()).then_some(file)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// Moves the file's offset.
pub fn read_exact_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    let mut filled = 0;
    while filled < buffer.len() {
        match file.seek_read(&mut buffer[filled..], offset + filled as u64)? {
            0 => return Err(ErrorKind::UnexpectedEof.into()),
            length => filled += length,
        }
    }
    Ok(())
}

pub fn open_stdin() -> io::Result<File> {
    io::stdin().as_handle().try_clone_to_owned().map(File::from)
}

pub fn create_private(path: &Path, _is_executable: bool) -> io::Result<File> {
    File::create_new(path)
}

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

pub fn private_temporary<'a>() -> tempfile::Builder<'a, 'a> {
    tempfile::Builder::new()
}

pub fn usual_temporary<'a>() -> tempfile::Builder<'a, 'a> {
    tempfile::Builder::new()
}

/// Fails if there is nothing at `path`.
pub fn make_private(path: &Path) -> io::Result<()> {
    path.metadata().map(drop)
}

/// A link does not count.
pub fn is_private_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|folder| folder.is_dir())
}

pub fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Enlarges the stack that a program's header asks for. Every linker has another option for that,
/// and rustc may use any of them. Other files are left alone.
pub fn reserve_stack(program: &Path) -> io::Result<()> {
    const HEADER_POINTER: u64 = 0x3c;
    const MAGIC: u64 = 24;
    const STACK_RESERVE: u64 = 96;
    if !crate::is_native_program(program) {
        return Ok(());
    }
    let file = with_retries(|| File::options().read(true).write(true).open(program))?;
    let number_at = |offset| {
        let mut bytes = [0; 4];
        read_exact_at(&file, &mut bytes, offset).map(|()| u32::from_le_bytes(bytes))
    };
    let header = u64::from(number_at(HEADER_POINTER)?);
    let is_32_bit = number_at(header + MAGIC)? as u16 == 0x10b;
    let stack = if is_32_bit { STACK_OF_32_BIT_PROGRAMS } else { STACK };
    if number_at(header)?.to_le_bytes() == *b"PE\0\0" && number_at(header + STACK_RESERVE)? < stack
    {
        file.seek_write(&stack.to_le_bytes(), header + STACK_RESERVE)?;
    }
    Ok(())
}

/// What is locked to lock a folder, which cannot be locked itself.
pub fn lock_path(folder: &Path) -> PathBuf {
    folder.join("lock")
}

pub fn open_lock(folder: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    with_retries(|| options.open(lock_path(folder)))
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    with_retries(|| fs::rename(from, to))
}

pub fn is_marked_executable(path: &Path) -> bool {
    path.exists()
}

/// Windows runs machine code under any name, and scripts of its own shell.
pub fn is_executable(path: &Path) -> bool {
    // The Store's programs are started through links that cannot be opened.
    let is_store_link = || path.is_absolute() && path.iter().any(|part| part == "WindowsApps");
    crate::is_native_program(path)
        || (is_batch_file(path) && path.is_file())
        || (is_store_link() && path.symlink_metadata().is_ok_and(|link| !link.is_dir()))
}

pub(super) fn is_batch_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["bat", "cmd"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

pub fn is_on_noexec_mount(_: &Path) -> bool {
    false
}

pub fn ensure_writable(path: &Path) -> io::Result<()> {
    open_with_right(path, FILE_WRITE_DATA).map(drop)
}

/// Users share no temporary folder here.
pub fn is_strangers_in_shared_folder(_: &Metadata, _: &Path) -> bool {
    false
}

/// It takes a right that few users have.
pub fn symlink(target: &Path, link: &Path) -> io::Result<()> {
    symlink_file(target, link)
}

/// A file or a folder.
fn open_with_right(path: &Path, right: u32) -> io::Result<File> {
    File::options().access_mode(right).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(path)
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let (times, info) = describe(&open_with_right(path, FILE_READ_ATTRIBUTES).ok()?).ok()?;
        let joined = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        // FAT keeps no time of change.
        let changed = if times.ChangeTime == 0 { times.LastWriteTime } else { times.ChangeTime };
        Some(Self {
            inode: joined(info.nFileIndexHigh, info.nFileIndexLow),
            size: joined(info.nFileSizeHigh, info.nFileSizeLow),
            changed: since_1970(changed),
        })
    }
}

/// The standard library tells neither a file's time of change nor its number.
fn describe(file: &File) -> io::Result<(FILE_BASIC_INFO, BY_HANDLE_FILE_INFORMATION)> {
    let (mut times, mut info) = (FILE_BASIC_INFO::default(), BY_HANDLE_FILE_INFORMATION::default());
    let (handle, size) = (file.as_raw_handle(), size_of::<FILE_BASIC_INFO>() as u32);
    // SAFETY: the handle is open, and each call gets the structure that it fills in.
    unsafe {
        check(GetFileInformationByHandleEx(handle, FileBasicInfo, (&raw mut times).cast(), size))?;
        check(GetFileInformationByHandle(handle, &raw mut info))?;
    }
    Ok((times, info))
}

/// The time of change that a file would get now, at the least.
pub fn file_clock() -> (i64, i64) {
    let mut now = FILETIME::default();
    // SAFETY: the pointer is valid for writing.
    unsafe { GetSystemTimeAsFileTime(&raw mut now) };
    since_1970(ticks(now))
}

fn since_1970(ticks: i64) -> (i64, i64) {
    let tick = TICK_NANOSECONDS as i64;
    let per_second = 1_000_000_000 / tick;
    (ticks / per_second - SECONDS_BEFORE_1970, ticks % per_second * tick)
}

pub fn size_on_disk(file: &Metadata) -> u64 {
    file.len()
}

/// Removes a file or a tree.
pub fn remove_tree(path: &Path) -> io::Result<()> {
    let kind = path.symlink_metadata()?.file_type();
    with_retries(|| if kind.is_file() { fs::remove_file(path) } else { fs::remove_dir_all(path) })
}

/// A virus scanner may hold a new file for a moment.
fn with_retries<T>(action: impl Fn() -> io::Result<T>) -> io::Result<T> {
    for pause in [10, 50, 250, 1000].map(Duration::from_millis) {
        match action() {
            Err(error) if error.kind() != ErrorKind::NotFound => thread::sleep(pause),
            result => return result,
        }
    }
    action()
}
