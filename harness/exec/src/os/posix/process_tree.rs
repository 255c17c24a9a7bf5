//! Finds and ends the processes of a program: those in the group that it was started in.

use std::fs::Metadata;
use std::os::fd::OwnedFd;
use std::time::{Duration, Instant};
use std::{io, thread};

use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};

use crate::os::host::{self, Process};
use crate::os::types::Activity;
use crate::os::unix::meter::{Meter, SAMPLE_INTERVAL};
use crate::os::unix::reap::reap;
use crate::{Size, Status};

/// A process may be beyond our signals, such as one that `sudo` started.
const LONGEST_ENDING: Duration = Duration::from_secs(5);

/// The list ends once it is longer than `most`.
pub fn descendants(launcher: Pid, most: usize) -> Vec<Process> {
    host::children(launcher).into_iter().flat_map(host::with_group).take(most + 1).collect()
}

/// Not every system tells what a thread waits for.
pub fn activity(launcher: Pid) -> Activity {
    // With no thread to see, the program is about to start or has just ended.
    match descendants(launcher, 1024).iter().filter_map(Process::activity).max() {
        None | Some(Activity::Busy) => Activity::Busy,
        Some(_) => Activity::Asleep,
    }
}

/// POSIX does not show another process's open files. Each is still bounded in size.
pub fn nameless_files(_: &[Process]) -> Vec<Metadata> {
    Vec::new()
}

/// Becomes readable when the child has ended, and leaves it unreaped.
pub fn exit_notice(child: Pid) -> io::Result<OwnedFd> {
    let (reader, writer) = io::pipe()?;
    let wait = move || waitid(WaitId::Pid(child), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT);
    thread::Builder::new().spawn(move || {
        // macOS also reports a child that has only stopped.
        while matches!(retry_on_intr(wait), Ok(Some(status)) if status.stopped()) {
            thread::sleep(SAMPLE_INTERVAL);
        }
        drop(writer);
    })?;
    Ok(reader.into())
}

/// Signals only our own child and the group that we made, and both before that child is reaped:
/// the kernel cannot have given its id to anybody else.
pub fn end_everything(main: Pid, meter: &mut Meter) -> io::Result<Status> {
    let group = host::with_group(main);
    // We cannot reap the others, so this is the last that we learn of their time.
    if group.len() > 1 {
        meter.add_sample(&group, Size(u64::MAX));
    }
    let deadline = Instant::now() + LONGEST_ENDING;
    loop {
        let _ = kill_process_group(main, Signal::KILL);
        let _ = kill_process(main, Signal::KILL);
        if host::with_group(main).iter().all(|process| process.is_zombie)
            || Instant::now() > deadline
        {
            break;
        }
        thread::sleep(Duration::from_millis(1));
    }
    let main = reap(Some(main), true)?.ok_or(io::ErrorKind::NotFound)?;
    meter.add_reaped(&main);
    Ok(main.status)
}
