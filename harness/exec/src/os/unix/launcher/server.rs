//! The launcher's main loop: it takes jobs until its worker hangs up.

use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, io, thread};

use super::collector::Collector;
use super::monitor::{Monitor, Watch, is_confined};
use super::protocol::{self, Inbox, Request};
use super::warm::Keeper;
use crate::os::backend::isolation::Isolation;
use crate::os::backend::sandbox::{Listener, confine_thread};
use crate::os::backend::spawn::Spawner;
use crate::os::backend::{scheduling, socket};
use crate::os::types::{Job, Reply};
use crate::os::unix::files::remove_tree;
use crate::{Program, Sandbox, Stop};

/// A job, with its stdin, stdout and stderr.
type Task = (Box<Job>, Vec<OwnedFd>);

struct Server<'a> {
    socket: BorrowedFd<'a>,
    inbox: Inbox,
    spawner: Spawner,
    scratch: PathBuf,
    isolation: Option<Isolation>,
    warm: Keeper,
}

/// Serves a worker until it hangs up, if this process was started as a launcher.
pub fn serve_if_launcher() -> Option<ExitCode> {
    let mut args = env::args_os().skip(1);
    if args.next()? != protocol::LAUNCHER_MODE {
        return None;
    }
    let (private_folder, scratch) = (args.next()?, args.next()?);
    let stdin = io::stdin();
    let socket = stdin.as_fd();
    // Only a worker hands over such a socket; anyone else gets the usual usage error.
    if !socket::is_from_worker(socket) {
        return None;
    }
    let served = serve(socket, scratch.into());
    // Done here as well as in the worker, so that it happens after a SIGKILL of the harness too.
    let _ = remove_tree(Path::new(&private_folder));
    Some(if served.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn serve(socket: BorrowedFd, scratch: PathBuf) -> io::Result<()> {
    let spawner = Spawner::take_over_process()?;
    let (inbox, warm) = (Inbox::new(), Keeper::default());
    let mut server = Server { socket, inbox, spawner, scratch, isolation: None, warm };
    let mut next = server.receive()?;
    while let Some(task) = next {
        // A filter cannot be taken off, so each batch gets a thread. This one stays free to clean up.
        next = thread::scope(|scope| {
            let batch = thread::Builder::new().spawn_scoped(scope, || server.serve_batch(task))?;
            batch.join().map_err(|_| io::Error::other("the launcher panicked"))?
        })?;
    }
    Ok(())
}

impl Server<'_> {
    /// `None` once the worker has hung up.
    fn receive(&mut self) -> io::Result<Option<Task>> {
        while let Some((request, streams)) = self.inbox.receive(self.socket)? {
            if let Request::Run(job) = request {
                return Ok(Some((job, streams)));
            }
        }
        Ok(None)
    }

    /// Serves `first` and the tasks after it, and returns the first that differs in being confined.
    fn serve_batch(&mut self, first: Task) -> io::Result<Option<Task>> {
        let confines = is_confined(&first.0.program);
        let listener = if confines { confine_thread() } else { Ok(None) };
        let mut next = Some(first);
        while let Some((job, streams)) =
            next.take_if(|task| is_confined(&task.0.program) == confines)
        {
            let reply = match &listener {
                Ok(listener) => self.run(&job, streams, listener.as_ref()),
                Err(error) => Err(format!("cannot set up the sandbox: {error}")),
            };
            protocol::send(self.socket, &reply, &[])?;
            // Until the next run has lasted long enough to need monitoring.
            scheduling::wake_in_turn();
            next = self.receive()?;
        }
        Ok(next)
    }

    fn run(&mut self, job: &Job, streams: Vec<OwnedFd>, listener: Option<&Listener>) -> Reply {
        let Job { program, limits, collects, .. } = job;
        let path = program.path.display();
        let mut streams: [OwnedFd; 3] =
            streams.try_into().map_err(|_| format!("cannot start {path}: too many open files"))?;
        let watch = Watch { socket: self.socket, listener };
        let interpreter = self.warm.take_for(job, &mut self.spawner, &self.scratch, watch);
        let mut collectors = Vec::new();
        for (index, limit, stop) in
            [(1, limits.output, Stop::Stdout), (2, limits.file_size(), Stop::Stderr)]
        {
            if collects[index - 1] {
                let collector = (interpreter.as_ref())
                    .and_then(|interpreter| interpreter.collector(index, &streams[index], limit))
                    .unwrap_or_else(|| Collector::insert(&mut streams[index], limit));
                collectors.push((
                    stop,
                    collector.map_err(|error| format!("cannot make a pipe: {error}"))?,
                ));
            }
        }
        let isolation = Isolation::for_program(program, &self.scratch, self.isolation.take());
        let isolation = self
            .isolation
            .insert(isolation.map_err(|error| format!("cannot set up the sandbox: {error}"))?);
        let monitor = Monitor::new(job, &self.scratch, collectors, watch);
        let completion = if let Some(interpreter) = interpreter {
            self.warm.run(interpreter, job, &streams, isolation.ruleset(), monitor)
        } else {
            let main = self.spawner.spawn(job, &streams, isolation);
            monitor.until_end(main.map_err(|error| {
                format!("cannot start {path}: {error}{}", hint(&error, program))
            })?)
        };
        completion.map_err(|error| format!("cannot watch {path}: {error}"))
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
