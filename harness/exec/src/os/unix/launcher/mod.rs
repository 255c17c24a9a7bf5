//! The launcher: this binary in a hidden mode, which starts and monitors one program at a time.
//!
//! Each worker keeps one at the other end of a socket. The worker (`client`) sends a job and three
//! descriptors, and the launcher (`server`) replies with how the program ended.
//!
//! - **Memory figures.** A child's peak memory starts from its parent's. Under a harness that had
//!   grown to 300 MB, a 1 MB program would read as 300 MB. So the launcher must stay small.
//! - **Leftovers.** It ends all that a program has started, which the back end finds for it.
//! - **A killed harness.** When the socket closes, the launcher ends its program, removes its
//!   scratch folder and exits. It has its own session and blocks all signals, so that Ctrl-C reaches
//!   only the harness.
//! - **Searches.** It can keep one program's interpreter `warm`.

mod client;
mod collector;
mod monitor;
mod nameless;
mod protocol;
mod server;
mod warm;

/// What can be a program's stdin, stdout or stderr.
pub use std::os::fd::AsFd as Stream;

pub use client::Launcher;
pub use server::serve_if_launcher;
