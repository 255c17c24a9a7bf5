//! `--watch`: judges again whenever something that went into the last run changes.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::targets::Targets;
use crate::report::Terminal;
use cpjudge_core::build::Builder;
use cpjudge_core::load::Interests;
use cpjudge_core::model::{CaseKey, Outcome, Plan, Verdict};
use cpjudge_exec::{Cancel, Lookout};

/// What lasts from run to run.
pub struct Watch<'a> {
    targets: &'a Targets,
    lookout: Lookout,
    interests: Interests,
    /// The cases that failed when they last ran.
    pub failed: BTreeSet<CaseKey>,
}

impl<'a> Watch<'a> {
    /// `reports` is what every run will write.
    pub fn new(targets: &'a Targets, reports: &[&Path]) -> Result<Self> {
        let mut interests = Interests::default();
        let streams = ["/proc/self/fd/1", "/proc/self/fd/2"].map(Path::new);
        reports.iter().chain(&streams).for_each(|file| interests.ignore(file));
        Ok(Self {
            targets,
            lookout: Lookout::new(&Cancel::default())?,
            interests,
            failed: BTreeSet::new(),
        })
    }

    /// Calls `judge` now and after each change, until an interrupt.
    pub fn repeat(
        mut self,
        terminal: &mut Terminal,
        mut judge: impl FnMut(&mut Self, &mut Terminal) -> Result<u8>,
    ) -> Result<u8> {
        loop {
            // Each time, as their folders may have come or gone.
            self.add_arguments()?;
            judge(&mut self, terminal)?;
            // Nobody reads any more, so nothing else would ever end the loop.
            terminal.ensure_read()?;
            if !self.token().is_cancelled() {
                terminal.watching();
            }
            let Some(changed) = self.lookout.next_change()? else {
                return Ok(super::UNDECIDED);
            };
            let here = env::current_dir().unwrap_or_default();
            terminal.start_over(changed.strip_prefix(here).unwrap_or(&changed));
        }
    }

    pub fn token(&self) -> Cancel {
        self.lookout.token()
    }

    fn add_arguments(&mut self) -> Result<()> {
        self.targets.paths().iter().for_each(|path| self.interests.add_argument(path));
        self.targets.command.iter().for_each(|line| self.interests.add_command(line));
        self.cover(&self.interests.folders())
    }

    pub fn add_plans(&mut self, plans: &[Plan]) -> Result<()> {
        for plan in plans {
            self.interests.add_plan(plan);
        }
        self.cover(&self.interests.folders())
    }

    pub fn add_sources(&mut self, builder: &Builder) -> Result<()> {
        builder.dependencies().iter().for_each(|file| self.interests.add_file(file));
        self.interests.wants_any_source = builder.has_failed();
        self.cover(&self.interests.folders_of_files())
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
        let interests = self.interests.clone();
        let files = &self.interests.files;
        self.lookout.cover(folders, files, move |path| interests.include(path))
    }
}
