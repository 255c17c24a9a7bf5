//! A pipe between the judge and a program: a nameless one, or a FIFO that the program opens.

#![allow(unsafe_code)]

use std::ffi::CString;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags};
use rustix::io::ioctl_fionread;

pub struct Pipe {
    pub reader: PipeReader,
    pub writer: Option<PipeWriter>,
    pub path: Option<PathBuf>,
}

impl Pipe {
    /// Makes a FIFO at `path`, if there is one. While both its ends are held here, a program never
    /// waits in opening it.
    pub fn new(path: Option<&Path>) -> io::Result<Self> {
        let Some(path) = path else {
            let (reader, writer) = io::pipe()?;
            return Ok(Self { reader, writer: Some(writer), path: None });
        };
        let name = CString::new(path.as_os_str().as_bytes())?;
        // SAFETY: the name ends in a zero, and outlives the call. On macOS, rustix has no such call.
        if unsafe { libc::mkfifo(name.as_ptr(), 0o600) } < 0 {
            return Err(io::Error::last_os_error());
        }
        let reader = open(path, OFlags::RDONLY)?.into();
        let writer = open(path, OFlags::WRONLY)?.into();
        Ok(Self { reader, writer: Some(writer), path: Some(path.into()) })
    }

    pub fn unread_bytes(&self) -> u64 {
        ioctl_fionread(&self.reader).unwrap_or(0)
    }

    /// Another end to write to, if this is a FIFO, and no program has removed it.
    pub fn new_writer(&self) -> Option<PipeWriter> {
        Some(open(self.path.as_ref()?, OFlags::WRONLY).ok()?.into())
    }

    /// A program that opens a FIFO after its last writer has gone waits for the next. This is one,
    /// and goes at once.
    pub fn release_late_reader(&self) {
        if self.writer.is_none() {
            drop(self.new_writer());
        }
    }
}

fn open(fifo: &Path, access: OFlags) -> io::Result<OwnedFd> {
    let flags = access | OFlags::NONBLOCK | OFlags::NOFOLLOW | OFlags::CLOEXEC;
    Ok(rustix::fs::open(fifo, flags, Mode::empty())?)
}
