//! Runs each entry on its cases in parallel, and turns what happened into verdicts.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use cpjudge_exec::{self as exec, Cancel};

use super::bless::Bless;
use super::case::{Judged, Worker};
use super::rerun::{ConfirmedTimeOuts, Reruns};
use super::stops::Stops;
use super::{checking, grading};
use crate::bests::{self, Bests};
use crate::model::{Allowances, Case, CaseKey, CaseResult, Entry, Event, Outcome, Programs, Sink};
use crate::workers::Workers;

const MANY_RESULTS: usize = 64;
const GATHERING: Duration = Duration::from_millis(10);

#[derive(Clone, Default)]
pub struct Options {
    pub cancel: Cancel,
    pub jobs: usize,
    pub fail_fast: bool,
    pub allowances: Allowances,
    pub bless: Bless,
    /// The cases that failed last time. They run first.
    pub failed_before: BTreeSet<CaseKey>,
    /// What scores are compared with, by the file that it was read from.
    pub(crate) bests: BTreeMap<PathBuf, Bests>,
}

/// One case of one entry.
struct Task<'a> {
    entry: &'a Entry,
    programs: &'a Programs,
    case: &'a Case,
    time_outs: &'a ConfirmedTimeOuts,
    stops: Option<&'a Stops<'a>>,
    failed_before: bool,
    bests: Option<&'a Bests>,
}

/// What the workers share.
struct Queue<'a> {
    tasks: Vec<Task<'a>>,
    /// The tasks' indices, in the order in which they start.
    order: Vec<usize>,
    next: AtomicUsize,
    /// The index of the last task that is still wanted.
    last_wanted: AtomicUsize,
    /// Under `--fail-fast`, each worker's task and the token that cancels it.
    current: Vec<(AtomicUsize, Cancel)>,
    reruns: Reruns,
}

pub fn run(entries: &[Entry], options: &Options, sink: &mut dyn Sink) -> Result<Vec<Outcome>> {
    warn_of_small_stack(entries, sink);
    let time_outs: Vec<ConfirmedTimeOuts> =
        entries.iter().map(|_| ConfirmedTimeOuts::default()).collect();
    let stops: Vec<Option<Stops>> = entries.iter().map(Stops::of).collect();
    let mut tasks = Vec::new();
    for ((entry, time_outs), stops) in entries.iter().zip(&time_outs).zip(&stops) {
        match &entry.programs {
            Ok(programs) => {
                let objective = entry.settings.checking.objective;
                let bests =
                    objective.and_then(|_| options.bests.get(&bests::file_of(&entry.problem)));
                tasks.extend(entry.problem.tests.cases.iter().map(|case| Task {
                    entry,
                    failed_before: !options.failed_before.is_empty()
                        && options.failed_before.contains(&entry.key_of(&case.name)),
                    programs,
                    case,
                    time_outs,
                    stops: stops.as_ref(),
                    bests,
                }));
            }
            Err(_) if options.fail_fast => break,
            Err(_) => {}
        }
    }
    let workers = options.jobs.min(tasks.len()).max(1);
    let pool = Workers::start(workers)?;
    let current = (0..workers).filter(|_| options.fail_fast);
    let current = current.map(|_| Ok((AtomicUsize::new(0), options.cancel.child()?)));
    let mut order: Vec<usize> = (0..tasks.len()).collect();
    // The largest inputs are likely the slowest, and one of them must not be left to run alone.
    let is_by_size = workers > 1 && tasks.len() > workers && !options.fail_fast;
    order.sort_by_cached_key(|&index| {
        let Task { case, failed_before, stops, .. } = tasks[index];
        // An early failure can save the later cases only if it comes first.
        let size = (is_by_size && stops.is_none())
            .then(|| case.input.metadata().map_or(0, |metadata| metadata.len()));
        Reverse((failed_before, size))
    });
    let queue = Queue {
        tasks,
        order,
        next: AtomicUsize::new(0),
        last_wanted: AtomicUsize::new(usize::MAX),
        current: current.collect::<Result<_>>()?,
        reruns: Reruns::default(),
    };
    sink.emit(Event::Judging(entries));
    let (sender, receiver) = mpsc::channel();
    Ok(pool.in_place_scope(|scope| {
        let queue = &queue;
        scope.spawn_broadcast(move |_, thread| queue.work(thread.index(), options, &sender));
        collect(entries, &queue.tasks, &receiver, options, sink)
    }))
}

impl Queue<'_> {
    /// Takes tasks in order until none is left. Each gets exactly one result.
    fn work(&self, number: usize, options: &Options, results: &Sender<(usize, Judged)>) {
        let current = self.current.get(number);
        let mut worker =
            Worker::new(current.map_or(&options.cancel, |(_, cancel)| cancel), options.bless);
        loop {
            let Some(&index) = self.order.get(self.next.fetch_add(1, SeqCst)) else { return };
            let task = &self.tasks[index];
            current.inspect(|(task, _)| task.store(index, SeqCst));
            let mut judged = if index <= self.last_wanted.load(SeqCst) {
                let attempt = || match task.stops {
                    Some(stops) if stops.leave_out(task.case) => CaseResult::skipped().into(),
                    _ => worker.judge(task.entry, task.programs, task.case),
                };
                let settings = &task.entry.settings;
                self.reruns.run(settings, task.time_outs, attempt, |judged| Some(&judged.result)).0
            } else {
                CaseResult::skipped().into()
            };
            task.stops.inspect(|stops| stops.record(task.case, judged.result.verdict));
            judged.result.best = task.bests.and_then(|it| it.to_beat(task.entry, &judged.result));
            if options.fail_fast && judged.result.verdict.is_failure() {
                self.last_wanted.fetch_min(index, SeqCst);
                // A cancelled worker takes no more tasks, so none may be left that comes earlier.
                if options.failed_before.is_empty() {
                    let later = self.current.iter().filter(|(task, _)| task.load(SeqCst) > index);
                    later.for_each(|(_, cancel)| cancel.cancel());
                }
            }
            if results.send((index, judged)).is_err() {
                return;
            }
        }
    }
}

/// Puts the results back in order, so that the report does not depend on who finished first.
fn collect(
    entries: &[Entry],
    tasks: &[Task],
    receiver: &Receiver<(usize, Judged)>,
    options: &Options,
    sink: &mut dyn Sink,
) -> Vec<Outcome> {
    let mut arrived: Vec<Option<Judged>> = tasks.iter().map(|_| None).collect();
    let mut indices = 0..tasks.len();
    let (mut received, mut has_stopped) = (0, false);
    let mut has_noted_cleaning = false;
    let mut outcomes = Vec::new();
    for entry in entries {
        let mut results = Vec::with_capacity(entry.problem.tests.cases.len());
        let task_count = if entry.programs.is_ok() { entry.problem.tests.cases.len() } else { 0 };
        for index in indices.by_ref().take(task_count) {
            while arrived[index].is_none() {
                let Some((other, judged)) = receive(receiver, tasks.len() - received) else {
                    break;
                };
                received += 1;
                let Task { entry, case, failed_before, .. } = tasks[other];
                let (case, result) = (&case.name, &judged.result);
                sink.emit(Event::CaseJudged { entry, case, result, failed_before });
                arrived[other] = Some(judged);
            }
            // What ran beside the first failure is dropped too, so that every run reports the same.
            let judged = arrived[index].take().filter(|_| !has_stopped);
            let judged = judged.unwrap_or_else(|| CaseResult::skipped().into());
            if let Some((file, flaw)) = judged.cleaned.filter(|_| !has_noted_cleaning) {
                sink.note(&format!("{file} has {flaw}; such files are read as UTF-8 with LF"));
                has_noted_cleaning = true;
            }
            has_stopped |= options.fail_fast && judged.result.verdict.is_failure();
            results.push(judged.result);
        }
        results.resize_with(entry.problem.tests.cases.len(), CaseResult::skipped);
        let mut grader =
            |group: &_, members: &_| grading::ask(entry, group, members, &options.cancel);
        let outcome = Outcome::graded(entry.clone(), results, options.allowances, &mut grader);
        checking::warn_of_doubtful_passes(&outcome, sink);
        sink.emit(Event::EntryJudged(&outcome));
        outcomes.push(outcome);
    }
    outcomes
}

/// Waking for every result would take a share of a tiny case's time, so while many are still to
/// come, they are left to gather.
fn receive<T>(receiver: &Receiver<T>, to_come: usize) -> Option<T> {
    receiver.try_recv().ok().or_else(|| {
        let first = receiver.recv().ok();
        if to_come > MANY_RESULTS {
            thread::sleep(GATHERING);
        }
        first
    })
}

fn warn_of_small_stack(entries: &[Entry], sink: &mut dyn Sink) {
    let has_own_stack = |entry: &Entry| {
        let source =
            entry.programs.as_ref().ok().and_then(|programs| programs.solution.source.as_ref());
        source.is_some_and(|source| source.has_own_stack)
    };
    let limited = entries.iter().filter(|entry| !has_own_stack(entry));
    let wanted = limited.map(|entry| entry.settings.limits(0).stack).max();
    if let Some(ceiling) = exec::stack_ceiling().filter(|ceiling| Some(*ceiling) < wanted) {
        sink.warn(&format!(
            "the stack is limited to {ceiling} here (ulimit -Hs), less than the memory limit; \
             deep recursion may crash that would pass on a judge"
        ));
    }
}
