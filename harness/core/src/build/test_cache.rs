//! The cache of generated tests: a slot for each program, and in it the files that its runs made.
//!
//! A file is named for its contents, and a record for each run lists the run's files. Both appear
//! whole or not at all, the record last, so neither a kill nor another run can spoil a test. Slots
//! are held and evicted like those of builds.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::fs::{self, File};
use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use cpjudge_exec::{Blob, Stamp, WholeFile};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::cache::Cache;
use crate::model::{Sink, Size};

/// Every file that it has handed out stays in place as long as this lives.
pub struct TestCache {
    /// By slot. They end before a temporary cache is removed.
    leases: Mutex<HashMap<String, File>>,
    /// By record, so that cases with the same command share one run.
    turns: Mutex<HashMap<PathBuf, Arc<Mutex<()>>>>,
    cache: Cache,
    limit: Size,
}

pub struct TestFile {
    pub path: PathBuf,
    pub sha256: String,
}

/// What one run made, by extension.
pub type Made<T> = BTreeMap<String, T>;

#[derive(Serialize, Deserialize)]
struct Recorded {
    sha256: String,
    /// While this holds, the file need not be read again.
    stamp: Option<Stamp>,
}

impl TestCache {
    pub(super) fn open(limit: Size, sink: &mut dyn Sink) -> Result<Self> {
        let cache = Cache::open_folder("tests", sink)?;
        Ok(Self { leases: Mutex::default(), turns: Mutex::default(), cache, limit })
    }

    /// The files that `program` made in `run`, or else those that `make` makes now. Both keys must
    /// cover all that bears on the files.
    pub fn find_or_make(
        &self,
        program: &str,
        run: &str,
        make: impl FnOnce() -> Result<Made<Blob>>,
    ) -> Result<Made<TestFile>> {
        let failed = || format!("cannot use the cache in {}", self.cache.root().display());
        let slot = self.lease(&name_for(program)).with_context(failed)?;
        let record = slot.join(name_for(run)).with_extension("json");
        let mut turns = self.turns.lock().unwrap_or_else(PoisonError::into_inner);
        let turn = Arc::clone(turns.entry(record.clone()).or_default());
        drop(turns);
        let _turn = turn.lock();
        let files = if let Some(files) = find(&record) {
            files
        } else {
            let made = make()?;
            self.cache.note_growth();
            keep(&record, made).with_context(failed)?
        };
        let file = |(extension, Recorded { sha256, .. }): (String, _)| {
            let path = path_of(&record, &sha256, &extension);
            (extension, TestFile { path, sha256 })
        };
        Ok(files.into_iter().map(file).collect())
    }

    /// Removes the tests that have been unused longest, but none that any run is using.
    pub fn shrink(&self) {
        self.cache.shrink_to(self.limit);
    }

    fn lease(&self, slot: &str) -> Result<PathBuf> {
        let mut leases = self.leases.lock().unwrap_or_else(PoisonError::into_inner);
        if !leases.contains_key(slot) {
            leases.insert(slot.into(), self.cache.lease_slot(slot, self.limit)?);
        }
        Ok(self.cache.root().join(slot))
    }
}

pub fn sha256(file: &Blob) -> io::Result<String> {
    let mut hasher = Sha256::new();
    file.scan(0..file.size(), |_, piece| {
        hasher.update(piece);
        ControlFlow::<()>::Continue(())
    })?;
    Ok(hasher.finalize().iter().fold(String::new(), |mut text, byte| {
        _ = write!(text, "{byte:02x}");
        text
    }))
}

fn name_for(key: &str) -> String {
    blake3::hash(key.as_bytes()).to_hex()[..32].into()
}

fn path_of(record: &Path, sha256: &str, extension: &str) -> PathBuf {
    record.with_file_name(format!("{sha256:.32}.{extension}"))
}

pub fn has_sha256(file: &Path, expected: &str) -> bool {
    Blob::open(file).and_then(|file| sha256(&file)).is_ok_and(|found| found == expected)
}

/// `None` unless every file is as it was made.
fn find(record: &Path) -> Option<Made<Recorded>> {
    let mut files: Made<Recorded> = serde_json::from_slice(&fs::read(record).ok()?).ok()?;
    let mut is_outdated = false;
    for (extension, file) in &mut files {
        let path = path_of(record, &file.sha256, extension);
        let stamp = Some(Stamp::of(&path)?);
        if stamp != file.stamp {
            has_sha256(&path, &file.sha256).then_some(())?;
            (file.stamp, is_outdated) = (stamp, true);
        }
    }
    if is_outdated {
        _ = write(record, &files);
    }
    Some(files)
}

fn keep(record: &Path, made: Made<Blob>) -> Result<Made<Recorded>> {
    let mut files = Made::new();
    for (extension, contents) in made {
        let sha256 = sha256(&contents)?;
        let path = path_of(record, &sha256, &extension);
        if !has_sha256(&path, &sha256) {
            let mut draft = WholeFile::draft(&path)?;
            contents.copy_to(draft.contents())?;
            // Windows replaces no file that another run has just made and opened.
            draft
                .replace()
                .or_else(|error| has_sha256(&path, &sha256).then_some(()).ok_or(error))?;
        }
        files.insert(extension, Recorded { sha256, stamp: Stamp::of(&path) });
    }
    // Without it, the files are only made again.
    _ = write(record, &files);
    Ok(files)
}

fn write(record: &Path, files: &Made<Recorded>) -> Result<()> {
    Ok(WholeFile::holding(record, &serde_json::to_vec(files)?)?.replace()?)
}
