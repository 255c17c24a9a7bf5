//! Finds and ends the processes below a launcher.

use std::fs::{self, Metadata};
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::fs::MetadataExt;

use rustix::process::{
    Pid, PidfdFlags, Signal, getpid, kill_process, kill_process_group, pidfd_open,
};

use crate::Status;
use crate::os::host::{Process, children};
use crate::os::types::Activity;
use crate::os::unix::meter::Meter;
use crate::os::unix::reap::reap;

/// The descendants, parents first, so that one that is reaped meanwhile is not counted twice. The
/// list ends once it is longer than `most`.
pub fn descendants(launcher: Pid, most: usize) -> Vec<Process> {
    let mut processes = Vec::new();
    let mut unread = children(launcher);
    while let Some(pid) = unread.pop().filter(|_| processes.len() <= most) {
        if let Some(process) = Process::read(pid) {
            unread.extend(process.children());
            processes.push(process);
        }
    }
    processes
}

/// `None` if the session began outside our PID namespace, as it may in a container. Its id is then
/// 0, which rustix's `getsid` cannot represent.
pub fn session(pid: Pid) -> Option<Pid> {
    Process::read(pid)?.session
}

pub fn activity(launcher: Pid) -> Activity {
    // With no thread to see, the program is about to start or has just ended.
    descendants(launcher, 1024).iter().filter_map(Process::activity).max().unwrap_or(Activity::Busy)
}

/// Open files that have been deleted, or that only ever were in memory.
pub fn nameless_files(processes: &[Process]) -> Vec<Metadata> {
    let folders =
        processes.iter().flat_map(|process| fs::read_dir(format!("{}/fd", process.folder)));
    let entries = folders.flatten().flatten();
    let files = entries.filter_map(|entry| entry.path().metadata().ok());
    files.filter(|file| file.is_file() && file.nlink() == 0).collect()
}

/// Becomes readable when the child has ended.
pub fn exit_notice(child: Pid) -> io::Result<OwnedFd> {
    Ok(pidfd_open(child, PidfdFlags::empty())?)
}

/// Only our own unreaped children are ever signalled, and the group that we made while its
/// leader is unreaped: the kernel cannot have given those ids to anybody else.
pub fn end_everything(main: Pid, meter: &mut Meter) -> io::Result<Status> {
    let _ = kill_process_group(main, Signal::KILL);
    let _ = kill_process(main, Signal::KILL);
    let main = reap(Some(main), true)?.ok_or(io::ErrorKind::NotFound)?;
    meter.add_reaped(&main);
    // Each round's deaths hand us the next generation. An error means that no child is left.
    let mut must_block = false;
    while let Ok(reaped) = reap(None, must_block) {
        must_block = false;
        match reaped {
            Some(reaped) => meter.add_reaped(&reaped),
            None => {
                for child in children(getpid()) {
                    must_block |= kill_process(child, Signal::KILL).is_ok();
                }
            }
        }
    }
    Ok(main.status)
}
