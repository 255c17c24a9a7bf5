//! `--watch`: waits for a change to anything that went into the last run.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Targets;
use crate::build::Builder;
use crate::load::WatchSet;
use crate::model::{CaseKey, Outcome, Plan, Verdict};
use cpjudge_exec::{Cancel, FileWatcher};

/// What lasts from run to run.
pub struct Watch {
    targets: Targets,
    watcher: FileWatcher,
    watched: WatchSet,
    /// Then any new or edited source may be the solution.
    finds_solutions: bool,
    /// The cases that failed when they last ran.
    pub failed: BTreeSet<CaseKey>,
}

impl Watch {
    /// `reports` is what every run will write, and `quit` ends the watching.
    pub fn new(targets: Targets, reports: &[&Path], quit: &Cancel) -> Result<Self> {
        let mut watched = WatchSet::default();
        let streams = cpjudge_exec::output_stream_paths();
        let streams = streams.iter().map(PathBuf::as_path);
        reports.iter().copied().chain(streams).for_each(|file| watched.ignore(file));
        let finds_solutions = !targets.searched_folders().is_empty();
        watched.wants_any_source = finds_solutions;
        let mut watch = Self {
            finds_solutions,
            targets,
            watcher: FileWatcher::new(quit)?,
            watched,
            failed: BTreeSet::new(),
        };
        watch.add_arguments().map(|()| watch)
    }

    /// The file that changed next, or `None` when it is time to quit.
    pub fn next_change(&mut self) -> Result<Option<PathBuf>> {
        let changed = self.watcher.next_change()?;
        // Each time, as their folders may have come or gone.
        self.add_arguments()?;
        Ok(changed)
    }

    /// For the run at hand, which the next change cancels.
    pub fn token(&self) -> Cancel {
        self.watcher.token()
    }

    /// A function that starts the next run, as a change does.
    pub fn waker(&self) -> impl Fn() + Send + use<> {
        self.watcher.waker()
    }

    fn add_arguments(&mut self) -> Result<()> {
        self.targets.paths().iter().for_each(|path| self.watched.add_argument(path));
        self.targets.searched_folders().iter().for_each(|path| self.watched.add_argument(path));
        self.targets.commands.iter().for_each(|line| self.watched.add_command(line));
        self.cover(&self.watched.folders())
    }

    pub fn add_plans(&mut self, plans: &[Plan]) -> Result<()> {
        for plan in plans {
            plan.solution.file().inspect(|file| self.watched.add_argument(file));
            self.watched.add_plan(plan);
        }
        self.cover(&self.watched.folders())
    }

    pub fn add_sources(&mut self, builder: &Builder) -> Result<()> {
        builder.dependencies().iter().for_each(|file| self.watched.add_source(file));
        self.watched.wants_any_source = builder.has_failed() || self.finds_solutions;
        self.cover(&self.watched.folders_of_files())
    }

    pub fn remember(&mut self, outcomes: &[Outcome]) {
        for outcome in outcomes {
            for (name, result) in outcome.cases() {
                let key = outcome.entry.key_of(name);
                if result.verdict.is_failure() {
                    self.failed.insert(key);
                } else if result.verdict != Verdict::Skipped {
                    self.failed.remove(&key);
                }
            }
        }
    }

    fn cover(&mut self, folders: &BTreeSet<PathBuf>) -> Result<()> {
        let watched = self.watched.clone();
        let files = &self.watched.files;
        self.watcher.watch(folders, files, move |path| watched.include(path))
    }
}
