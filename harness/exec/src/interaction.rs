//! Runs a solution and an interactor against each other.
//!
//! Each has a launcher, and the worker relays between them. That gives it the conversation, and
//! control over when each side sees the end of its input.
//!
//! When one side fails, the other usually fails too, on the end of its input, and which of the two
//! exits first is up to the scheduler. So order is never used. A failed side's end of input is held
//! back instead, and the question is whether the interactor came to its decision without it.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::os::{self, Activity, Relay, memory_file};
use crate::runner::{Captured, Output, Runner};
use crate::{Blob, Conversation, Execution, Limits, Program, Speaker, Stop};

const TICK: Duration = Duration::from_millis(5);
/// For how many ticks in a row an interactor must be seen so, to count as waiting for input.
const TICKS_READING: u32 = 2;
const TICKS_ASLEEP: u32 = 100;
/// A solution that leaves this many bytes unread has stopped reading. Even a small pipe holds them.
const IGNORED_BACKLOG: u64 = 32 << 10;

pub struct Participant<'a> {
    pub runner: &'a mut Runner,
    pub program: &'a Program,
    pub folder: &'a Path,
    pub limits: Limits,
}

/// How an interaction ended. Both `stdout` files are empty.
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
    /// Carries its stdout to the other side.
    output: Relay,
    ended: Option<Execution>,
    /// Why the judge is ending it.
    stopping: Option<Stop>,
}

struct Session<'a> {
    solution: Side<'a>,
    interactor: Side<'a>,
    limits: Limits,
    conversation: Conversation,
    last_activity: Instant,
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
            last_activity: Instant::now(),
            ticks_waiting: 0,
            has_interactor_waited: false,
        };
        let start_and_converse = || {
            let Session { solution: one, interactor: other, .. } = &mut session;
            let outputs = [Output::Direct(&interactor_stdout), Output::Collected(&other.stderr)];
            let stdin = one.output.readers_stdin();
            let interactor_limits =
                Limits { wall: whole + Duration::from_secs(1), ..interactor.limits };
            other.runner.start(
                interactor.program,
                interactor.folder,
                stdin,
                outputs,
                interactor_limits,
            )?;
            let outputs = [Output::Direct(&solution_stdout), Output::Collected(&one.stderr)];
            let stdin = other.output.readers_stdin();
            let solution_limits = Limits { wall: whole, ..limits };
            one.runner.start(solution.program, solution.folder, stdin, outputs, solution_limits)?;
            drop((solution_stdout, interactor_stdout));
            session.converse(lets_finish)
        };
        if let Err(error) = start_and_converse() {
            session.solution.runner.abort();
            session.interactor.runner.abort();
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
            let Some([solution_ended, interactor_ended]) = self.wait_for_event()? else {
                self.on_tick()?;
                continue;
            };
            self.pump()?;
            if solution_ended {
                let execution = self.solution.collect()?;
                let ignores_input = self.interactor.output.backlog() >= IGNORED_BACKLOG;
                self.interactor.output.drop_reader();
                if execution.succeeded() {
                    self.solution.output.allow_end();
                } else if ignores_input && execution.stop == Some(Stop::Wall) && !interactor_ended {
                    // Answering all that it asked could use up the interactor's own time.
                    self.has_interactor_waited |= self.interactor.ended.is_none();
                    self.interactor.stop(Stop::Cancelled)?;
                }
            }
            if interactor_ended {
                let execution = self.interactor.collect()?;
                self.solution.output.drop_reader();
                if lets_finish(&execution) {
                    self.interactor.output.allow_end();
                } else {
                    self.solution.stop(Stop::Cancelled)?;
                }
            }
            self.stop_if_cancelled()?;
        }
        // What it wrote last may have been read only after its end.
        if let Some(execution) = &mut self.solution.ended {
            let is_overfull = self.solution.output.carried() > self.limits.output.0;
            execution.stop = execution.stop.or(is_overfull.then_some(Stop::Stdout));
        }
        Ok(())
    }

    /// Which sides have ended, or `None` if nothing at all happened for a tick.
    fn wait_for_event(&self) -> Result<Option<[bool; 2]>> {
        let [solution, interactor] = [&self.solution, &self.interactor].map(|side| {
            let running = side.ended.is_none().then(|| side.runner.launcher()).transpose()?;
            anyhow::Ok((&side.output, running))
        });
        Ok(os::wait_for_either([solution?, interactor?], TICK)?)
    }

    fn pump(&mut self) -> Result<()> {
        self.conversation.record(Speaker::Solution, self.solution.output.pump()?);
        self.conversation.record(Speaker::Interactor, self.interactor.output.pump()?);
        (self.last_activity, self.ticks_waiting) = (Instant::now(), 0);
        if self.solution.output.carried() > self.limits.output.0 {
            self.solution.stop(Stop::Stdout)?;
        }
        Ok(())
    }

    fn on_tick(&mut self) -> Result<()> {
        for side in
            [&self.solution, &self.interactor].into_iter().filter(|side| side.ended.is_none())
        {
            side.runner.launcher()?.end_if_stopped();
        }
        match self.solution.ended {
            None if self.last_activity.elapsed() > self.limits.wall => {
                if self.interactor.activity()?.goes_on_by_itself()
                    || self.solution.activity()? == Activity::Busy
                {
                    self.last_activity = Instant::now();
                } else {
                    self.solution.stop(Stop::Wall)?;
                }
            }
            Some(execution) if !execution.succeeded() && self.interactor.ended.is_none() => {
                self.release_waiting_interactor()?;
            }
            _ => {}
        }
        self.stop_if_cancelled()
    }

    /// The solution has failed. Once the interactor has taken all its output and wants more, it is
    /// clear that it found no fault in that output.
    fn release_waiting_interactor(&mut self) -> Result<()> {
        let activity = self.interactor.activity()?;
        let is_waiting = !activity.goes_on_by_itself() && !self.solution.output.has_unread_bytes();
        self.ticks_waiting = if is_waiting { self.ticks_waiting + 1 } else { 0 };
        if activity == Activity::Reading && self.ticks_waiting >= TICKS_READING {
            self.has_interactor_waited = true;
            self.interactor.stop(Stop::Cancelled)?;
        } else if self.ticks_waiting >= TICKS_ASLEEP {
            // It may wait for input in a way that we cannot see. If so, the end of input wakes it.
            self.has_interactor_waited = true;
            self.solution.output.allow_end();
        }
        Ok(())
    }

    fn stop_if_cancelled(&mut self) -> Result<()> {
        if self.solution.runner.is_cancelled() {
            self.solution.stop(Stop::Cancelled)?;
            self.interactor.stop(Stop::Cancelled)?;
        }
        Ok(())
    }
}

impl<'a> Side<'a> {
    fn new(runner: &'a mut Runner, output: Relay) -> Result<Self> {
        let stderr = memory_file().context("cannot make a file for stderr")?;
        Ok(Self { runner, stderr, output, ended: None, stopping: None })
    }

    fn is_over(&self) -> bool {
        self.ended.is_some() && self.output.is_drained()
    }

    fn activity(&self) -> Result<Activity> {
        if self.ended.is_some() {
            return Ok(Activity::Asleep);
        }
        Ok(self.runner.launcher()?.activity())
    }

    fn stop(&mut self, reason: Stop) -> Result<()> {
        if self.ended.is_none() && self.stopping.is_none() {
            self.stopping = Some(reason);
            self.runner.launcher()?.cancel().context("cannot reach the launcher")?;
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
