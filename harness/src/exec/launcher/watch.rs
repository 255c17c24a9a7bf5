//! Watches one program until it ends or breaks a limit, and then ends all that it started.

use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, PidfdFlags, Signal, getpid, kill_process, kill_process_group, pidfd_open,
};

use super::family;
use super::meter::Meter;
use super::process::reap;
use crate::model::{Execution, Limits, Size, Status, Stop, Usage};

/// The end of a program wakes us at once, so a short case never waits for a sample.
const SAMPLE_INTERVAL: Timespec = Timespec { tv_sec: 0, tv_nsec: 10_000_000 };

pub fn until_end(
    main: Pid,
    started: Instant,
    streams: &[OwnedFd; 3],
    limits: &Limits,
    link: BorrowedFd,
) -> io::Result<Execution> {
    let mut watch = Watch { main, started, streams, limits, meter: Meter::default() };
    let stop = watch.wait(link);
    let wall = started.elapsed();
    let status = watch.end_everything()?;
    let usage = Usage { cpu: watch.meter.cpu(), wall, memory: watch.meter.peak_memory() };
    Ok(Execution { status, stop: stop?.or_else(|| watch.overfull_stream()), usage })
}

struct Watch<'a> {
    main: Pid,
    started: Instant,
    streams: &'a [OwnedFd; 3],
    limits: &'a Limits,
    meter: Meter,
}

impl Watch<'_> {
    /// `None` if the main process ended by itself.
    fn wait(&mut self, link: BorrowedFd) -> io::Result<Option<Stop>> {
        let main = pidfd_open(self.main, PidfdFlags::empty())?;
        loop {
            let mut fds = [PollFd::new(&main, PollFlags::IN), PollFd::new(&link, PollFlags::IN)];
            retry_on_intr(|| poll(&mut fds, Some(&SAMPLE_INTERVAL)))?;
            if !fds[0].revents().is_empty() {
                return Ok(None);
            }
            if !fds[1].revents().is_empty() {
                return Ok(Some(Stop::Cancelled));
            }
            if let Some(stop) = self.sample() {
                return Ok(Some(stop));
            }
        }
    }

    fn sample(&mut self) -> Option<Stop> {
        let members = family::descendants();
        self.meter.add_sample(&members, self.limits.memory);
        for orphan in members.iter().filter(|member| member.is_zombie && member.pid != self.main) {
            if let Ok(Some(reaped)) = reap(Some(orphan.pid), false) {
                self.meter.add_reaped(&reaped);
            }
        }
        // A little late, so that the report can tell a near miss from a hopeless run.
        let cpu_margin = (self.limits.cpu / 10).max(Duration::from_millis(20));
        if self.meter.peak_memory() > self.limits.memory {
            let is_deep = members.iter().any(|member| member.stack().0 > self.limits.memory.0 / 2);
            Some(if is_deep { Stop::Stack } else { Stop::Memory })
        } else if let Some(stop) = self.overfull_stream() {
            Some(stop)
        } else if self.meter.cpu() > self.limits.cpu + cpu_margin {
            Some(Stop::Cpu)
        } else {
            (self.started.elapsed() > self.limits.wall).then_some(Stop::Wall)
        }
    }

    fn overfull_stream(&self) -> Option<Stop> {
        let size = |stream| Size(rustix::fs::fstat(stream).map_or(0, |stat| stat.st_size as u64));
        if size(&self.streams[1]) > self.limits.output {
            Some(Stop::Stdout)
        } else {
            (size(&self.streams[2]) > self.limits.file_size()).then_some(Stop::Stderr)
        }
    }

    /// Only our own unreaped children are ever signalled, and the group that we made while its
    /// leader is unreaped: the kernel cannot have given those ids to anybody else.
    fn end_everything(&mut self) -> io::Result<Status> {
        let _ = kill_process_group(self.main, Signal::KILL);
        let _ = kill_process(self.main, Signal::KILL);
        let main = reap(Some(self.main), true)?.ok_or(io::ErrorKind::NotFound)?;
        self.meter.add_reaped(&main);
        // Each round's deaths hand us the next generation. An error means that no child is left.
        let mut must_block = false;
        while let Ok(reaped) = reap(None, must_block) {
            must_block = false;
            match reaped {
                Some(reaped) => self.meter.add_reaped(&reaped),
                None => {
                    for child in family::children(getpid()) {
                        must_block |= kill_process(child, Signal::KILL).is_ok();
                    }
                }
            }
        }
        Ok(main.status)
    }
}
