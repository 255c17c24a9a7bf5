//! Monitors one program until it ends or breaks a limit, and then ends all that it started.

use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{io, mem};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{Pid, getpid};

use super::collector::{Collector, Flow};
use super::nameless::NamelessFiles;
use crate::os::backend::sandbox::{HAS_SANDBOX, Listener};
use crate::os::backend::{process_tree, scheduling};
use crate::os::disk_usage::DiskUsage;
use crate::os::types::{Activity, Completion, Job, SAMPLE_INTERVAL};
use crate::os::unix::meter::Meter;
use crate::os::unix::reap::reap;
use crate::{Execution, Limits, Program, Sandbox, Status, Stop, Usage};

/// Waking us for every small write would cost the program CPU time, so light output is left to gather.
const GATHERING_TIME: Duration = Duration::from_millis(1);

/// What the launcher attends to while a program runs.
#[derive(Clone, Copy)]
pub struct Watch<'a> {
    pub socket: BorrowedFd<'a>,
    pub listener: Option<&'a Listener>,
}

pub struct Monitor<'a> {
    started: Instant,
    collectors: Vec<(Stop, Collector)>,
    limits: &'a Limits,
    disk_usage: DiskUsage<'a>,
    watch: Watch<'a>,
    nameless: NamelessFiles,
    pub meter: Meter,
}

impl<'a> Monitor<'a> {
    /// The wall time counts from now. Each collector comes with the reason to give if it overflows.
    pub fn new(
        job: &'a Job,
        scratch: &'a Path,
        collectors: Vec<(Stop, Collector)>,
        watch: Watch<'a>,
    ) -> Self {
        Self {
            started: Instant::now(),
            collectors,
            limits: &job.limits,
            disk_usage: DiskUsage::new(job, scratch, is_confined(&job.program)),
            watch,
            nameless: NamelessFiles::default(),
            meter: Meter::default(),
        }
    }

    pub fn until_end(mut self, main: Pid) -> io::Result<Completion> {
        let stop =
            process_tree::exit_notice(main).and_then(|notice| self.wait(main, notice.as_fd()));
        self.end(main, stop)
    }

    /// Ends all processes, whatever came of waiting.
    pub fn end(mut self, main: Pid, stop: io::Result<Option<Stop>>) -> io::Result<Completion> {
        let wall = self.started.elapsed();
        let status = process_tree::end_everything(main, &mut self.meter)?;
        let mut completion = self.conclude(status, stop?)?;
        completion.execution.usage.wall = wall;
        Ok(completion)
    }

    /// For a run of which no process is left.
    pub fn conclude(mut self, status: Status, stop: Option<Stop>) -> io::Result<Completion> {
        self.drain()?;
        let (cpu, memory) = (self.meter.cpu(), self.meter.peak_memory());
        let usage = Usage { cpu, wall: self.started.elapsed(), memory };
        let stop = stop.or_else(|| self.overfull_stream());
        let files = self.disk_usage.count(self.nameless.bytes(&[]));
        let stop = stop.or(files.is_none().then_some(Stop::Scratch));
        Ok(Completion {
            execution: Execution { status, stop, usage },
            is_scratch_empty: files == Some(0),
            is_warm: false,
        })
    }

    /// `None` if the run ended by itself, which makes `notice` readable.
    pub fn wait(&mut self, main: Pid, notice: BorrowedFd) -> io::Result<Option<Stop>> {
        let Watch { socket, listener } = self.watch;
        let mut next_sample = self.started + SAMPLE_INTERVAL;
        let (mut is_gathering, mut is_first_look) = (true, true);
        loop {
            let pipes = self
                .collectors
                .iter()
                .filter_map(|(_, collector)| collector.pipe())
                .filter(|_| !is_gathering);
            let fds = [notice, socket].into_iter().chain(listener.map(AsFd::as_fd)).chain(pipes);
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
            if mem::take(&mut is_first_look) {
                scheduling::wake_at_once();
            }
            if let Some(listener) = listener.filter(|_| fds[2].revents().contains(PollFlags::IN)) {
                listener.serve(&mut self.nameless.memory_files);
            }
            is_gathering = self.drain()?;
            let mut stop = self.overfull_stream();
            if Instant::now() >= next_sample {
                stop = self.sample(main).or(stop);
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

    fn sample(&mut self, main: Pid) -> Option<Stop> {
        let processes = process_tree::descendants(getpid(), self.limits.processes);
        let threads: usize = processes.iter().map(|process| process.threads).sum();
        if processes.len() > self.limits.processes || threads > self.limits.threads {
            return Some(Stop::Processes);
        }
        self.meter.add_sample(&processes, self.limits.memory);
        for orphan in processes.iter().filter(|process| process.is_zombie && process.pid != main) {
            if let Ok(Some(reaped)) = reap(Some(orphan.pid), false) {
                self.meter.add_reaped(&reaped);
            }
        }
        if self.meter.peak_memory() > self.limits.memory {
            let is_deep =
                processes.iter().any(|process| process.stack().0 > self.limits.memory.0 / 2);
            Some(if is_deep { Stop::Stack } else { Stop::Memory })
        } else if self.limits.is_cpu_spent(self.meter.cpu()) {
            Some(Stop::Cpu)
        } else if self.disk_usage.is_seen_full(|| self.nameless.bytes(&processes)) {
            Some(Stop::Scratch)
        } else {
            let is_busy = || process_tree::activity(getpid()) == Activity::Busy;
            self.limits.is_overdue(self.started.elapsed(), is_busy).then_some(Stop::Wall)
        }
    }

    fn overfull_stream(&self) -> Option<Stop> {
        self.collectors.iter().find(|(_, collector)| collector.is_overfull()).map(|(stop, _)| *stop)
    }
}

pub fn is_confined(program: &Program) -> bool {
    HAS_SANDBOX && program.confinement.mode != Sandbox::Off
}
