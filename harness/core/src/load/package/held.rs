//! Tells when the tests that a package holds are older than what made them.
//!
//! They are still used, as by the format's own tools: another run of a generator may give other
//! tests than the published ones.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use cpjudge_exec::RealPath;
use walkdir::{DirEntry, WalkDir};

use super::Loading;
use crate::load::mentions::{self, Quotes};
use crate::model::{AnswerSource, Generation, InputSource};

/// A checkout writes its files one after another, and a zip file rounds their times.
const SLACK: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Held {
    inputs: Made,
    answers: Made,
}

#[derive(Default)]
struct Made {
    /// Tools rewrite only the files that differ, so the latest tells when they last ran.
    latest: Option<(SystemTime, PathBuf)>,
    programs: BTreeSet<PathBuf>,
    /// Lists of commands, and the files that the programs are given.
    data: BTreeSet<PathBuf>,
}

impl Held {
    /// For a case whose files may be used in place of its `generation`, which `script` describes.
    pub fn add(&mut self, files: [&Path; 2], generation: &Generation, script: Option<&Path>) {
        let Self { inputs, answers } = self;
        if inputs.add(files[0])
            && let InputSource::Generator(generator) = &generation.input
        {
            inputs.programs.insert(generator.program.clone());
            inputs.data.extend(generator.files.values().cloned());
            inputs.data.extend(script.map(Into::into));
        }
        if let AnswerSource::Solution { program, .. } = &generation.answer
            && answers.add(files[1])
        {
            answers.programs.insert(program.clone());
        }
    }
}

impl Made {
    /// Tells whether the file is there.
    fn add(&mut self, file: &Path) -> bool {
        let Some(time) = modified(file) else { return false };
        self.latest = self.latest.take().max(Some((time, file.into())));
        true
    }

    /// A source that has changed since, with the last file that was made.
    fn later_source(&self) -> Option<(PathBuf, &Path)> {
        let (time, file) = self.latest.as_ref()?;
        let entries = self.programs.iter().flat_map(WalkDir::new).flatten();
        let programs: Vec<PathBuf> = entries.map(DirEntry::into_path).collect();
        let mut sources = mentions::places(&programs, &[], Quotes::All);
        sources.extend(self.data.iter().cloned());
        let is_later = |source: &PathBuf| {
            let since = modified(source).and_then(|own| own.duration_since(*time).ok());
            since.is_some_and(|since| since > SLACK)
        };
        Some((sources.into_iter().find(is_later)?, file))
    }
}

impl Loading<'_> {
    pub(super) fn warn_of_outdated_tests(&mut self) {
        // Unpacking has given every file a new time.
        if self.problem.is_unpacked(self.root) {
            return;
        }
        let Held { inputs, answers } = std::mem::take(&mut self.held);
        for (made, what) in [(inputs, "inputs"), (answers, "answers")] {
            if let Some((source, file)) = made.later_source() {
                let message = format!(
                    "it has changed since the package's {what} were made, such as {}; they are \
                     used as they are, so make them again or delete them",
                    self.name_of(file)
                );
                let real = source.real_path().unwrap_or(source);
                let inside = real.strip_prefix(&self.real_root).unwrap_or(&real);
                self.warn(&self.root.join(inside), &message);
            }
        }
    }
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().ok().filter(std::fs::Metadata::is_file)?.modified().ok()
}
