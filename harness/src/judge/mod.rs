//! Runs each entry on its cases in parallel, and turns what happened into verdicts.

mod case;
mod classify;
mod rerun;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};

use anyhow::{Context, Result};

use crate::exec;
use crate::model::{Case, CaseResult, Entry, Event, Outcome, Problem, Program, Sink};
use case::{Judged, Worker};
use rerun::{Budget, Stage};

pub struct Options {
    pub jobs: usize,
    pub fail_fast: bool,
    pub allow_unchecked: bool,
}

/// One case of one entry.
struct Task<'a> {
    problem: &'a Problem,
    program: &'a Program,
    case: &'a Case,
    reruns: &'a Budget,
}

/// What the workers share.
struct Queue<'a> {
    tasks: Vec<Task<'a>>,
    next: AtomicUsize,
    /// The index of the last task that is still wanted.
    last_wanted: AtomicUsize,
    stage: Stage,
}

pub fn run(entries: &[Entry], options: &Options, sink: &mut dyn Sink) -> Result<Vec<Outcome>> {
    warn_of_small_stack(entries, sink);
    let budgets: Vec<Budget> = entries.iter().map(|_| Budget::default()).collect();
    let mut tasks = Vec::new();
    for (Entry { problem, program, .. }, reruns) in entries.iter().zip(&budgets) {
        match program {
            Ok(program) => {
                tasks.extend(problem.cases.iter().map(|case| Task {
                    problem,
                    program,
                    case,
                    reruns,
                }));
            }
            Err(_) if options.fail_fast => break,
            Err(_) => {}
        }
    }
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(options.jobs.min(tasks.len()).max(1))
        .build()
        .context("cannot start the workers")?;
    let queue = Queue {
        tasks,
        next: AtomicUsize::new(0),
        last_wanted: AtomicUsize::new(usize::MAX),
        stage: Stage::default(),
    };
    sink.emit(Event::Judging(entries));
    let (sender, receiver) = mpsc::channel();
    Ok(pool.in_place_scope(|scope| {
        let queue = &queue;
        scope.spawn_broadcast(move |_, _| queue.work(options, &sender));
        collect(entries, queue.tasks.len(), &receiver, options, sink)
    }))
}

impl Queue<'_> {
    /// Takes tasks in order until none is left. Each gets exactly one result.
    fn work(&self, options: &Options, results: &Sender<(usize, Judged)>) {
        let mut worker = Worker::default();
        loop {
            let index = self.next.fetch_add(1, Ordering::Relaxed);
            let Some(task) = self.tasks.get(index) else { return };
            let is_wanted = index <= self.last_wanted.load(Ordering::Relaxed);
            let judged = if is_wanted && exec::interruption().is_none() {
                self.stage
                    .judge(task.reruns, || worker.judge(task.problem, task.program, task.case))
            } else {
                CaseResult::skipped().into()
            };
            if options.fail_fast && judged.result.verdict.is_failure() {
                self.last_wanted.fetch_min(index, Ordering::Relaxed);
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
    task_count: usize,
    receiver: &Receiver<(usize, Judged)>,
    options: &Options,
    sink: &mut dyn Sink,
) -> Vec<Outcome> {
    let mut arrived: Vec<Option<Judged>> = (0..task_count).map(|_| None).collect();
    let mut indices = 0..task_count;
    let mut has_stopped = false;
    let mut has_noted_cleaning = false;
    let mut outcomes = Vec::new();
    for entry in entries {
        let mut results = Vec::with_capacity(entry.problem.cases.len());
        let task_count = if entry.program.is_ok() { entry.problem.cases.len() } else { 0 };
        for index in indices.by_ref().take(task_count) {
            while arrived[index].is_none() {
                let Ok((other, judged)) = receiver.recv() else { break };
                sink.emit(Event::CaseJudged { failed: judged.result.verdict.is_failure() });
                arrived[other] = Some(judged);
            }
            // What ran beside the first failure is dropped too, so that every run reports the same.
            let judged = arrived[index].take().filter(|_| !has_stopped);
            let judged = judged.unwrap_or_else(|| CaseResult::skipped().into());
            if let Some(cleaning) = judged.cleaning.filter(|_| !has_noted_cleaning) {
                sink.note(&cleaning);
                has_noted_cleaning = true;
            }
            has_stopped |= options.fail_fast && judged.result.verdict.is_failure();
            results.push(judged.result);
        }
        results.resize_with(entry.problem.cases.len(), CaseResult::skipped);
        let outcome = Outcome::new(entry.clone(), results, options.allow_unchecked);
        sink.emit(Event::EntryJudged(&outcome));
        outcomes.push(outcome);
    }
    outcomes
}

fn warn_of_small_stack(entries: &[Entry], sink: &mut dyn Sink) {
    let wanted = entries.iter().map(|entry| entry.problem.settings.limits(0).stack).max();
    if let Some(ceiling) = exec::stack_ceiling().filter(|ceiling| Some(*ceiling) < wanted) {
        sink.warn(&format!(
            "the stack is limited to {ceiling} here (ulimit -Hs), less than the memory limit; \
             deep recursion may crash that would pass on a judge"
        ));
    }
}
