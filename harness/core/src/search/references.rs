//! Gets the answer to an input from the references. Of several, the majority decides.

use std::cmp::Reverse;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use cpjudge_exec::Blob;

use super::evaluator::{Failure, ReferenceTime, ensure_printed};
use super::reference_speed::{InputSize, ReferenceSpeed};
use crate::judge::{Runners, Trial, validator};
use crate::load::clean::clean;
use crate::model::{CaseResult, Outvoted, Programs, Settings, Verdict};

const SHOWN: u64 = 200;
const PROMISE_HINT: &str = "if the statement rules this input out, add a line `promise \"…\"` to the \
                            spec: inputs that the reference refuses are then dropped";

pub struct Reference {
    pub name: String,
    pub programs: Programs,
    pub settings: Settings,
}

/// At least one.
pub struct References {
    members: Vec<Reference>,
    record: Mutex<Record>,
}

/// The lists have one item for each member.
struct Record {
    speeds: Vec<ReferenceSpeed>,
    outvoted: Vec<Option<Outvoted>>,
    has_tied: Vec<bool>,
    shortest_tie: Option<Failure>,
}

pub enum Reply {
    /// With the CPU time of the slowest that answered. There is no answer in a tie.
    Answered(Option<Blob>, Duration),
    /// None has answered in the time that it was given.
    Silent,
    /// By whom, and how.
    Refused(String),
    /// A JE, and the reference's output.
    Broken(Box<CaseResult>, Blob),
}

/// The members that gave the same answer.
struct Camp {
    members: Vec<usize>,
    answer: Blob,
}

impl References {
    pub fn new(members: Vec<Reference>) -> Option<Self> {
        let record = Record {
            speeds: members.iter().map(|_| ReferenceSpeed::default()).collect(),
            outvoted: vec![None; members.len()],
            has_tied: vec![false; members.len()],
            shortest_tie: None,
        };
        (!members.is_empty()).then(|| Self { members, record: Mutex::new(record) })
    }

    pub fn names(&self) -> Vec<&str> {
        self.members.iter().map(|member| member.name.as_str()).collect()
    }

    /// Such as `the reference brute.py`.
    pub fn title(&self) -> String {
        let plural = if self.members.len() > 1 { "s" } else { "" };
        format!("the reference{plural} {}", self.names().join(", "))
    }

    /// All of their time, but running out of it is no fault.
    pub(super) fn longest_time(&self) -> ReferenceTime {
        ReferenceTime::AtMost(self.members[0].settings.limits(0).cpu)
    }

    /// Whether one that was too slow in this `time` might still contradict the others.
    pub(super) fn may_reconsider(&self, time: ReferenceTime) -> bool {
        self.members.len() > 1
            && self.members[0].limit(time) < self.members[0].limit(ReferenceTime::Full)
    }

    pub(super) fn outvoted(&self) -> Vec<Outvoted> {
        self.record().outvoted.iter().flatten().cloned().collect()
    }

    /// A JE for the shortest input on which there was no majority.
    pub(super) fn take_tie(&self) -> Option<Failure> {
        self.record().shortest_tie.take()
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `trial` is the solution's: it holds the input, whose bytes are `text`, and decides which
    /// answers are the same. One refusal is enough, as not every reference need check the promises.
    pub(super) fn ask(
        &self,
        trial: &Trial,
        text: &[u8],
        time: ReferenceTime,
        may_refuse: bool,
        runners: &mut Runners,
    ) -> Result<Reply> {
        let (mut camps, mut slowest) = (Vec::new(), Duration::ZERO);
        let (mut broken, mut crashed) = (None, Vec::new());
        for (index, member) in self.members.iter().enumerate() {
            let time = if self.members.len() > 1 { self.time_for(index, text, time) } else { time };
            match member.ask(trial.input, time, may_refuse, runners)? {
                Reply::Answered(Some(answer), cpu) => {
                    slowest = slowest.max(cpu);
                    join_camp(&mut camps, index, answer, trial, runners)?;
                }
                refusal @ Reply::Refused(_) => return Ok(refusal),
                Reply::Broken(result, output) => {
                    // With no status, it was stopped at a limit.
                    match result.status {
                        Some(_) => crashed.push(index),
                        None => self.note_silence(index, text, time),
                    }
                    broken.get_or_insert(Reply::Broken(result, output));
                }
                _ => self.note_silence(index, text, time),
            }
        }
        // Dissent is reported even if the solution passes, so ordinary runs must show it.
        if runners.has_run_warm() && !camps.is_empty() && camps.len() + crashed.len() > 1 {
            runners.allow_warm_starts(false);
            return self.ask(trial, text, time, may_refuse, runners);
        }
        camps.sort_by_key(|camp| Reverse(camp.members.len()));
        let mut camps = camps.into_iter();
        let Some(largest) = camps.next() else { return Ok(broken.unwrap_or(Reply::Silent)) };
        let others: Vec<Camp> = camps.collect();
        if others.first().is_some_and(|next| next.members.len() == largest.members.len()) {
            for camp in others.iter().chain([&largest]) {
                camp.members.iter().for_each(|&index| self.record().has_tied[index] = true);
            }
            self.note_tie(text, [&largest, &others[0]], trial, runners)?;
            return Ok(Reply::Answered(None, slowest));
        }
        let odd = others.into_iter().flat_map(|camp| camp.members).chain(crashed);
        odd.for_each(|index| self.note_outvoted(index, text, trial.input));
        // Where the others are too slow, one that has been contradicted does not decide alone.
        let is_trusted = match largest.members[..] {
            [only] => {
                let record = self.record();
                record.outvoted[only].is_none() && !record.has_tied[only]
            }
            _ => true,
        };
        Ok(Reply::Answered(is_trusted.then_some(largest.answer), slowest))
    }

    /// A slow reference must not hold up a fast one on every large input.
    fn time_for(&self, index: usize, text: &[u8], time: ReferenceTime) -> ReferenceTime {
        let limit = self.members[index].limit(time);
        let allowance = self.record().speeds[index].allowance(InputSize::of(text), true, limit);
        allowance.map_or(ReferenceTime::None, |_| time)
    }

    fn note_silence(&self, index: usize, text: &[u8], time: ReferenceTime) {
        if self.members.len() > 1 && time != ReferenceTime::None {
            let limit = self.members[index].limit(time);
            self.record().speeds[index].note_time_out(InputSize::of(text), limit);
        }
    }

    fn note_outvoted(&self, index: usize, text: &[u8], input: &Blob) {
        let shown = || input.excerpt(SHOWN, 0).unwrap_or_default();
        let mut record = self.record();
        let outvoted = record.outvoted[index].get_or_insert_with(|| Outvoted {
            reference: self.members[index].name.clone(),
            inputs: 0,
            shortest_input: shown(),
        });
        outvoted.inputs += 1;
        if (text.len() as u64) < outvoted.shortest_input.size() {
            outvoted.shortest_input = shown();
        }
    }

    fn note_tie(
        &self,
        text: &[u8],
        [first, second]: [&Camp; 2],
        trial: &Trial,
        runners: &mut Runners,
    ) -> Result<()> {
        let Some(difference) = trial.difference(runners, &first.answer, &second.answer)? else {
            return Ok(());
        };
        let [one, other] = [first, second].map(|camp| &self.members[camp.members[0]].name);
        let message = format!(
            "the references disagree, and there is no majority; fix one, or give one more\n\
             \"expected\" is from {one}, and the output from {other}\n{}",
            difference.message.unwrap_or_default()
        );
        let result = CaseResult {
            input: trial.input.excerpt(super::evaluator::SHOWN, 0).ok(),
            mismatch: difference.mismatch,
            ..CaseResult::new(Verdict::JudgeError, Some(message))
        };
        let tie = Failure::new(text, result, None, second.answer.copy()?);
        let shortest = &mut self.record().shortest_tie;
        if shortest.as_ref().is_none_or(|known| text.len() < known.input.len()) {
            *shortest = Some(tie);
        }
        Ok(())
    }
}

fn join_camp(
    camps: &mut Vec<Camp>,
    member: usize,
    answer: Blob,
    trial: &Trial,
    runners: &mut Runners,
) -> Result<()> {
    for camp in camps.iter_mut() {
        if trial.difference(runners, &camp.answer, &answer)?.is_none() {
            camp.members.push(member);
            return Ok(());
        }
    }
    camps.push(Camp { members: vec![member], answer });
    Ok(())
}

impl Reference {
    fn limit(&self, time: ReferenceTime) -> Duration {
        match time {
            ReferenceTime::AtMost(time) => time,
            _ => self.settings.limits(0).cpu,
        }
    }

    fn ask(
        &self,
        input: &Blob,
        time: ReferenceTime,
        may_refuse: bool,
        runners: &mut Runners,
    ) -> Result<Reply> {
        if time == ReferenceTime::None {
            return Ok(Reply::Silent);
        }
        let (settings, programs) =
            (&self.settings.with_time_limit(self.limit(time)), &self.programs);
        let trial = Trial { settings, programs, input, answer: None, may_check_alone: false };
        let (mut result, output) = trial.run(runners)?;
        let who = format!("the reference {}", self.name);
        ensure_printed(&who, &result, &output)?;
        let cause = result.message.take().unwrap_or_default();
        let may_be_refusal = result.verdict == Verdict::RuntimeError
            && result.status.is_some_and(validator::may_be_refusal);
        Ok(match result.verdict {
            Verdict::Unchecked | Verdict::Accepted => {
                Reply::Answered(Some(clean(output)?.0), result.usage.cpu)
            }
            Verdict::Skipped => Reply::Silent,
            Verdict::TimeLimit | Verdict::MemoryLimit if time != ReferenceTime::Full => {
                Reply::Silent
            }
            _ if may_be_refusal && may_refuse => Reply::Refused(format!("{who}: {cause}")),
            verdict => {
                let hint = if may_be_refusal { format!("\n{PROMISE_HINT}") } else { String::new() };
                result.message = Some(format!("{who} failed with {verdict}: {cause}{hint}"));
                result.verdict = Verdict::JudgeError;
                Reply::Broken(Box::new(result), output)
            }
        })
    }
}
