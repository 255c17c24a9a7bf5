//! Waits for input in a way that Ctrl-C ends. No one call waits for sockets and pipes alike, so
//! each is asked in turn.

#![allow(unsafe_code)]

use std::fs::File;
use std::os::windows::io::{AsRawHandle, AsSocket, BorrowedSocket};
use std::ptr::null_mut;
use std::time::{Duration, Instant};
use std::{io, thread};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use windows_sys::Win32::System::Pipes::PeekNamedPipe;

use super::signals::interruption;
use crate::os::types::Readable;

const LONGEST_PAUSE: Duration = Duration::from_millis(20);

/// Which of the sources can be read, as soon as one can, the time is up or an interrupt has come.
pub fn wait_until_readable<'a>(
    sources: impl IntoIterator<Item = Readable<'a>>,
    timeout: Option<Duration>,
) -> io::Result<Vec<bool>> {
    let (sources, began) = (Vec::from_iter(sources), Instant::now());
    loop {
        let ready = sources.iter().map(|source| match source {
            Readable::File(file) => Ok(!is_empty_pipe(file)),
            Readable::Stream(stream) => has_input(stream.as_socket()),
            Readable::Listener(listener) => has_input(listener.as_socket()),
        });
        let (ready, waited) = (ready.collect::<io::Result<Vec<_>>>()?, began.elapsed());
        let is_late = timeout.is_some_and(|timeout| waited >= timeout);
        if ready.contains(&true) || is_late || interruption().is_some() {
            return Ok(ready);
        }
        // Short at first, so that a pipe which is being filled is not held up.
        thread::sleep(waited.min(LONGEST_PAUSE));
    }
}

fn has_input(socket: BorrowedSocket) -> io::Result<bool> {
    let mut sockets = [PollFd::from_borrowed_fd(socket, PollFlags::IN)];
    Ok(poll(&mut sockets, Some(&Timespec::default()))? > 0)
}

/// A read of a console may wait too, but Ctrl-C ends that.
fn is_empty_pipe(file: &File) -> bool {
    let (handle, mut waiting) = (file.as_raw_handle(), 0);
    // SAFETY: the handle is open, and the only pointer that is not null is valid for writing.
    let is_open_pipe =
        unsafe { PeekNamedPipe(handle, null_mut(), 0, null_mut(), &raw mut waiting, null_mut()) };
    is_open_pipe != 0 && waiting == 0
}
