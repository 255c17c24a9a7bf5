//! One started interpreter, and the runs in it.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, PipeReader, Read, Seek, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Duration;

use rustix::io::{FdFlags, fcntl_setfd};
use rustix::net::SendFlags;
use rustix::process::{Pid, getpid};

use crate::os::backend::isolation::Isolation;
use crate::os::backend::process_tree;
use crate::os::backend::spawn::Spawner;
use crate::os::backend::streams::{memory_file, output_pipe};
use crate::os::host::PEAK_MEMORY_UNIT;
use crate::os::types::{Completion, Job};
use crate::os::unix::descriptors;
use crate::os::unix::launcher::collector::Collector;
use crate::os::unix::launcher::monitor::{Monitor, Watch};
use crate::os::unix::meter::Meter;
use crate::os::unix::reap::Reaped;
use crate::{Host, Limits, Sandbox, Size, Status, Stop, WarmStart};

const PYTHON_HOST: &str = include_str!("../../../../../hosts/warm_host.py");
/// A host takes a request in one read.
const LONGEST_REQUEST: usize = 4096;
const LONGEST_START: Duration = Duration::from_secs(10);
/// The CPU time of all the runs in one interpreter, after which it is replaced.
const LIFETIME: Duration = Duration::from_mins(1);

pub struct Interpreter {
    /// `None` once it has been reaped.
    pid: Option<Pid>,
    /// The job that it was started for.
    first: Job,
    forks: bool,
    folder_inode: u64,
    requests: File,
    reports: PipeReader,
    stdin: File,
    outputs: [OwnedFd; 2],
    /// Each run is charged this CPU time, as it would be if it started the interpreter itself.
    start_up: Duration,
    spent: Duration,
    pub runs: u32,
    pub shows_hashes: bool,
    /// Some rules hold only while it lives.
    _isolation: Isolation,
}

impl Interpreter {
    /// Under `strict`, a run may leave nothing for the next, which only a fork ensures.
    pub fn can_run(job: &Job, start: &WarmStart) -> bool {
        (start.host == Host::Python || job.program.confinement.mode != Sandbox::Strict)
            && request(job).len() <= LONGEST_REQUEST
    }

    pub fn start(
        job: &Job,
        start: &WarmStart,
        spawner: &mut Spawner,
        scratch: &Path,
        watch: Watch,
    ) -> io::Result<Self> {
        let forks = start.host == Host::Python;
        let (hosts_requests, requests): (OwnedFd, OwnedFd) = if forks {
            UnixStream::pair().map(|(theirs, ours)| (theirs.into(), ours.into()))?
        } else {
            io::pipe().map(|(theirs, ours)| (theirs.into(), ours.into()))?
        };
        let (reports, hosts_reports) = io::pipe()?;
        let channels = [hosts_requests, hosts_reports.into()];
        channels.iter().try_for_each(|channel| fcntl_setfd(channel, FdFlags::empty()))?;

        let mut hosting = job.clone();
        hosting.program.args = host_args(job, start, &channels);
        hosting.limits.cpu += LIFETIME;
        // The scratch folder may be made anew. Each fork confines itself to the one of its run.
        let around_scratch = scratch.parent().filter(|_| forks);
        hosting.program.confinement.writes.extend(around_scratch.map(Into::into));
        let isolation = Isolation::for_program(&hosting.program, scratch, None)?;

        // Of the same kinds as a run's streams, because Python keeps what it learns of them.
        let stdin = memory_file()?;
        let ((stdout, hosts_stdout), (stderr, hosts_stderr)) = (output_pipe()?, output_pipe()?);
        let streams = [stdin.try_clone()?.into(), hosts_stdout, hosts_stderr];
        let mut interpreter = Self {
            first: job.clone(),
            forks,
            folder_inode: job.folder.metadata()?.ino(),
            requests: requests.into(),
            reports,
            stdin,
            outputs: [stdout, stderr],
            start_up: Duration::ZERO,
            spent: Duration::ZERO,
            runs: 0,
            shows_hashes: false,
            pid: Some(spawner.spawn(&hosting, &streams, &isolation)?),
            _isolation: isolation,
        };
        drop((channels, streams));
        interpreter.await_start(job, scratch, watch)?;
        Ok(interpreter)
    }

    fn await_start(&mut self, job: &Job, scratch: &Path, watch: Watch) -> io::Result<()> {
        let limits = Limits { cpu: LONGEST_START, wall: LONGEST_START, ..job.limits };
        let job = Job { limits, ..job.clone() };
        let mut collectors = Vec::new();
        // What it prints on stdout as it starts would be missing from the output of each run.
        let limits = [(Stop::Stdout, Size(0)), (Stop::Stderr, limits.file_size())];
        for (pipe, (stop, limit)) in self.outputs.iter().zip(limits) {
            collectors.push((stop, Collector::new(pipe.try_clone()?, memory_file()?, limit)));
        }
        let monitor = Monitor::new(&job, scratch, collectors, watch);
        let execution = self.await_report(monitor)?.execution;
        if self.pid.is_none() || execution.stop.is_some() {
            return Err(io::Error::other("the interpreter did not start"));
        }
        (self.start_up, self.shows_hashes) = (self.spent, execution.status != Status::Exited(0));
        Ok(())
    }

    /// Whether all that was fixed as it started holds for this job too.
    pub fn fits(&self, job: &Job) -> bool {
        let (old, new) = (&self.first, job);
        let fixed_limits = |limits: &Limits| (limits.stack, limits.file_size(), limits.open_files);
        let is_same_folder =
            || new.folder.metadata().is_ok_and(|folder| folder.ino() == self.folder_inode);
        self.pid.is_some()
            && (&old.program.path, args(old).0) == (&new.program.path, args(new).0)
            && old.program.env == new.program.env
            && old.program.confinement == new.program.confinement
            && fixed_limits(&old.limits) == fixed_limits(&new.limits)
            && self.spent + new.limits.cpu < LIFETIME + old.limits.cpu
            && (self.forks || is_same_folder())
    }

    /// Takes stdout (1) or stderr (2) into `file`. `None` if a run has pipes of its own.
    pub fn collector(
        &self,
        stream: usize,
        file: &OwnedFd,
        limit: Size,
    ) -> Option<io::Result<Collector>> {
        let pipe = &self.outputs[stream - 1];
        (!self.forks)
            .then(|| Ok(Collector::new(pipe.try_clone()?, file.try_clone()?.into(), limit)))
    }

    pub fn run(
        &mut self,
        job: &Job,
        streams: &[OwnedFd; 3],
        ruleset: Option<BorrowedFd>,
        monitor: Monitor,
    ) -> io::Result<Completion> {
        if self.forks {
            let fds: Vec<_> = streams.iter().map(AsFd::as_fd).chain(ruleset).collect();
            descriptors::send(self.requests.as_fd(), &request(job), &fds, SendFlags::empty())?;
        } else {
            // The JVM shares this file's offset.
            self.stdin.set_len(0)?;
            self.stdin.rewind()?;
            io::copy(&mut File::from(streams[0].try_clone()?), &mut self.stdin)?;
            self.stdin.rewind()?;
            self.requests.write_all(&request(job))?;
        }
        self.runs += 1;
        self.await_report(monitor)
    }

    fn await_report(&mut self, mut monitor: Monitor) -> io::Result<Completion> {
        let pid = self.pid.ok_or(io::ErrorKind::NotFound)?;
        monitor.meter = Meter::without(self.spent.saturating_sub(self.start_up));
        let stop = monitor.wait(pid, self.reports.as_fd());
        let report = matches!(stop, Ok(None)).then(|| self.read_report()).flatten();
        let Some(report) = report else {
            self.pid = None;
            return monitor.end(pid, stop);
        };
        monitor.meter.add_reaped(&report);
        let processes = process_tree::descendants(getpid(), 1);
        if let [alone] = &processes[..] {
            self.spent = alone.cpu;
            monitor.meter.add_sample(&processes, Size(u64::MAX));
        } else {
            self.pid = None;
            process_tree::end_everything(pid, &mut monitor.meter)?;
        }
        monitor.conclude(report.status, None)
    }

    /// `None` if the interpreter has ended. The CPU time is left to the meter.
    fn read_report(&mut self) -> Option<Reaped> {
        let mut line = [0; 64];
        let length = self.reports.read(&mut line).ok()?;
        let (ending, peak) = str::from_utf8(&line[..length]).ok()?.trim_end().split_once(' ')?;
        let status = match ending.parse::<i16>().ok().map(i32::from)? {
            code @ 0.. => Status::Exited(code),
            signal => Status::Crashed((-signal).into()),
        };
        let peak_memory = Size(peak.parse::<u64>().ok()?.saturating_mul(PEAK_MEMORY_UNIT));
        Some(Reaped { status, cpu: Duration::ZERO, peak_memory })
    }
}

impl Drop for Interpreter {
    fn drop(&mut self) {
        if let Some(pid) = self.pid {
            let _ = process_tree::end_everything(pid, &mut Meter::default());
        }
    }
}

/// Those that are the same in every run, and the rest.
fn args(job: &Job) -> (&[OsString], &[OsString]) {
    let program = &job.program;
    program.args.split_at(program.warm_start.as_ref().map_or(0, |start| start.program_args.end))
}

fn host_args(job: &Job, start: &WarmStart, channels: &[OwnedFd; 2]) -> Vec<OsString> {
    let (options, program) = args(job).0.split_at(start.program_args.start);
    let mut words = options.to_vec();
    match &start.host {
        Host::Python => words.extend(["-c".into(), PYTHON_HOST.into()]),
        Host::Jvm(classes) => words.extend(["-cp".into(), classes.into(), Host::JAVA_CLASS.into()]),
    }
    words.extend(channels.iter().map(|channel| channel.as_raw_fd().to_string().into()));
    words.extend_from_slice(program);
    words
}

fn request(job: &Job) -> Vec<u8> {
    let seconds = job.limits.cpu_backstop().as_secs().to_string();
    let mut fields = vec![seconds.as_bytes(), job.folder.as_os_str().as_encoded_bytes()];
    fields.extend(args(job).1.iter().map(|arg| arg.as_encoded_bytes()));
    fields.join(&0)
}
