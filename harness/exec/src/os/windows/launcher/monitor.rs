//! Monitors one program until it ends or breaks a limit, and then ends all that it started.

use std::fs::File;
use std::io;
use std::os::windows::io::OwnedHandle;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;

use super::job_object::{JobObject, Process, Spawned};
use super::meter::Meter;
use super::spawn;
use crate::os::disk_usage::DiskUsage;
use crate::os::no_sandbox;
use crate::os::types::{Completion, Job, Reply, SAMPLE_INTERVAL};
use crate::os::windows::signals::interruption;
use crate::{Crash, Execution, Limits, Size, Status, Stop, Usage};

/// Ctrl-Break reaches a program and the judge at once, but not in a known order.
const INTERRUPT_DELAY: Duration = Duration::from_millis(200);

/// What a monitor shares with its launcher.
#[derive(Default)]
pub struct Progress {
    pub is_cancelled: AtomicBool,
    pub is_idle: AtomicBool,
    pub reply: OnceLock<Reply>,
}

/// A file that the program writes its output to. No program can empty it by opening it again, as it
/// could through `/dev/stdout`, so it needs no pipe in between.
struct OutputFile {
    file: File,
    limit: Size,
    /// The reason to give if it overflows.
    stop: Stop,
}

struct Monitor<'a> {
    processes: JobObject,
    started: Instant,
    outputs: Vec<OutputFile>,
    limits: &'a Limits,
    disk_usage: DiskUsage<'a>,
    meter: Meter,
    progress: &'a Progress,
}

pub fn run(job: &Job, streams: [OwnedHandle; 3], scratch: &Path, progress: &Progress) -> Reply {
    let Job { program, limits, collects, .. } = job;
    let path = program.path.display();
    no_sandbox::refuse_strict(program)
        .map_err(|error| format!("cannot set up the sandbox: {error}"))?;
    let start = || {
        let processes = JobObject::new(limits)?;
        Ok((spawn::spawn(job, &streams, scratch, &processes)?, processes))
    };
    let (main, processes) =
        start().map_err(|error| format!("cannot start {path}: {}", spawn::explain(&error)))?;
    // Our ends of pipes are closed here, so that their readers see the end.
    let [_, stdout, stderr] = { streams }.map(File::from);
    let outputs = [
        OutputFile { file: stdout, limit: limits.output, stop: Stop::Stdout },
        OutputFile { file: stderr, limit: limits.file_size(), stop: Stop::Stderr },
    ];
    let outputs = outputs.into_iter().zip(collects).filter(|(_, collects)| **collects);
    let monitor = Monitor {
        processes,
        started: Instant::now(),
        outputs: outputs.map(|(output, _)| output).collect(),
        limits,
        disk_usage: DiskUsage::new(job, scratch, false),
        meter: Meter::new(),
        progress,
    };
    monitor.until_end(&main).map_err(|error| format!("cannot watch {path}: {error}"))
}

impl Monitor<'_> {
    fn until_end(mut self, main: &Spawned) -> io::Result<Completion> {
        let stop = self.wait(main);
        let wall = self.started.elapsed();
        self.processes.end_everything()?;
        self.meter.add(self.processes.reading(main)?, Instant::now());
        let usage = Usage { cpu: self.meter.cpu(), wall, memory: self.meter.peak_memory() };
        let files = self.disk_usage.count(0);
        let stop = stop?.or(self.overfull_stream()?).or(files.is_none().then_some(Stop::Scratch));
        for OutputFile { file, limit, .. } in &self.outputs {
            // One byte more than the limit, so that going past the limit shows.
            file.set_len(file.metadata()?.len().min(limit.0 + 1))?;
        }
        Ok(Completion {
            execution: Execution { status: status(&main.process)?, stop, usage },
            is_scratch_empty: files == Some(0),
            is_warm: false,
        })
    }

    /// `None` if the main process ended by itself.
    fn wait(&mut self, main: &Spawned) -> io::Result<Option<Stop>> {
        while !main.process.wait(SAMPLE_INTERVAL) {
            if self.progress.is_cancelled.load(Ordering::SeqCst) {
                return Ok(Some(Stop::Cancelled));
            }
            if let Some(stop) = self.sample(main)? {
                return Ok(Some(stop));
            }
        }
        if main.process.exit_code()? == STATUS_CONTROL_C_EXIT {
            std::thread::sleep(INTERRUPT_DELAY);
        }
        // A runtime may also end in its own way on that key.
        Ok(interruption().map(|_| Stop::Cancelled))
    }

    fn sample(&mut self, main: &Spawned) -> io::Result<Option<Stop>> {
        let (reading, now) = (self.processes.reading(main)?, Instant::now());
        self.meter.add(reading, now);
        let is_busy = self.meter.is_busy(now);
        self.progress.is_idle.store(!is_busy, Ordering::SeqCst);
        Ok(if reading.processes > self.limits.processes {
            Some(Stop::Processes)
        } else if self.meter.peak_memory() > self.limits.memory {
            Some(Stop::Memory)
        } else if self.limits.is_cpu_spent(self.meter.cpu()) {
            Some(Stop::Cpu)
        } else if self.disk_usage.is_seen_full(|| 0) {
            Some(Stop::Scratch)
        } else if self.limits.is_overdue(self.started.elapsed(), || is_busy) {
            Some(Stop::Wall)
        } else {
            self.overfull_stream()?
        })
    }

    fn overfull_stream(&self) -> io::Result<Option<Stop>> {
        for output in &self.outputs {
            if output.file.metadata()?.len() > output.limit.0 {
                return Ok(Some(output.stop));
            }
        }
        Ok(None)
    }
}

fn status(main: &Process) -> io::Result<Status> {
    let crash = Crash::from(main.exit_code()?);
    Ok(if crash.is_signal() { Status::Exited(crash.number) } else { Status::Crashed(crash) })
}
