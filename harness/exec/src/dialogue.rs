//! Runs a solution and an interactor against each other.
//!
//! When one side fails, the other usually fails too, on the end of its input, and which of the two
//! exits first is up to the scheduler. So order is never used. A failed side's end of input is held
//! back instead, and the question is whether the interactor came to its decision without it.

use std::fs::File;
use std::os::fd::AsFd;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;

use super::family::{self, Activity};
use super::relay::Relay;
use super::runner::Output;
use super::wire::Request;
use super::{Blob, Captured, Runner, memory_file};
use crate::{Conversation, Execution, Limits, Program, Speaker, Stop};

const TICK: Timespec = Timespec { tv_sec: 0, tv_nsec: 5_000_000 };
/// For how many ticks in a row an interactor must be seen so, to count as waiting for input.
const TICKS_READING: u32 = 2;
const TICKS_ASLEEP: u32 = 100;
/// A solution that leaves this many bytes unread has stopped listening. Even a small pipe holds them.
const DEAF_BACKLOG: u64 = 32 << 10;

pub struct Participant<'a> {
    pub runner: &'a mut Runner,
    pub program: &'a Program,
    pub folder: &'a Path,
    pub limits: Limits,
}

/// How a dialogue ended. Both `stdout` files are empty.
pub struct Interaction {
    pub solution: Captured,
    /// `None` if the solution failed while the interactor still waited for it.
    pub interactor: Option<Captured>,
    pub conversation: Conversation,
}

/// One running side.
struct Side<'a> {
    runner: &'a mut Runner,
    stderr: File,
    /// Carries what this side says.
    speech: Relay,
    ended: Option<Execution>,
    /// Why the judge is ending it.
    stopping: Option<Stop>,
}

struct Session<'a> {
    solution: Side<'a>,
    interactor: Side<'a>,
    limits: Limits,
    conversation: Conversation,
    last_sign_of_life: Instant,
    ticks_waiting: u32,
    has_interactor_waited: bool,
}

impl Interaction {
    /// `lets_finish` says whether the solution still matters after the interactor has ended so.
    /// The solution's wall limit bounds each silence; the time that the interactor may take is added
    /// to the whole.
    pub fn run(
        solution: &mut Participant,
        interactor: &mut Participant,
        lets_finish: impl Fn(&Execution) -> bool,
    ) -> Result<Self> {
        let limits = solution.limits;
        let whole = limits.wall + interactor.limits.cpu;
        let (to_interactor, solution_stdout) = Relay::new().context("cannot make a pipe")?;
        let (to_solution, interactor_stdout) = Relay::new().context("cannot make a pipe")?;
        let mut session = Session {
            solution: Side::new(solution.runner, to_interactor)?,
            interactor: Side::new(interactor.runner, to_solution)?,
            limits,
            conversation: Conversation::default(),
            last_sign_of_life: Instant::now(),
            ticks_waiting: 0,
            has_interactor_waited: false,
        };
        let start_and_converse = || {
            let Session { solution: one, interactor: other, .. } = &mut session;
            let outputs =
                [Output::Direct(interactor_stdout.as_fd()), Output::Collected(&other.stderr)];
            let stdin = one.speech.listeners_stdin();
            let outlasting = Limits { wall: whole + Duration::from_secs(1), ..interactor.limits };
            other.runner.start(
                interactor.program,
                interactor.folder,
                stdin,
                outputs,
                outlasting,
            )?;
            let outputs = [Output::Direct(solution_stdout.as_fd()), Output::Collected(&one.stderr)];
            let stdin = other.speech.listeners_stdin();
            let patient = Limits { wall: whole, ..limits };
            one.runner.start(solution.program, solution.folder, stdin, outputs, patient)?;
            drop((solution_stdout, interactor_stdout));
            session.converse(lets_finish)
        };
        if let Err(error) = start_and_converse() {
            session.solution.runner.abandon();
            session.interactor.runner.abandon();
            return Err(error);
        }
        let interactor = session.interactor.into_captured()?;
        // Hanging after the end of its input is still the interactor's own fault.
        let has_hung = !matches!(interactor.execution.stop, None | Some(Stop::Cancelled));
        Ok(Self {
            solution: session.solution.into_captured()?,
            interactor: (has_hung || !session.has_interactor_waited).then_some(interactor),
            conversation: session.conversation,
        })
    }
}

impl Session<'_> {
    fn converse(&mut self, lets_finish: impl Fn(&Execution) -> bool) -> Result<()> {
        while !(self.solution.is_over() && self.interactor.is_over()) {
            let Some([solution_ended, interactor_ended]) = self.wait_for_news()? else {
                self.on_tick()?;
                continue;
            };
            self.pump()?;
            if solution_ended {
                let execution = self.solution.collect()?;
                let is_deaf = self.interactor.speech.backlog() >= DEAF_BACKLOG;
                self.interactor.speech.lose_listener();
                if execution.succeeded() {
                    self.solution.speech.allow_end();
                } else if is_deaf && execution.stop == Some(Stop::Wall) && !interactor_ended {
                    // Answering all that it asked could use up the interactor's own time.
                    self.has_interactor_waited |= self.interactor.ended.is_none();
                    self.interactor.stop(Stop::Cancelled)?;
                }
            }
            if interactor_ended {
                let execution = self.interactor.collect()?;
                self.solution.speech.lose_listener();
                if lets_finish(&execution) {
                    self.interactor.speech.allow_end();
                } else {
                    self.solution.stop(Stop::Cancelled)?;
                }
            }
            self.obey_alarms()?;
        }
        // What it wrote last may have been read only after its end.
        if let Some(execution) = &mut self.solution.ended {
            let is_overfull = self.solution.speech.carried() > self.limits.output.0;
            execution.stop = execution.stop.or(is_overfull.then_some(Stop::Stdout));
        }
        Ok(())
    }

    /// Which sides have ended, or `None` if nothing at all happened for a tick.
    fn wait_for_news(&self) -> Result<Option<[bool; 2]>> {
        let sides = [&self.solution, &self.interactor];
        let mut fds: Vec<PollFd> = sides.iter().filter_map(|side| side.speech.interest()).collect();
        let mut places = [None; 2];
        for (side, place) in sides.iter().zip(&mut places).filter(|(side, _)| side.ended.is_none())
        {
            *place = Some(fds.len());
            fds.push(PollFd::from_borrowed_fd(side.runner.link()?.socket(), PollFlags::IN));
        }
        let ready = retry_on_intr(|| poll(&mut fds, Some(&TICK)))?;
        let is_ready = |place: Option<usize>| place.is_some_and(|at| !fds[at].revents().is_empty());
        Ok((ready > 0).then(|| places.map(is_ready)))
    }

    fn pump(&mut self) -> Result<()> {
        self.conversation.record(Speaker::Solution, self.solution.speech.pump()?);
        self.conversation.record(Speaker::Interactor, self.interactor.speech.pump()?);
        (self.last_sign_of_life, self.ticks_waiting) = (Instant::now(), 0);
        if self.solution.speech.carried() > self.limits.output.0 {
            self.solution.stop(Stop::Stdout)?;
        }
        Ok(())
    }

    fn on_tick(&mut self) -> Result<()> {
        for side in [&self.solution, &self.interactor].into_iter().filter(|it| it.ended.is_none()) {
            side.runner.link()?.end_if_stopped();
        }
        match self.solution.ended {
            None if self.last_sign_of_life.elapsed() > self.limits.wall => {
                if self.interactor.activity()?.goes_on_by_itself()
                    || self.solution.activity()? == Activity::Busy
                {
                    self.last_sign_of_life = Instant::now();
                } else {
                    self.solution.stop(Stop::Wall)?;
                }
            }
            Some(execution) if !execution.succeeded() && self.interactor.ended.is_none() => {
                self.release_waiting_interactor()?;
            }
            _ => {}
        }
        self.obey_alarms()
    }

    /// The solution has failed. Once the interactor has taken all its output and wants more, it is
    /// clear that it found no fault in that output.
    fn release_waiting_interactor(&mut self) -> Result<()> {
        let activity = self.interactor.activity()?;
        let is_waiting = !activity.goes_on_by_itself() && !self.solution.speech.has_unread_bytes();
        self.ticks_waiting = if is_waiting { self.ticks_waiting + 1 } else { 0 };
        if activity == Activity::Reading && self.ticks_waiting >= TICKS_READING {
            self.has_interactor_waited = true;
            self.interactor.stop(Stop::Cancelled)?;
        } else if self.ticks_waiting >= TICKS_ASLEEP {
            // It may wait for input in a way that we cannot see. If so, the end of input wakes it.
            self.has_interactor_waited = true;
            self.solution.speech.allow_end();
        }
        Ok(())
    }

    fn obey_alarms(&mut self) -> Result<()> {
        if self.solution.runner.is_cancelled() {
            self.solution.stop(Stop::Cancelled)?;
            self.interactor.stop(Stop::Cancelled)?;
        }
        Ok(())
    }
}

impl<'a> Side<'a> {
    fn new(runner: &'a mut Runner, speech: Relay) -> Result<Self> {
        let stderr = memory_file().context("cannot make a file for stderr")?;
        Ok(Self { runner, stderr, speech, ended: None, stopping: None })
    }

    fn is_over(&self) -> bool {
        self.ended.is_some() && self.speech.is_drained()
    }

    fn activity(&self) -> Result<Activity> {
        if self.ended.is_some() {
            return Ok(Activity::Asleep);
        }
        Ok(family::activity(self.runner.link()?.launcher()))
    }

    fn stop(&mut self, reason: Stop) -> Result<()> {
        if self.ended.is_none() && self.stopping.is_none() {
            self.stopping = Some(reason);
            self.runner.link()?.send(&Request::Cancel, &[]).context("cannot reach the launcher")?;
        }
        Ok(())
    }

    fn collect(&mut self) -> Result<Execution> {
        let mut execution = self.runner.wait()?;
        if execution.stop == Some(Stop::Cancelled) {
            execution.stop = self.stopping.or(execution.stop);
        }
        Ok(*self.ended.insert(execution))
    }

    fn into_captured(self) -> Result<Captured> {
        let execution = self.ended.context("the program has not ended")?;
        Ok(Captured { execution, stdout: Blob::from_bytes(b"")?, stderr: Blob::new(self.stderr)? })
    }
}
