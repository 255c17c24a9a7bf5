//! Seccomp's user notification: calls whose result depends on a path wait for the launcher's answer.
//!
//! A call that is passed on still meets Landlock, so a program gains nothing by changing a path after
//! it was read. Landlock does not guard a file's times, so that call is never passed on.

#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::ffi::{CStr, CString, OsStr, c_long};
use std::fs::File;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::{io, ptr};

use rustix::fs::OFlags;
use rustix::io::Errno;
use seccompiler::{BackendError, BpfProgram, SeccompAction, SeccompCmpOp};

use super::filter;
use super::memory_files::MemoryFiles;

/// Room for a folder and the longest name.
const LONGEST_PATH: usize = 512;

/// The C library sets one of these when it opens one of the [`MemoryFiles`]. Other opens do not wait.
const MEMORY_FILE_FLAGS: [i32; 2] = [libc::O_EXCL, libc::O_NOFOLLOW];

/// What a call does, with the positions of its arguments.
#[derive(Clone, Copy)]
enum Call {
    Open { path: u8, flags: u8 },
    Link { old: u8, new: u8 },
    Unlink { path: u8 },
    SetTimes { folder: u8, path: u8 },
}

const CALLS: &[(c_long, Call)] = &[
    (libc::SYS_openat, Call::Open { path: 1, flags: 2 }),
    (libc::SYS_linkat, Call::Link { old: 1, new: 3 }),
    (libc::SYS_unlinkat, Call::Unlink { path: 1 }),
    (libc::SYS_utimensat, Call::SetTimes { folder: 0, path: 1 }),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, Call::Open { path: 0, flags: 1 }),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_link, Call::Link { old: 0, new: 1 }),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_unlink, Call::Unlink { path: 0 }),
];

pub struct Listener(OwnedFd);

impl Listener {
    /// For the calling thread and all that it starts. The thread would wait for itself, so from now on
    /// it must not link, unlink, set times or open with [`MEMORY_FILE_FLAGS`].
    ///
    /// `None` before Linux 5.19, and under a container or the like that listens already.
    pub fn attach_to_thread() -> Option<Self> {
        // Without the second, a signal would restart a call that has been carried out.
        let flags =
            libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV;
        let listener = filter::load(&notifications().ok()?, flags).ok()?;
        // SAFETY: with that flag, the result is a new descriptor.
        Some(Self(unsafe { OwnedFd::from_raw_fd(listener) }))
    }

    /// Answers one call. It blocks unless the listener is ready to read.
    pub fn serve(&self, files: &mut MemoryFiles) {
        // SAFETY: it holds only integers, and the kernel wants them zeroed.
        let mut notice: libc::seccomp_notif = unsafe { std::mem::zeroed() };
        // SAFETY: the request is for this type.
        if unsafe { self.control(libc::SECCOMP_IOCTL_NOTIF_RECV, &mut notice) }.is_err() {
            return;
        }
        let (errno, flags) = match self.carry_out(&notice, files) {
            None => (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            Some(result) => (result.err().map_or(0, Errno::raw_os_error), 0),
        };
        let mut response = libc::seccomp_notif_resp { id: notice.id, val: 0, error: -errno, flags };
        // SAFETY: the request is for this type. It fails only if the caller has its file, or has died.
        let _ = unsafe { self.control(libc::SECCOMP_IOCTL_NOTIF_SEND, &mut response) };
    }

    /// `None` for a call that is left to the kernel.
    fn carry_out(
        &self,
        notice: &libc::seccomp_notif,
        files: &mut MemoryFiles,
    ) -> Option<Result<(), Errno>> {
        let argument = |position: u8| notice.data.args[usize::from(position)];
        let path_at = |position| read_path(notice.pid, argument(position));
        match CALLS.iter().find(|(number, _)| *number == c_long::from(notice.data.nr))?.1 {
            Call::Open { path, flags } => {
                let flags = OFlags::from_bits_retain(argument(flags) as u32);
                let file = files.open(&path_at(path)?, flags)?;
                Some(file.and_then(|file| self.hand_over(notice.id, &file, flags)))
            }
            Call::Link { old, new } => files.link(&path_at(old)?, &path_at(new)?),
            Call::Unlink { path } => files.unlink(&path_at(path)?).then_some(Ok(())),
            // Ignored, but not for a missing file: `touch` is often a change of time first.
            Call::SetTimes { folder, path } => Some(match path_at(path) {
                Some(path) if is_missing(notice.pid, argument(folder) as i32, &path) => {
                    Err(Errno::NOENT)
                }
                _ => Ok(()),
            }),
        }
    }

    /// Ends a call, with a copy of `file` as its result.
    fn hand_over(&self, id: u64, file: &OwnedFd, flags: OFlags) -> Result<(), Errno> {
        let mut addition = libc::seccomp_notif_addfd {
            id,
            flags: libc::SECCOMP_ADDFD_FLAG_SEND as u32,
            srcfd: file.as_raw_fd() as u32,
            newfd: 0,
            newfd_flags: (flags & OFlags::CLOEXEC).bits(),
        };
        // SAFETY: the request is for this type.
        unsafe { self.control(libc::SECCOMP_IOCTL_NOTIF_ADDFD, &mut addition) }
    }

    /// # Safety
    ///
    /// `T` must be the type that `request` reads and writes.
    unsafe fn control<T>(&self, request: libc::Ioctl, data: &mut T) -> Result<(), Errno> {
        // SAFETY: the pointer is to a live value, whose type the caller vouches for.
        match unsafe { libc::ioctl(self.0.as_raw_fd(), request, ptr::from_mut(data)) } {
            0.. => Ok(()),
            _ => Err(Errno::from_io_error(&io::Error::last_os_error()).unwrap_or(Errno::IO)),
        }
    }
}

impl AsFd for Listener {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

fn notifications() -> Result<BpfProgram, BackendError> {
    let mut calls = BTreeMap::new();
    for &(number, call) in CALLS {
        let mut rules = Vec::new();
        if let Call::Open { flags, .. } = call {
            for flag in MEMORY_FILE_FLAGS.map(|flag| flag as u64) {
                rules.push(filter::when(flags, SeccompCmpOp::MaskedEq(flag), flag)?);
            }
        }
        calls.insert(number, rules);
    }
    // `seccompiler` has no action that notifies, so another stands in for it.
    let mut program = filter::compile(calls, SeccompAction::Trap)?;
    for step in &mut program {
        if filter::returns(step, libc::SECCOMP_RET_TRAP) {
            step.k = libc::SECCOMP_RET_USER_NOTIF;
        }
    }
    Ok(program)
}

fn is_missing(thread: u32, folder: i32, path: &CStr) -> bool {
    let path = Path::new(OsStr::from_bytes(path.to_bytes()));
    let start = if folder == libc::AT_FDCWD { "cwd".into() } else { format!("fd/{folder}") };
    let place = Path::new(&format!("/proc/{thread}/{start}")).join(path);
    // Here, `/proc/self` would be the launcher.
    !path.starts_with("/proc")
        && place.symlink_metadata().is_err_and(|error| error.kind() == io::ErrorKind::NotFound)
}

fn read_path(thread: u32, address: u64) -> Option<CString> {
    let mut bytes = [0; LONGEST_PATH];
    let memory = File::open(format!("/proc/{thread}/mem")).ok()?;
    let length = memory.read_at(&mut bytes, address).ok()?;
    Some(CStr::from_bytes_until_nul(&bytes[..length]).ok()?.into())
}
