//! Finds and ends the processes of a program: those in the session that its launcher made, and
//! their descendants. One that has both left the session and lost its parent cannot be found.

use std::collections::HashSet;
use std::fs::Metadata;
use std::os::fd::OwnedFd;
use std::time::{Duration, Instant};
use std::{io, thread};

use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, getpid, kill_process, kill_process_group, waitid,
};

use crate::os::host::{self, Process};
use crate::os::types::{Activity, SAMPLE_INTERVAL};
use crate::os::unix::meter::Meter;
use crate::os::unix::reap::reap;
use crate::{Size, Status};

/// A process may be beyond our signals, such as one that `sudo` started.
const LONGEST_ENDING: Duration = Duration::from_secs(5);

/// Parents come first, so that one that is reaped meanwhile is not counted twice. The list ends
/// once it is longer than `most`.
pub fn descendants(launcher: Pid, most: usize) -> Vec<Process> {
    // A zombie counts only through its parent: the system may not have reaped an earlier run's yet.
    let in_session = host::all_pids().filter(|&pid| is_in_session(pid, launcher));
    let mut unread: Vec<Pid> = in_session.filter(|&pid| pid != launcher && is_alive(pid)).collect();
    unread.extend(host::children(launcher));
    let (mut processes, mut seen) = (Vec::new(), HashSet::from([launcher]));
    while let Some(pid) = unread.pop().filter(|_| processes.len() <= most) {
        if let Some(process) = seen.insert(pid).then(|| Process::read(pid)).flatten() {
            processes.push(process);
            unread.extend(host::children(pid));
        }
    }
    processes
}

fn is_alive(pid: Pid) -> bool {
    Process::read(pid).is_some_and(|process| !process.is_zombie)
}

/// Rustix's `getsid` cannot represent the session of a kernel's thread, which is 0.
#[allow(unsafe_code)]
fn is_in_session(pid: Pid, leader: Pid) -> bool {
    // SAFETY: the call takes no pointer.
    unsafe { libc::getsid(pid.as_raw_pid()) == leader.as_raw_pid() }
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

/// The group is signalled while its leader is unreaped, so its id cannot be anybody else's.
pub fn end_everything(main: Pid, meter: &mut Meter) -> io::Result<Status> {
    let processes = descendants(getpid(), usize::MAX);
    let _ = kill_process_group(main, Signal::KILL);
    let _ = kill_process(main, Signal::KILL);
    if processes.iter().any(|process| process.pid != main) {
        kill_and_await(&processes, Instant::now() + LONGEST_ENDING);
        // We cannot reap them, so this is the last that we learn of their time.
        meter.add_sample(&processes, Size(u64::MAX));
    }
    let main = reap(Some(main), true)?.ok_or(io::ErrorKind::NotFound)?;
    meter.add_reaped(&main);
    end_descendants(getpid());
    Ok(main.status)
}

/// The launcher must be alive or unreaped, so that its id goes on naming its session.
pub fn end_descendants(launcher: Pid) {
    let deadline = Instant::now() + LONGEST_ENDING;
    while Instant::now() < deadline {
        let processes = descendants(launcher, usize::MAX);
        if processes.iter().all(|process| process.is_zombie) {
            return;
        }
        kill_and_await(&processes, deadline);
    }
}

/// POSIX has no handle for a process that is not our child. So each is signalled once, by an id
/// that was found a moment ago: ids are reused only after the system has gone round all the others.
fn kill_and_await(processes: &[Process], deadline: Instant) {
    let living =
        || processes.iter().filter(|process| !process.is_zombie).map(|process| process.pid);
    for pid in living() {
        let _ = kill_process(pid, Signal::KILL);
    }
    while living().any(is_alive) && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(1));
    }
}
