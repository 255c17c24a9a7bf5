//! The launcher: this binary in a hidden mode, which starts and monitors one program at a time.
//!
//! Each worker keeps one at the other end of a socket. The worker (`client`) sends a job and three
//! descriptors, and the launcher (`server`) replies with how the program ended.
//!
//! - **Memory figures.** A child's peak memory starts from its parent's. Under a harness that had
//!   grown to 300 MB, a 1 MB program would read as 300 MB. So the launcher must stay small.
//! - **Leftovers.** The launcher is a child subreaper, so every orphan becomes its child, whatever
//!   group or session it moved to. It signals only its own unreaped children and the group that it
//!   made, so a reused process id cannot make it hit a stranger.
//! - **A killed harness.** When the socket closes, the launcher ends its program, removes its
//!   scratch folder and exits. It has its own session and blocks all signals, so that Ctrl-C reaches
//!   only the harness.
//! - **A killed launcher.** The harness is a subreaper too, and ends the `orphans` that it is handed.
//! - **The sandbox.** The launcher builds a Landlock ruleset once, and each child applies it, so the
//!   launcher stays out of the child's reach. The seccomp filter costs the kernel too much to
//!   compile for each case, so it is put on the serving thread, and children inherit it. The main
//!   thread stays unfiltered, to clean up. The few calls whose answer depends on a path wait on a
//!   seccomp listener, which the serving thread polls while it monitors the program.
//! - **Short cases.** It starts programs as `vfork` does and waits on a pidfd, so a case never waits
//!   for a sample.

mod client;
mod collector;
mod disk_usage;
mod isolation;
mod meter;
mod monitor;
mod orphans;
mod protocol;
mod reap;
mod server;
mod spawn;
mod trim;

/// What can be a program's stdin, stdout or stderr.
pub use std::os::fd::AsFd as Stream;

pub use client::Launcher;
pub use server::serve_if_launcher;
