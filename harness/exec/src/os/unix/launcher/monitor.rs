//! Monitors one program until it ends or breaks a limit, and then ends all that it started.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{Pid, getpid};

use super::collector::{Collector, Flow};
use super::disk_usage::DiskUsage;
use crate::os::backend::process_tree;
use crate::os::backend::sandbox::Listener;
use crate::os::host::Process;
use crate::os::types::{Activity, Completion};
use crate::os::unix::meter::{Meter, SAMPLE_INTERVAL};
use crate::os::unix::reap::reap;
use crate::{Execution, Limits, Stop, Usage};

/// Waking us for every small write would cost the program CPU time, so light output is left to gather.
const GATHERING_TIME: Duration = Duration::from_millis(1);
/// A program that is ready to run may be waiting for a core, so it gets this many wall deadlines.
const WALL_LIMITS_IF_BUSY: u32 = 10;
const LONGEST_DISK_CHECK_GAP: Duration = Duration::from_millis(100);

/// Each collector comes with the reason to give if it overflows.
pub fn until_end(
    main: Pid,
    started: Instant,
    collectors: Vec<(Stop, Collector)>,
    limits: &Limits,
    disk_usage: DiskUsage,
    socket: BorrowedFd,
    listener: Option<&Listener>,
) -> io::Result<Completion> {
    let mut monitor = Monitor {
        main,
        started,
        collectors,
        limits,
        disk_usage,
        next_disk_check: started,
        meter: Meter::default(),
    };
    let stop = monitor.wait(socket, listener);
    let wall = started.elapsed();
    let status = process_tree::end_everything(main, &mut monitor.meter)?;
    monitor.drain()?;
    let usage = Usage { cpu: monitor.meter.cpu(), wall, memory: monitor.meter.peak_memory() };
    let stop = stop?.or_else(|| monitor.overfull_stream());
    let files = monitor.disk_usage.count(limits, &[]);
    let stop = stop.or(files.is_none().then_some(Stop::Scratch));
    Ok(Completion {
        execution: Execution { status, stop, usage },
        is_scratch_empty: files == Some(0),
    })
}

struct Monitor<'a> {
    main: Pid,
    started: Instant,
    collectors: Vec<(Stop, Collector)>,
    limits: &'a Limits,
    disk_usage: DiskUsage<'a>,
    next_disk_check: Instant,
    meter: Meter,
}

impl Monitor<'_> {
    /// `None` if the main process ended by itself.
    fn wait(
        &mut self,
        socket: BorrowedFd,
        listener: Option<&Listener>,
    ) -> io::Result<Option<Stop>> {
        let main = process_tree::exit_notice(self.main)?;
        let mut next_sample = self.started + SAMPLE_INTERVAL;
        let mut is_gathering = true;
        loop {
            let pipes = self
                .collectors
                .iter()
                .filter_map(|(_, collector)| collector.pipe())
                .filter(|_| !is_gathering);
            let fds =
                [main.as_fd(), socket].into_iter().chain(listener.map(AsFd::as_fd)).chain(pipes);
            let mut fds: Vec<_> =
                fds.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
            let pause = if is_gathering {
                GATHERING_TIME
            } else {
                next_sample.saturating_duration_since(Instant::now())
            };
            let timeout = Timespec { tv_sec: 0, tv_nsec: pause.subsec_nanos().into() };
            retry_on_intr(|| poll(&mut fds, Some(&timeout)))?;
            if !fds[0].revents().is_empty() {
                return Ok(None);
            }
            if !fds[1].revents().is_empty() {
                return Ok(Some(Stop::Cancelled));
            }
            if let Some(listener) = listener.filter(|_| fds[2].revents().contains(PollFlags::IN)) {
                listener.serve(&mut self.disk_usage.memory_files);
            }
            is_gathering = self.drain()?;
            let mut stop = self.overfull_stream();
            if Instant::now() >= next_sample {
                stop = self.sample().or(stop);
                next_sample = Instant::now() + SAMPLE_INTERVAL;
            }
            if stop.is_some() {
                return Ok(stop);
            }
        }
    }

    /// Says whether the output is light.
    fn drain(&mut self) -> io::Result<bool> {
        let flows = self.collectors.iter_mut().map(|(_, collector)| collector.drain());
        let flows = flows.collect::<io::Result<Vec<_>>>()?;
        Ok(flows.contains(&Flow::Light) && !flows.contains(&Flow::Heavy))
    }

    fn sample(&mut self) -> Option<Stop> {
        let processes = process_tree::descendants(getpid(), self.limits.processes);
        let threads: usize = processes.iter().map(|process| process.threads).sum();
        if processes.len() > self.limits.processes || threads > self.limits.threads {
            return Some(Stop::Processes);
        }
        self.meter.add_sample(&processes, self.limits.memory);
        for orphan in
            processes.iter().filter(|process| process.is_zombie && process.pid != self.main)
        {
            if let Ok(Some(reaped)) = reap(Some(orphan.pid), false) {
                self.meter.add_reaped(&reaped);
            }
        }
        // A little late, so that the report can tell a near miss from a hopeless run.
        let cpu_margin = (self.limits.cpu / 10).max(Duration::from_millis(20));
        if self.meter.peak_memory() > self.limits.memory {
            let is_deep =
                processes.iter().any(|process| process.stack().0 > self.limits.memory.0 / 2);
            Some(if is_deep { Stop::Stack } else { Stop::Memory })
        } else if self.meter.cpu() > self.limits.cpu + cpu_margin {
            Some(Stop::Cpu)
        } else if self.has_filled_scratch(&processes) {
            Some(Stop::Scratch)
        } else {
            self.is_overdue().then_some(Stop::Wall)
        }
    }

    /// Many files take long to add up, so this is held to a fifth of our time.
    fn has_filled_scratch(&mut self, processes: &[Process]) -> bool {
        let began = Instant::now();
        if began < self.next_disk_check {
            return false;
        }
        let is_full = self.disk_usage.count(self.limits, processes).is_none();
        self.next_disk_check = began + (began.elapsed() * 5).min(LONGEST_DISK_CHECK_GAP);
        is_full
    }

    fn is_overdue(&self) -> bool {
        let elapsed = self.started.elapsed();
        elapsed > self.limits.wall
            && (elapsed > self.limits.wall * WALL_LIMITS_IF_BUSY
                || process_tree::activity(getpid()) != Activity::Busy)
    }

    fn overfull_stream(&self) -> Option<Stop> {
        self.collectors.iter().find(|(_, collector)| collector.is_overfull()).map(|(stop, _)| *stop)
    }
}
