//! The launcher: this binary in a hidden mode, which starts and watches one program at a time.
//!
//! A child's peak memory starts from its parent's, so programs must be started by a small process.
//! The launcher is also their subreaper: whatever a program leaves behind becomes its child.

mod cell;
mod collector;
mod footprint;
mod meter;
mod process;
mod watch;

use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;
use std::{env, io, thread};

use super::sandbox::confine_thread;
use super::sandbox::listener::Listener;
use super::sandbox::memory_files::MemoryFiles;
use super::scratch;
use super::wire::{self, Inbox, Order, Reply, Request};
use crate::{Program, Sandbox, Stop};
use cell::Cell;
use collector::Collector;
use footprint::Footprint;
use process::Spawner;

/// An order, with its stdin, stdout and stderr.
type Job = (Box<Order>, Vec<OwnedFd>);

struct Launcher<'a> {
    link: BorrowedFd<'a>,
    inbox: Inbox,
    spawner: Spawner,
    scratch: PathBuf,
    cell: Option<Cell>,
}

/// Serves a worker until it hangs up, if this process was started as a launcher.
pub fn serve_if_launcher() -> Option<ExitCode> {
    let mut args = env::args_os().skip(1);
    if args.next()? != wire::LAUNCHER_MODE {
        return None;
    }
    let private_folder = args.next()?;
    let stdin = io::stdin();
    let link = stdin.as_fd();
    // Only a worker hands over such a socket; anyone else gets the usual usage error.
    if rustix::net::sockopt::socket_type(link) != Ok(rustix::net::SocketType::SEQPACKET) {
        return None;
    }
    let served = serve(link, scratch::work_in(private_folder.as_ref()));
    // Done here as well as in the worker, so that it happens after a SIGKILL of the harness too.
    let _ = scratch::remove(Path::new(&private_folder));
    Some(if served.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn serve(link: BorrowedFd, scratch: PathBuf) -> io::Result<()> {
    let spawner = Spawner::take_over_process()?;
    let mut launcher = Launcher { link, inbox: Inbox::new(), spawner, scratch, cell: None };
    let mut next = launcher.receive()?;
    while let Some(job) = next {
        // A filter cannot be taken off, so each shift gets a thread. This one stays free to clean up.
        next = thread::scope(|scope| {
            let shift = thread::Builder::new().spawn_scoped(scope, || launcher.serve_alike(job))?;
            shift.join().map_err(|_| io::Error::other("the launcher panicked"))?
        })?;
    }
    Ok(())
}

fn is_confined(program: &Program) -> bool {
    program.confinement.mode != Sandbox::Off
}

impl Launcher<'_> {
    /// `None` once the worker has hung up.
    fn receive(&mut self) -> io::Result<Option<Job>> {
        while let Some((request, streams)) = self.inbox.receive(self.link)? {
            if let Request::Run(order) = request {
                return Ok(Some((order, streams)));
            }
        }
        Ok(None)
    }

    /// Serves `first` and the jobs after it, and returns the first that differs in being confined.
    fn serve_alike(&mut self, first: Job) -> io::Result<Option<Job>> {
        let confines = is_confined(&first.0.program);
        let listener = if confines { confine_thread() } else { Ok(None) };
        let mut next = Some(first);
        while let Some((order, streams)) =
            next.take_if(|job| is_confined(&job.0.program) == confines)
        {
            let reply = match &listener {
                Ok(listener) => self.run(&order, streams, listener.as_ref()),
                Err(error) => Err(format!("cannot set up the sandbox: {error}")),
            };
            wire::send(self.link, &reply, &[])?;
            next = self.receive()?;
        }
        Ok(next)
    }

    fn run(&mut self, order: &Order, streams: Vec<OwnedFd>, listener: Option<&Listener>) -> Reply {
        let Order { program, limits, collects, .. } = order;
        let path = program.path.display();
        let mut streams: [OwnedFd; 3] =
            streams.try_into().map_err(|_| format!("cannot start {path}: too many open files"))?;
        let mut collectors = Vec::new();
        for (index, limit, stop) in
            [(1, limits.output, Stop::Stdout), (2, limits.file_size(), Stop::Stderr)]
        {
            if collects[index - 1] {
                let collector = Collector::insert(&mut streams[index], limit);
                collectors.push((
                    stop,
                    collector.map_err(|error| format!("cannot make a pipe: {error}"))?,
                ));
            }
        }
        let cell = Cell::for_program(program, &self.scratch, self.cell.take());
        let cell =
            self.cell.insert(cell.map_err(|error| format!("cannot set up the sandbox: {error}"))?);
        let writes = program.confinement.writes.iter().map(PathBuf::as_path);
        let footprint = Footprint {
            folders: writes.chain([&*self.scratch]).collect(),
            memory_files: MemoryFiles::default(),
            is_confined: is_confined(program),
        };
        let started = Instant::now();
        let main = self.spawner.spawn(order, &streams, cell);
        let main =
            main.map_err(|error| format!("cannot start {path}: {error}{}", hint(&error, program)))?;
        watch::until_end(main, started, collectors, limits, footprint, self.link, listener)
            .map_err(|error| format!("cannot watch {path}: {error}"))
    }
}

fn hint(error: &io::Error, program: &Program) -> String {
    match error.raw_os_error() {
        Some(libc::ENOEXEC) => "; a script needs a #! line".into(),
        Some(libc::ENOENT) if program.path.exists() => {
            "; its #! line names a missing interpreter, or ends in CRLF".into()
        }
        Some(libc::EACCES) if program.confinement.mode == Sandbox::Strict => {
            format!("\n{}", Sandbox::Strict.advice())
        }
        _ => String::new(),
    }
}
