//! The best score so far on each input, kept in a file beside the tests.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cpjudge_exec::{self as exec, WholeFile};
use serde::{Deserialize, Serialize};

use crate::load::clean::read_text;
use crate::load::{folder_of, is_twin_folder, within};
use crate::model::{CaseResult, Entry, Objective, Outcome, Problem, Size, Verdict};

/// In a hidden folder, nothing is taken for a test or is watched.
const FILE: &str = ".scores/best.json";
const VERSION: u32 = 1;
const LARGEST_FILE: Size = Size::mib(64);
/// The scorer of a score that the solution gave itself.
const OWN_WORD: &str = "(solution)";

#[derive(Clone, Debug, Default)]
pub struct Bests(BTreeMap<Key, Best>);

/// Only scores that agree in all of this can be compared.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Key {
    input: String,
    objective: Objective,
    scorer: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Best {
    score: f64,
    case: String,
    solution: String,
}

#[derive(Serialize, Deserialize)]
struct Row {
    #[serde(flatten)]
    key: Key,
    #[serde(flatten)]
    best: Best,
}

#[derive(Serialize, Deserialize)]
struct Stored<Rows> {
    version: u32,
    best: Rows,
}

/// Where a problem's best scores are kept.
pub fn file_of(problem: &Problem) -> PathBuf {
    let place = &problem.tests.place;
    let own = problem.tests.save_location.as_ref().map(|location| &location.folder);
    let folder = match own.filter(|own| own.is_dir() && problem.package.root.is_none()) {
        _ if !place.is_dir() => folder_of(place),
        Some(own) => own,
        None => place,
    };
    // `in/` is only a half of its folder of tests.
    within(if is_twin_folder(folder) { folder_of(folder) } else { folder }, FILE)
}

impl Bests {
    /// There are none yet if there is no file.
    pub fn read(file: &Path) -> Result<Self> {
        if file.symlink_metadata().is_err() {
            return Ok(Self::default());
        }
        let text = read_text(file, LARGEST_FILE)?;
        let name = file.display();
        let damaged = || format!("{name} is damaged; mend it, or delete it to start afresh");
        let Stored { version, .. }: Stored<Option<serde::de::IgnoredAny>> =
            serde_json::from_str(&text).with_context(damaged)?;
        ensure!(version == VERSION, "{name} has version {version}; this cpjudge reads {VERSION}");
        let stored: Stored<Vec<Row>> = serde_json::from_str(&text).with_context(damaged)?;
        let mut bests = Self::default();
        for Row { key, best } in stored.best {
            ensure!(best.score >= 0.0, "{}: the score {} is negative", damaged(), best.score);
            bests.offer(key, best);
        }
        Ok(bests)
    }

    /// The best that this result is to be compared with.
    pub fn to_beat(&self, entry: &Entry, result: &CaseResult) -> Option<f64> {
        Some(self.0.get(&Key::of(entry, result)?)?.score)
    }

    /// Adds what is better in these outcomes to the file, whoever else is adding to it.
    pub fn update(file: &Path, outcomes: &[&Outcome]) -> Result<()> {
        let mut found = Vec::new();
        for outcome @ Outcome { entry, .. } in outcomes {
            for (case, result) in outcome.cases() {
                let (Some(key), Some(score)) = (Key::of(entry, result), result.points()) else {
                    continue;
                };
                if result.best.is_none_or(|best| key.objective.compare(score, best).is_gt()) {
                    let solution = entry.solution_name();
                    found.push((key, Best { score, case: case.into(), solution }));
                }
            }
        }
        if found.is_empty() {
            return Ok(());
        }
        fs::create_dir_all(folder_of(file))?;
        let turn = exec::open_lock(folder_of(file))?;
        exec::wait_for_lock(&turn)?;
        let mut bests = Self::read(file)?;
        for (key, best) in found {
            bests.offer(key, best);
        }
        Ok(WholeFile::holding(file, bests.into_text()?.as_bytes())?.replace()?)
    }

    fn offer(&mut self, key: Key, best: Best) {
        let old = self.0.get(&key);
        if old.is_none_or(|old| key.objective.compare(best.score, old.score).is_gt()) {
            self.0.insert(key, best);
        }
    }

    fn into_text(self) -> Result<String> {
        let mut rows: Vec<Row> = self.0.into_iter().map(|(key, best)| Row { key, best }).collect();
        rows.sort_by(|a, b| a.best.case.cmp(&b.best.case));
        Ok(serde_json::to_string_pretty(&Stored { version: VERSION, best: rows })? + "\n")
    }
}

impl Key {
    fn of(entry: &Entry, result: &CaseResult) -> Option<Self> {
        let checking = &entry.settings.checking;
        // By its name alone, so that a scorer can be rebuilt or rewritten in another language.
        let scorer = checking.programs().next().and_then(|program| program.file_stem());
        let scorer = scorer.filter(|_| result.verdict != Verdict::Unchecked);
        Some(Self {
            input: result.input_digest.clone()?,
            objective: checking.objective?,
            scorer: scorer.map_or(OWN_WORD.into(), |name| name.to_string_lossy().into()),
        })
    }
}
