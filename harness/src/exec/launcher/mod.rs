//! The launcher: this binary in a hidden mode, which starts and watches one program at a time.
//!
//! A child's peak memory starts from its parent's, so programs must be started by a small process.
//! The launcher is also their subreaper: whatever a program leaves behind becomes its child.

mod collector;
mod meter;
mod process;
mod watch;

use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;
use std::{env, io};

use super::scratch;
use super::wire::{self, Inbox, Reply, Request};
use crate::model::{Limits, Program, Stop};
use collector::Collector;
use process::Spawner;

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
    let served = serve(link);
    // Done here as well as in the worker, so that it happens after a SIGKILL of the harness too.
    let _ = scratch::remove(Path::new(&private_folder));
    Some(if served.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn serve(link: BorrowedFd) -> io::Result<()> {
    let mut spawner = Spawner::take_over_process()?;
    let mut inbox = Inbox::new();
    while let Some((request, streams)) = inbox.receive(link)? {
        if let Request::Run { program, folder, limits, collects } = request {
            let reply = run(&mut spawner, &program, &folder, streams, collects, &limits, link);
            wire::send(link, &reply, &[])?;
        }
    }
    Ok(())
}

fn run(
    spawner: &mut Spawner,
    program: &Program,
    folder: &Path,
    streams: Vec<OwnedFd>,
    collects: [bool; 2],
    limits: &Limits,
    link: BorrowedFd,
) -> Reply {
    let path = program.path.display();
    let mut streams: [OwnedFd; 3] =
        streams.try_into().map_err(|_| format!("cannot start {path}: too many open files"))?;
    let mut collectors = Vec::new();
    for (index, limit, stop) in
        [(1, limits.output, Stop::Stdout), (2, limits.file_size(), Stop::Stderr)]
    {
        if collects[index - 1] {
            let collector = Collector::insert(&mut streams[index], limit);
            collectors
                .push((stop, collector.map_err(|error| format!("cannot make a pipe: {error}"))?));
        }
    }
    let started = Instant::now();
    let main = spawner.spawn(program, folder, &streams, limits).map_err(|error| {
        let hint = match error.raw_os_error() {
            Some(libc::ENOEXEC) => "; a script needs a #! line",
            Some(libc::ENOENT) if program.path.exists() => {
                "; its #! line names a missing interpreter, or ends in CRLF"
            }
            _ => "",
        };
        format!("cannot start {path}: {error}{hint}")
    })?;
    watch::until_end(main, started, collectors, limits, link)
        .map_err(|error| format!("cannot watch {path}: {error}"))
}
