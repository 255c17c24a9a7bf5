//! Relays between running programs, and decides when each is stopped or sees the end of its input.

use std::iter;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Interaction;
use super::link::Link;
use super::side::Side;
use crate::os::{self, Activity};
use crate::{Captured, Conversation, Limits, Stop};

const TICK: Duration = Duration::from_millis(5);
/// For how many ticks in a row a program must be seen so, to count as waiting for input.
const TICKS_READING: u32 = 2;
const TICKS_ASLEEP: u32 = 100;
/// A solution that leaves this many bytes unread has stopped reading. Even a small pipe holds them.
const IGNORED_BACKLOG: u64 = 32 << 10;

pub struct Session<'a> {
    processes: Vec<Side<'a>>,
    interactor: Side<'a>,
    /// One for each process.
    links: Vec<Link>,
    limits: Limits,
    has_manager: bool,
    conversation: Conversation,
    last_activity: Instant,
    ticks_waiting: u32,
    has_interactor_waited: bool,
    /// Whether a deadlock was met by taking the manager's unused FIFOs for closed.
    has_guessed_closing: bool,
}

impl<'a> Session<'a> {
    pub fn new(
        processes: Vec<Side<'a>>,
        interactor: Side<'a>,
        links: Vec<Link>,
        limits: Limits,
        has_manager: bool,
    ) -> Self {
        Self {
            processes,
            interactor,
            links,
            limits,
            has_manager,
            conversation: Conversation::default(),
            last_activity: Instant::now(),
            ticks_waiting: 0,
            has_interactor_waited: false,
            has_guessed_closing: false,
        }
    }

    pub fn run(mut self, lets_finish: impl Fn(&Captured) -> bool) -> Result<Interaction> {
        while !self.is_over() {
            match self.wait_for_event()? {
                Some(ended) => self.on_event(&ended, &lets_finish)?,
                None => self.on_tick()?,
            }
            if self.interactor.runner.is_cancelled() {
                self.stop_solution(Stop::Cancelled)?;
                self.interactor.stop(Stop::Cancelled)?;
            }
        }
        let interactor = self.interactor.captured()?;
        // Hanging after the end of its input is still the interactor's own fault.
        let has_hung = !matches!(interactor.execution.stop, None | Some(Stop::Cancelled));
        let was_guess_wrong =
            self.has_guessed_closing && (self.has_solution_failed() || !lets_finish(&interactor));
        let mut processes =
            self.processes.iter().map(Side::captured).collect::<Result<Vec<_>>>()?;
        for (Captured { execution, .. }, link) in processes.iter_mut().zip(&self.links) {
            // What it wrote last may have been read only after its end.
            let is_overfull = link.to_interactor.carried() > self.limits.output.0;
            let stop = execution.stop.or(is_overfull.then_some(Stop::Stdout));
            execution.stop = if was_guess_wrong { Some(Stop::Wall) } else { stop };
        }
        let is_heard = has_hung || !(self.has_interactor_waited || was_guess_wrong);
        let interactor = is_heard.then_some(interactor);
        Ok(Interaction { processes, interactor, conversation: self.conversation })
    }

    /// The interactor is the last.
    fn sides(&self) -> impl Iterator<Item = &Side<'a>> {
        self.processes.iter().chain(iter::once(&self.interactor))
    }

    fn is_over(&self) -> bool {
        self.sides().all(|side| side.ended.is_some())
            && self.links.iter().flat_map(Link::relays).all(os::Relay::is_drained)
    }

    fn has_solution_failed(&self) -> bool {
        self.processes.iter().any(Side::has_failed)
    }

    fn is_solution_busy(&self) -> bool {
        self.processes.iter().any(|side| side.activity().is_ok_and(|now| now == Activity::Busy))
    }

    fn stop_solution(&mut self, reason: Stop) -> Result<()> {
        self.processes.iter_mut().try_for_each(|process| process.stop(reason))
    }

    /// Which sides have ended, or `None` if nothing at all happened for a tick.
    fn wait_for_event(&self) -> Result<Option<Vec<bool>>> {
        let launchers = self.sides().map(Side::launcher).collect::<Result<Vec<_>>>()?;
        let relays: Vec<_> = self.links.iter().flat_map(Link::relays).collect();
        Ok(os::wait_for_any(&relays, &launchers, TICK)?)
    }

    fn on_event(&mut self, ended: &[bool], lets_finish: impl Fn(&Captured) -> bool) -> Result<()> {
        self.pump()?;
        self.note_activity();
        let interactor_ended = ended.last() == Some(&true);
        let pairs = self.processes.iter_mut().zip(&mut self.links);
        for ((process, link), _) in pairs.zip(ended).filter(|(_, ended)| **ended) {
            let execution = process.collect()?;
            let ignores_input = link.to_process.backlog() >= IGNORED_BACKLOG;
            link.on_end_of_process();
            if execution.succeeded() {
                link.end_input_of_interactor();
            } else if ignores_input && execution.stop == Some(Stop::Wall) && !interactor_ended {
                // Answering all that it asked could use up the interactor's own time.
                self.has_interactor_waited |= self.interactor.ended.is_none();
                self.interactor.stop(Stop::Cancelled)?;
            }
        }
        if interactor_ended {
            self.interactor.collect()?;
            self.links.iter_mut().for_each(Link::on_end_of_interactor);
            if lets_finish(&self.interactor.captured()?) {
                self.links.iter_mut().for_each(Link::end_input_of_process);
            } else {
                self.stop_solution(Stop::Cancelled)?;
            }
        }
        Ok(())
    }

    fn note_activity(&mut self) {
        (self.last_activity, self.ticks_waiting) = (Instant::now(), 0);
    }

    fn pump(&mut self) -> Result<()> {
        let mut is_active = false;
        for (process, link) in self.processes.iter_mut().zip(&mut self.links) {
            is_active |= link.pump(&mut self.conversation)?;
            if link.to_interactor.carried() > self.limits.output.0 {
                process.stop(Stop::Stdout)?;
            }
        }
        if is_active {
            self.note_activity();
        }
        Ok(())
    }

    fn on_tick(&mut self) -> Result<()> {
        for side in self.sides() {
            side.launcher()?.inspect(|launcher| launcher.end_if_stopped());
        }
        if self.has_manager {
            // Nothing announces that a FIFO was opened again, nor on macOS that it was closed.
            self.pump()?;
            self.pass_on_closings()?;
        }
        let is_silent = self.last_activity.elapsed() > self.limits.wall;
        if self.has_solution_failed() && self.interactor.ended.is_none() {
            self.release_waiting_interactor(is_silent)
        } else if is_silent && self.processes.iter().any(|process| process.ended.is_none()) {
            self.on_silence()
        } else {
            Ok(())
        }
    }

    /// A manager or a process may close a FIFO to end a message. So does one that is crashing, but
    /// that does not go on to wait for input.
    fn pass_on_closings(&mut self) -> Result<()> {
        let has_lasted = self.last_activity.elapsed() > TICK * TICKS_ASLEEP;
        for (process, link) in self.processes.iter().zip(&mut self.links) {
            for (writer, relay) in
                [(process, &mut link.to_interactor), (&self.interactor, &mut link.to_process)]
            {
                if relay.withholds_end()
                    && writer.ended.is_none()
                    && (has_lasted || writer.activity()? == Activity::Reading)
                {
                    relay.show_end();
                }
                relay.release_late_readers();
            }
        }
        Ok(())
    }

    fn on_silence(&mut self) -> Result<()> {
        if self.interactor.activity()?.goes_on_by_itself()
            || self.is_solution_busy()
            || self.guess_closings()?
        {
            self.last_activity = Instant::now();
            return Ok(());
        }
        self.stop_solution(Stop::Wall)
    }

    /// A FIFO that the manager closed with nothing written looks like one that it has yet to open.
    /// Says whether there is any. Only an accepted run shows that it was closed.
    fn guess_closings(&mut self) -> Result<bool> {
        if !self.has_manager || self.has_guessed_closing || self.interactor.ended.is_some() {
            return Ok(false);
        }
        self.links.iter_mut().for_each(|link| link.to_process.stop_awaiting_writer());
        self.pump()?;
        for link in self.links.iter_mut().filter(|link| link.to_process.withholds_end()) {
            link.to_process.allow_end();
            self.has_guessed_closing = true;
        }
        Ok(self.has_guessed_closing)
    }

    /// A process has failed. Once the interactor has taken all that it can get and wants more, it is
    /// clear that it found no fault in that.
    fn release_waiting_interactor(&mut self, is_silent: bool) -> Result<()> {
        let activity = self.interactor.activity()?;
        // While it waits for one process, what another wrote stays unread.
        let has_taken_all = match &self.links[..] {
            [only] => !only.to_interactor.has_unread_bytes(),
            _ => !self.is_solution_busy(),
        };
        let is_waiting = has_taken_all && !activity.goes_on_by_itself();
        self.ticks_waiting = if is_waiting { self.ticks_waiting + 1 } else { 0 };
        if activity == Activity::Reading && self.ticks_waiting >= TICKS_READING {
            self.has_interactor_waited = true;
            self.interactor.stop(Stop::Cancelled)?;
        } else if self.ticks_waiting >= TICKS_ASLEEP || (self.has_manager && is_silent) {
            // It may wait for input in a way that we cannot see. If so, the end of input wakes it.
            self.has_interactor_waited = true;
            self.stop_solution(Stop::Cancelled)?;
            self.links.iter_mut().for_each(Link::end_input_of_interactor);
        }
        Ok(())
    }
}
