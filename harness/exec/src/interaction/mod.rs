//! Runs the processes of a solution against an interactor.
//!
//! Each has a launcher, and the worker relays between them. That gives it the conversation, and
//! control over when each side sees the end of its input.
//!
//! When one side fails, the other usually fails too, on the end of its input, and which of the two
//! exits first is up to the scheduler. So order is never used. A failed side's end of input is held
//! back instead, and the question is whether the interactor came to its decision without it.

mod link;
mod session;
mod side;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::os::Stream;
use crate::runner::{Captured, Runner};
use crate::{Blob, Conversation, Limits, Program, Speaker};
use link::Link;
use session::Session;
use side::Side;

pub struct Participant<'a> {
    pub runner: &'a mut Runner,
    pub program: &'a Program,
    pub folder: &'a Path,
    pub limits: Limits,
}

/// How the programs reach each other.
#[derive(Clone, Copy)]
pub enum Wiring<'a> {
    /// The solution is one process, and each side's stdout is the other's stdin.
    Streams,
    /// As in CMS. The interactor's arguments name a FIFO from and a FIFO to each process. The
    /// arguments of a process name its two, if it `has_fifos`, and then its index, if it is not alone.
    Manager { stdin: &'a Blob, has_fifos: bool },
}

/// How an interaction ended. Only a manager's `stdout` holds anything.
pub struct Interaction {
    pub processes: Vec<Captured>,
    /// `None` if the solution failed while the interactor still waited for it.
    pub interactor: Option<Captured>,
    pub conversation: Conversation,
}

impl Interaction {
    /// `lets_finish` says whether the solution still matters after the interactor has ended so.
    /// The solution's wall limit bounds each silence; the time that the interactor may take is added
    /// to the whole.
    pub fn run(
        processes: Vec<Participant>,
        interactor: Participant,
        wiring: Wiring,
        lets_finish: impl Fn(&Captured) -> bool,
    ) -> Result<Self> {
        let limits = processes.first().context("the solution has no process")?.limits;
        let whole = limits.wall + interactor.limits.cpu;
        let (managers_stdin, has_fifos) = match wiring {
            Wiring::Streams => (None, false),
            Wiring::Manager { stdin, has_fifos } => (Some(stdin.file() as &dyn Stream), has_fifos),
        };
        let has_manager = managers_stdin.is_some();
        let is_alone = processes.len() == 1;
        let mut interactor = Side::new(interactor, whole + Duration::from_secs(1))?;
        let (mut sides, mut links) = (Vec::new(), Vec::new());
        for (index, process) in processes.into_iter().enumerate() {
            let mut side = Side::new(process, whole)?;
            let own_fifos = has_fifos.then(|| side.name_fifos()).transpose()?;
            let managers_fifos = has_manager.then(|| interactor.name_fifos()).transpose()?;
            let speakers = if is_alone {
                [Speaker::Solution, Speaker::Interactor]
            } else {
                side.program.args.push(index.to_string().into());
                [Speaker::Process(index), Speaker::ManagerTo(index)]
            };
            let (link, stdouts) = Link::new(&[own_fifos, managers_fifos], speakers)?;
            [side.piped_stdout, interactor.piped_stdout] = stdouts;
            sides.push(side);
            links.push(link);
        }
        interactor.start(managers_stdin.unwrap_or(links[0].to_interactor.readers_stdin()))?;
        let no_input = Blob::from_bytes(b"").context("cannot make an empty input")?;
        for (side, link) in sides.iter_mut().zip(&links) {
            let stdin: &dyn Stream =
                if has_fifos { no_input.file() } else { link.to_process.readers_stdin() };
            side.start(stdin)?;
        }
        Session::new(sides, interactor, links, limits, has_manager).run(lets_finish)
    }
}
